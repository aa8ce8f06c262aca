package mirror

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/headway/headway/cmd/internal/mdtext"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

// The parts of a page that the index reads back.
const (
	progressLabel = "**Progress**: "
	nowLabel      = "**Now**: ▶ "
	rule          = "---"
)

// markdown puts the plan that changed last in the header, and then all of them.
func (page Page) markdown() []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "# Session %s\n\n", mdtext.Code(page.Session))
	page.writeOrigin(&text)
	var latest plan.Plan
	if len(page.Plans) > 0 {
		latest = page.Plans[0]
	}
	writeHeader(&text, latest)
	text.WriteString("\n" + rule + "\n")
	for _, p := range page.Plans {
		if len(page.Plans) > 1 || p.List.Name != "" {
			fmt.Fprintf(&text, "\n## %s: %s\n", mdtext.Escape(nameOf(p.List)), progressOf(p))
		}
		writeSteps(&text, p)
	}
	return text.Bytes()
}

func (page Page) writeOrigin(text *bytes.Buffer) {
	fmt.Fprintf(text, "**Project**: %s\n**Updated**: %s\n", mdtext.Code(page.Project), page.Updated.Format("2006-01-02 15:04:05 MST"))
}

func writeHeader(text *bytes.Buffer, p plan.Plan) {
	text.WriteString(progressLabel + progressOf(p) + "\n")
	if i := slices.IndexFunc(p.Steps, func(s plan.Step) bool { return s.State == plan.InProgress }); i >= 0 {
		text.WriteString(nowLabel + mdtext.Escape(p.Steps[i].Title) + "\n")
	}
	var layout view.Options
	switch {
	case p.State == plan.Done:
		fmt.Fprintf(text, "**Time**: done in %s\n", view.Duration(p.Elapsed))
	case p.Estimate.Firm && !p.Overdue:
		fmt.Fprintf(text, "**Time**: %s (%s)\n", layout.TimeLeft(p.Estimate), layout.Range(p.Estimate))
	case p.Estimate.Known():
		fmt.Fprintf(text, "**Time**: estimating... %s\n", layout.Range(p.Estimate))
	}
}

// progressOf counts only files for an approved plan, whose steps nothing ticks off.
func progressOf(p plan.Plan) string {
	if p.List.Source == plan.PlanMode {
		return fmt.Sprintf("approved, %d/%d files", p.Files.Edited, p.Files.Named)
	}
	return fmt.Sprintf("%d/%d (%d%%)", p.Done, len(p.Steps), percent(p.Done, len(p.Steps)))
}

// percent rounds to the nearest, but never up to the end.
func percent(done, total int) int {
	switch {
	case total == 0:
		return 0
	case done == total:
		return 100
	default:
		return min((200*done+total)/(2*total), 99)
	}
}

func nameOf(list plan.ListID) string {
	switch {
	case list.Name != "":
		return list.Name
	case list.Source == plan.PlanMode:
		return "Approved plan"
	case list.Source == plan.Todos:
		return "Todos"
	default:
		return "Tasks"
	}
}

// writeSteps keeps the list's order, with a heading wherever the stage changes.
func writeSteps(text *bytes.Buffer, p plan.Plan) {
	stage, depth := "", -1
	for i, step := range p.Steps {
		name := ""
		if step.Stage != plan.NoStage {
			name = p.Stages[step.Stage]
		}
		if name != stage {
			fmt.Fprintf(text, "\n### %s\n", mdtext.Escape(cmp.Or(name, "Other steps")))
		}
		if name != stage || i == 0 {
			text.WriteByte('\n')
			stage, depth = name, -1
		}
		depth = min(step.Depth, depth+1) // any deeper, and markdown takes it for code
		fmt.Fprintf(text, "%s- %s %s\n", strings.Repeat("  ", depth), boxOf(step.State), mdtext.Escape(step.Title))
	}
}

func boxOf(state plan.StepState) string {
	switch state {
	case plan.Completed:
		return "[x]"
	case plan.InProgress:
		return "[▶]"
	default:
		return "[ ]"
	}
}
