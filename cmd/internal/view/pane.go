package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

const (
	sideBySideFrom = 120 // columns
	lanesPercent   = 42
	fewReceipts    = 3
)

// PaneOptions say how to lay the pane out.
type PaneOptions struct {
	Options

	Full bool           // it spans the window, so from 120 columns the lanes stand beside the steps
	All  bool           // every step and receipt, not only the nearest
	Zone *time.Location // for the time of day; nil is UTC

	Buttons     bool // the front end can draw them
	LineHidden  bool
	NoListTools bool // the model is known to have none
}

// Pane returns every plan with its steps, the background work and the receipts.
func Pane(status plan.Status, o PaneOptions) []Row {
	o.Dismissible = false
	rows := stack(o.body(status), o.offerOfTools(status), o.receipts(status.Receipts), o.skipped(status.Skipped), o.buttons(status))
	for i := range rows {
		rows[i] = o.Fit(rows[i])
	}
	return rows
}

// stack joins sections with an empty row between them.
func stack(sections ...[]Row) []Row {
	var rows []Row
	for _, section := range sections {
		if len(rows) > 0 && len(section) > 0 {
			rows = append(rows, Row{})
		}
		rows = append(rows, section...)
	}
	return rows
}

// body is the plans, with the lanes below or beside them.
func (o PaneOptions) body(status plan.Status) []Row {
	ruler := o.glyphs().ruler
	left, right := o, o
	right.Width = o.Width * lanesPercent / 100
	left.Width = o.Width - right.Width - Cells(ruler)
	if !o.Full || o.Width < sideBySideFrom || o.ScreenReader || !slices.ContainsFunc(status.Jobs, hasLane) {
		return stack(o.plans(status), o.lanes(status))
	}
	plans, lanes := left.plans(status), right.lanes(status)
	rows := make([]Row, max(len(plans), len(lanes)))
	for i := range rows {
		if i < len(plans) {
			rows[i] = left.Fit(plans[i])
		}
		rows[i].Spans = append(rows[i].Spans, plain(spaces(left.Width-widthOf(rows[i].Spans))), muted(ruler))
		if i < len(lanes) {
			rows[i].Spans = append(rows[i].Spans, lanes[i].Spans...)
		}
	}
	return rows
}

func (o PaneOptions) plans(status plan.Status) []Row {
	if len(status.Plans) == 0 {
		return o.noPlan()
	}
	var rows []Row
	for _, p := range status.Plans {
		rows = stack(rows, append([]Row{o.summary(p)}, o.outlook(p, status.At)...), o.tree(p))
	}
	return rows
}

// summary says how far a plan is, in words, as the line is usually in sight too.
func (o PaneOptions) summary(p plan.Plan) Row {
	dot, progress := o.glyphs().dot, strconv.Itoa(p.Done)+" of "+counted(len(p.Steps), "step")
	if p.List.Source == plan.PlanMode {
		progress = "no list"
		if p.Files.Named > 0 {
			progress = fileCount(p.Files) + " edited"
		}
	}
	return row(Span{Text: cmp.Or(p.List.Name, "Plan"), Bold: true}, plain(dot+progress), muted(dot+Duration(p.Elapsed)+" of work"))
}

func (o PaneOptions) noPlan() []Row {
	if !o.NoListTools {
		return o.paragraph("No plan to show. The line appears when Claude keeps a todo list or you approve a plan.", Muted)
	}
	return o.paragraph("No plan to show: this model has no list tools, so Claude keeps no todo list. "+
		"Headway still follows a plan that you approve in plan mode.", Normal)
}

// offerOfTools stands wherever the lack of list tools is why there are no steps to count.
func (o PaneOptions) offerOfTools(status plan.Status) []Row {
	isList := func(p plan.Plan) bool { return p.List.Source != plan.PlanMode }
	if !o.NoListTools || slices.ContainsFunc(status.Plans, isList) {
		return nil
	}
	rows := o.paragraph("With list tools, Headway can count steps. Claude then spends tokens on keeping a list.", Normal)
	if o.Buttons {
		rows = append(rows, row(Span{Text: "Turn on list tools", Role: EnableTools}))
	}
	return rows
}

// outlook says when a plan should land, and what that rests on.
func (o PaneOptions) outlook(p plan.Plan, now time.Time) []Row {
	e := p.Estimate
	var rows []Row
	if note := o.lineOf(&p, 0).note; note.Text != "" && note.Text != o.TimeLeft(e) {
		rows = append(rows, row(note))
	}
	if e.Firm {
		text := o.TimeLeft(e)
		if p.State == plan.Working || p.State == plan.Failed {
			text += ", landing around " + now.Add(e.Left).In(cmp.Or(o.Zone, time.UTC)).Format("15:04")
		}
		rows = append(rows, o.paragraph(text, Normal)...)
	}
	if e.Known() && !o.NoRange {
		rows = append(rows, o.paragraph("Likely "+o.Range(e)+" left, from "+basisOf(p)+".", Muted)...)
	}
	return rows
}

func basisOf(p plan.Plan) string {
	if p.List.Source == plan.PlanMode {
		return "the time so far and any files edited"
	}
	basis := p.Estimate.Basis
	var parts []string
	if steps := basis.PlanSteps + basis.SessionSteps; steps > 0 {
		parts = append(parts, counted(steps, "step")+" this session")
	}
	if basis.HistorySteps > 0 {
		parts = append(parts, counted(basis.HistorySteps, "step")+" of this project's history")
	}
	text := cmp.Or(strings.Join(parts, " and "), "how plans usually go")
	if basis.Varied {
		text += "; they vary too much for one figure"
	}
	return text
}

func (o PaneOptions) receipts(receipts []plan.Receipt) []Row {
	if len(receipts) == 0 {
		return nil
	}
	rows := []Row{heading("Finished")}
	for i, r := range slices.Backward(receipts) {
		if !o.All && len(receipts)-i > fewReceipts {
			return append(rows, o.more(i+1))
		}
		rows = append(rows, o.paragraph(Receipt(r, o.Options), Normal)...)
	}
	return rows
}

func (o PaneOptions) skipped(reasons []string) []Row {
	var rows []Row
	for _, reason := range reasons {
		rows = append(rows, o.paragraph("Left out: "+reason, Warning)...)
	}
	return rows
}

func (o PaneOptions) buttons(status plan.Status) []Row {
	if !o.Buttons {
		return nil
	}
	line, all := "Hide line", "Show all"
	if o.LineHidden {
		line = "Show line"
	}
	if o.All {
		all = "Show fewer"
	}
	buttons := row(Span{Text: line, Role: ToggleLine})
	isLong := func(p plan.Plan) bool { return len(p.Steps) > stepRows }
	if slices.ContainsFunc(status.Plans, isLong) || len(status.Receipts) > fewReceipts {
		buttons.Spans = append(buttons.Spans, plain("  "), Span{Text: all, Role: ToggleAll})
	}
	return []Row{buttons}
}

func heading(text string) Row { return row(Span{Text: text, Bold: true}) }
