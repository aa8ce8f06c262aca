package view

import (
	"strconv"

	"github.com/headway/headway/plan"
)

const (
	stepRows   = 10
	stepsAbove = 3 // of those, before the current step
	noBranch   = "   "
)

// tree lists the steps around the current one, under their stages.
func (o PaneOptions) tree(p plan.Plan) []Row {
	first, end := 0, len(p.Steps)
	if !o.All {
		first = max(0, min(p.Current-stepsAbove, len(p.Steps)-stepRows))
		end = min(end, first+stepRows)
	}
	var rows []Row
	for i := first; i < end; i++ {
		step := p.Steps[i]
		if i == first || step.Stage != p.Steps[i-1].Stage {
			rows = append(rows, stageHeading(p, step.Stage)...)
		}
		branch, trunk := o.branches(p.Steps, i)
		rows = append(rows, o.stepRow(p, i, branch))
		if blockers := p.Blockers(step); len(blockers) > 0 {
			rows = append(rows, o.blockedRow(blockers, trunk))
		}
	}
	if hidden := len(p.Steps) - (end - first); hidden > 0 {
		rows = append(rows, o.more(hidden))
	}
	return rows
}

func (o Options) more(count int) Row {
	return row(muted(o.glyphs().ellipsis + " and " + strconv.Itoa(count) + " more"))
}

func stageHeading(p plan.Plan, stage int) []Row {
	switch {
	case len(p.Stages) == 0 || len(p.Stages) == 1 && p.Stages[0] == "":
		return nil
	case stage == plan.NoStage:
		return []Row{heading("Other steps")}
	case p.Stages[stage] == "":
		return []Row{heading("Steps")}
	default:
		return []Row{heading(p.Stages[stage])}
	}
}

// branches returns the lines that lead to a step, and those that pass below it.
func (o Options) branches(steps []plan.Step, i int) (branch, trunk string) {
	for depth := range steps[i].Depth + 1 {
		fork, below := o.fork(!continuesAt(steps, i, depth))
		branch, trunk = trunk+fork, trunk+below
	}
	return branch, trunk
}

// fork returns the line that leads to a child, and the one that passes below it.
func (o Options) fork(isLast bool) (branch, trunk string) {
	if isLast {
		return o.glyphs().lastBranch, noBranch
	}
	return o.glyphs().branch, o.glyphs().trunk
}

// continuesAt reports whether a later step hangs from the same line at a depth.
func continuesAt(steps []plan.Step, i, depth int) bool {
	for j := i + 1; j < len(steps) && steps[j].Stage == steps[i].Stage; j++ {
		if steps[j].Depth <= depth {
			return steps[j].Depth == depth
		}
	}
	return false
}

// stepRow cuts the title before the owner and the time.
func (o Options) stepRow(p plan.Plan, i int, branch string) Row {
	step := p.Steps[i]
	mark, title := o.mark(step.State, i == p.Current), plain(step.Title)
	var tail []Span
	if step.Owner != "" {
		tail = append(tail, plain(" "), mention(step.Owner))
	}
	switch {
	case step.State == plan.Completed:
		title.Tone = Muted
		if step.Time > 0 {
			tail = append(tail, muted("  "+Duration(step.Time)))
		}
	case i == p.Current && p.List.Source != plan.PlanMode:
		title.Bold = true
		tail = append(tail, muted("  "+Duration(p.OnStep)))
	case step.State == plan.Pending && len(step.BlockedBy) > 0 && len(p.Blockers(step)) == 0:
		tail = append(tail, muted("  ready"))
	}
	return o.squeezed([]Span{muted(branch), mark}, title, tail)
}

// squeezed is a row in which only the middle span gives way.
func (o Options) squeezed(head []Span, middle Span, tail []Span) Row {
	if o.Width > 0 {
		middle.Text = cut(middle.Text, max(shortestTitle, o.Width-widthOf(head)-widthOf(tail)), o.glyphs().ellipsis)
	}
	return row(append(append(head, middle), tail...)...)
}

func (o Options) mark(state plan.StepState, current bool) Span {
	drawn, spoken, tone := "[ ] ", "to do: ", Normal
	switch {
	case state == plan.Completed:
		drawn, spoken, tone = "[x] ", "done: ", Success
	case state == plan.InProgress || current:
		drawn, spoken, tone = "[>] ", "current: ", Accent
	}
	if o.ScreenReader {
		drawn = spoken
	}
	return Span{Text: drawn, Tone: tone}
}

// blockedRow names each blocker by its owner, or else by its title.
func (o Options) blockedRow(blockers []plan.Step, trunk string) Row {
	spans := []Span{muted(trunk + o.glyphs().lastBranch + "blocked by ")}
	for i, blocker := range blockers {
		if i > 0 {
			spans = append(spans, muted(", "))
		}
		if blocker.Owner != "" {
			spans = append(spans, mention(blocker.Owner))
		} else {
			spans = append(spans, muted(blocker.Title))
		}
	}
	return row(spans...)
}
