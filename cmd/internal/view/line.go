package view

import (
	"strconv"
	"strings"

	"github.com/headway/headway/plan"
)

const maxLines = 2

// Lines returns a row for each of the two newest plans that are not dismissed.
func Lines(status plan.Status, o Options) []Row {
	var shown []line
	label := 0
	for i := range status.Plans {
		if p := &status.Plans[i]; !p.Dismissed && len(shown) < maxLines {
			shown = append(shown, o.lineOf(p, status.Agents))
			status.Agents = 0 // one chip is enough
			label = max(label, shown[len(shown)-1].labelWidth())
		}
	}
	var rows []Row
	for _, l := range shown {
		rows = append(rows, l.layOut(label))
	}
	return rows
}

// Line returns the row for one plan.
func Line(p plan.Plan, agents int, o Options) Row {
	l := o.lineOf(&p, agents)
	return l.layOut(l.labelWidth())
}

// A line is what one plan's row says, in the parts that give way to a narrow width.
type line struct {
	Options

	list        plan.ListID
	done, total int // of steps, or of files; total is 0 if there is no progress to show
	tone        Tone

	glyph  string
	stage  string // with its separator
	title  string
	count  string
	note   Span
	spread string // the range, with its separator
	chip   string

	labelSlot int // the wide style pads stage and title to this
	barCells  int
}

func (o Options) lineOf(p *plan.Plan, agents int) line {
	g := o.glyphs()
	l := line{Options: o, list: p.List, done: p.Done, total: len(p.Steps), tone: Accent, title: "Done"}
	if p.Current >= 0 {
		l.title = p.Steps[p.Current].Title
	}
	// A heading can be both a stage and its only step.
	if stage := p.Stage(); stage != "" && l.title != stage && !strings.Contains(l.title, ": "+stage) {
		l.stage = stage + g.dot
	}
	if p.List.Name != "" {
		l.stage = p.List.Name + g.dot + l.stage
	}
	l.count = o.stepCount(l.done, l.total)
	if p.List.Source == plan.PlanMode {
		l.followFiles(p)
	}
	if agents > 0 {
		l.chip = g.dot + counted(agents, "agent")
	}
	l.describeState(p)
	return l
}

func (o Options) stepCount(done, total int) string {
	count := strconv.Itoa(done) + "/" + strconv.Itoa(total)
	switch {
	case o.ScreenReader:
		return ", " + strconv.Itoa(done) + " of " + counted(total, "step") + " done"
	case o.Style == Wide:
		return count
	default:
		return " (" + count + ")"
	}
}

// followFiles claims only what was seen of a plan with no list: files, never steps.
func (l *line) followFiles(p *plan.Plan) {
	if p.Files.Edited == 0 {
		l.stage, l.title, l.count, l.total = "", "Plan approved", "", 0
		if len(p.Steps) > 0 {
			l.title += l.glyphs().dot + counted(len(p.Stages), "stage") + ", " + counted(len(p.Steps), "step")
		}
		return
	}
	if p.Current < 0 {
		l.title = "Plan"
	}
	l.done, l.total, l.count = p.Files.Edited, p.Files.Named, fileCount(p.Files)
	if !l.isWide() {
		l.count = l.glyphs().dot + l.count
	}
}

func fileCount(files plan.FileCount) string {
	return strconv.Itoa(files.Edited) + " of " + counted(files.Named, "file")
}

func (l *line) describeState(p *plan.Plan) {
	g := l.glyphs()
	switch {
	case p.State == plan.Done:
		l.glyph, l.tone = g.done, Success
	case p.State == plan.Waiting:
		l.glyph, l.tone, l.note = g.waiting, Warning, Span{Text: "needs you", Tone: Warning, Bold: true}
	case p.State == plan.Failed:
		l.glyph, l.tone, l.note = g.failed, Failure, Span{Text: p.Failure + " failed", Tone: Failure}
	case p.State == plan.Approved:
	case p.Revision != plan.Revision{}:
		l.note = Span{Text: l.revision(p.Revision), Tone: Accent}
	case p.State == plan.Idle:
		l.tone, l.note = Muted, muted("paused")
	case p.Overdue:
		l.tone, l.note = Warning, Span{Text: Duration(p.OnStep) + " on this step", Tone: Warning}
		l.addRange(p, g.dot)
	case p.Estimate.Firm:
		l.note = plain(l.TimeLeft(p.Estimate))
	default:
		l.note = plain("estimating...")
		l.addRange(p, " ")
	}
}

func (l *line) addRange(p *plan.Plan, separator string) {
	if p.Estimate.Known() && !l.NoRange {
		l.spread = separator + l.Range(p.Estimate)
	}
}

func (o Options) revision(r plan.Revision) string {
	if o.ScreenReader {
		return "plan revised, " + strconv.Itoa(r.Added) + " added, " + strconv.Itoa(r.Removed) + " removed"
	}
	text := "plan revised"
	if r.Added > 0 {
		text += " +" + strconv.Itoa(r.Added)
	}
	if r.Removed > 0 {
		text += " " + o.glyphs().minus + strconv.Itoa(r.Removed)
	}
	return text
}
