package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/plan"
)

// A recorder watches a tracker and keeps the timeline of each plan, which the
// tracker lets go once the plan has left.
type recorder struct {
	Open        map[int]*record `json:"open"` // the plans that can still change, by the tracker's Seq
	TurnEndedAt time.Time       `json:"turnEndedAt,omitzero"`

	changed []*record // in this reading
	heading string    // of the plan that was approved last
}

type record struct {
	store.Plan

	List plan.ListID `json:"list"`
}

// observe takes note of an event that has just gone into the tracker.
func (r *recorder) observe(tracker *plan.Tracker, event plan.Event, receipts []plan.Receipt) {
	r.receive(receipts)
	for _, receipt := range receipts {
		delete(r.Open, receipt.PlanSeq)
	}
	switch change := event.Change.(type) {
	case plan.PlanApproved:
		r.heading = headingOf(change.Markdown)
	case plan.TurnEnded:
		r.TurnEndedAt = event.At
	case plan.ListWritten, plan.ListRead, plan.TaskAdded, plan.TaskChanged, plan.TaskRemoved,
		plan.ListClosed, plan.SessionEnded:
	default:
		return
	}
	status := tracker.Status(event.At)
	shows := func(seq int) bool {
		return slices.ContainsFunc(status.Plans, func(p plan.Plan) bool { return p.Seq == seq })
	}
	for _, p := range slices.Backward(status.Plans) {
		if r.Open[p.Seq] == nil && !r.begin(p, status, shows) {
			continue
		}
		if r.Open[p.Seq].update(p, status.At) {
			r.mark(r.Open[p.Seq])
		}
	}
	for _, seq := range slices.Sorted(maps.Keys(r.Open)) {
		if left := r.Open[seq]; left.Running && !shows(seq) {
			left.Running = false
			r.mark(left)
		}
	}
}

// begin opens a record for a plan, unless it has had one or has nothing to record.
func (r *recorder) begin(p plan.Plan, status plan.Status, shows func(seq int) bool) bool {
	final := slices.ContainsFunc(status.Receipts, func(receipt plan.Receipt) bool { return receipt.PlanSeq == p.Seq })
	if final || len(p.Steps) == 0 && p.List.Source != plan.PlanMode {
		return false
	}
	if r.Open == nil {
		r.Open = map[int]*record{}
	}
	begun := &record{Plan: store.Plan{Seq: p.Seq, StartedAt: p.StartedAt, Title: "Approved plan"}}
	if len(p.Steps) > 0 {
		begun.Title = plan.Clean("Plan: " + p.Steps[0].Title)
	}
	if p.List.Source == plan.PlanMode {
		begun.Title = cmp.Or(r.heading, begun.Title)
	}
	for seq, old := range r.Open {
		switch {
		case old.List == p.List:
			if delete(r.Open, seq); old.Running {
				old.Running = false
				r.mark(old)
			}
		case old.Source == plan.PlanMode && old.Running && !shows(seq) && p.List.Source != plan.Board:
			// The list takes over from the approved plan, as the same piece of work.
			delete(r.Open, seq)
			begun, old.Steps, old.Forecasts = old, nil, nil
		}
	}
	begun.List, begun.Source, r.Open[p.Seq] = p.List, p.List.Source, begun
	return true
}

// headingOf returns the title that a plan's markdown opens with, if it does.
func headingOf(markdown string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(markdown), "\n")
	if title, ok := strings.CutPrefix(first, "# "); ok {
		return plan.Clean(title)
	}
	return ""
}

func (r *recorder) mark(changed *record) {
	if !slices.Contains(r.changed, changed) {
		r.changed = append(r.changed, changed)
	}
}

func (r *recorder) receive(receipts []plan.Receipt) {
	for _, receipt := range receipts {
		ended := r.Open[receipt.PlanSeq]
		if ended == nil {
			continue
		}
		ended.Running, ended.UpdatedAt = false, receipt.At
		ended.Elapsed, ended.Estimate, ended.StepTimes = store.MillisOf(receipt.Total), store.MillisOf(receipt.Estimate), nil
		for _, step := range receipt.StepTimes {
			ended.StepTimes = append(ended.StepTimes, store.MillisOf(step))
		}
		r.mark(ended)
	}
}

// plans returns the plans that changed in this reading. One that has only just
// finished is given as final: no row may ever come to close its join window, and
// if a step joins it after all, the next reading says so.
func (r *recorder) plans(snapshot []byte) ([]store.Plan, error) {
	if slices.ContainsFunc(r.changed, func(c *record) bool { return !c.FinishedAt.IsZero() && c.StepTimes == nil }) {
		settled, err := plan.Restore(snapshot, plan.DefaultOptions())
		if err != nil {
			return nil, err
		}
		r.receive(settled.Apply(plan.Event{Change: plan.Settled{}}))
	}
	plans := make([]store.Plan, len(r.changed))
	for i, changed := range r.changed {
		plans[i] = changed.Plan
	}
	return plans, nil
}
