package main

import (
	"slices"
	"time"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

const frameTime = "2006-01-02T15:04:05.000Z07:00"

// A frame is one line of "replay --json". Programs depend on its fields.
type frame struct {
	File string `json:"file"`
	At   string `json:"at"`
	sight
	ElapsedMs int64  `json:"elapsedMs"`
	LeftMs    *int64 `json:"leftMs"`
	LowMs     *int64 `json:"lowMs"`
	HighMs    *int64 `json:"highMs"`
	Firm      bool   `json:"firm"`
	Receipt   string `json:"receipt,omitempty"`
	Note      string `json:"note,omitempty"` // in place of a receipt, for a plan not seen to finish
}

// A sight is what a person sees of a plan. A change is a change in this.
type sight struct {
	State plan.State `json:"state"`
	Line  string     `json:"line"`
	Stage string     `json:"stage"`
	Step  string     `json:"step"`
	Done  int        `json:"done"`
	Total int        `json:"total"`
}

const noPlan plan.State = "none"

// frameOf describes the newest plan that shows, and lays out its line.
func frameOf(status plan.Status, layout view.Options) (frame, view.Row) {
	i := slices.IndexFunc(status.Plans, func(p plan.Plan) bool { return !p.Dismissed })
	if i < 0 {
		return frame{sight: sight{State: noPlan}}, view.Row{}
	}
	p := status.Plans[i]
	row := view.Line(p, status.Agents, layout)
	f := frame{
		sight:     sight{State: p.State, Line: row.Plain(), Stage: p.Stage(), Done: p.Done, Total: len(p.Steps)},
		ElapsedMs: p.Elapsed.Milliseconds(),
		Firm:      p.Estimate.Firm,
	}
	if p.Current >= 0 {
		f.Step = p.Steps[p.Current].Title
	}
	if p.Estimate.Known() {
		f.LeftMs, f.LowMs, f.HighMs = milliseconds(p.Estimate.Left), milliseconds(p.Estimate.Low), milliseconds(p.Estimate.High)
	}
	return f, row
}

// endingFrame describes a plan's end, given its receipt's text in full and as a line.
func endingFrame(receipt plan.Receipt, text, line string) frame {
	if !receipt.Finished() {
		return frame{sight: sight{State: noPlan}, ElapsedMs: receipt.Total.Milliseconds(), Note: text}
	}
	return frame{
		sight:     sight{State: plan.Done, Line: line, Done: receipt.Steps, Total: receipt.Steps},
		ElapsedMs: receipt.Total.Milliseconds(),
		Receipt:   text,
	}
}

func milliseconds(d time.Duration) *int64 { return new(d.Milliseconds()) }
