package index

import (
	"slices"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/plan"
)

// update brings the record up to how its plan stands, and reports whether that changed it.
func (r *record) update(p plan.Plan, now time.Time) bool {
	before := make(map[int]store.Step, len(r.Steps))
	for _, step := range r.Steps {
		before[step.Key] = step
	}
	running := p.State != plan.Done
	changed := len(p.Steps) != len(r.Steps) || running != r.Running
	steps := make([]store.Step, len(p.Steps))
	for i, step := range p.Steps {
		var stepChanged bool
		steps[i], stepChanged = recordStep(before[step.Key], p, step, now)
		changed = changed || stepChanged || r.Steps[i].Key != step.Key
	}
	if !changed && !r.UpdatedAt.IsZero() {
		return false
	}
	r.Steps, r.Running, r.UpdatedAt, r.Elapsed = steps, running, now, store.MillisOf(p.Elapsed)
	r.FinishedAt, r.StepTimes, r.Estimate = time.Time{}, nil, 0
	if running {
		r.forecast(p, now)
	} else {
		r.FinishedAt = now
	}
	return true
}

// recordStep returns a step's record, given the last one, which is zero for a new step.
func recordStep(old store.Step, p plan.Plan, step plan.Step, now time.Time) (recorded store.Step, changed bool) {
	recorded = old
	recorded.Key, recorded.Title, recorded.Depth, recorded.Owner = step.Key, step.Title, step.Depth, step.Owner
	recorded.State, recorded.FinishedAt, recorded.Time = step.State, step.FinishedAt, store.MillisOf(step.Time)
	recorded.Stage, recorded.BlockedBy = "", nil
	if step.Stage != plan.NoStage {
		recorded.Stage = p.Stages[step.Stage]
	}
	for _, id := range step.BlockedBy {
		if i := slices.IndexFunc(p.Steps, func(s plan.Step) bool { return s.ID == id }); i >= 0 {
			recorded.BlockedBy = append(recorded.BlockedBy, p.Steps[i].Key)
		}
	}
	if old.Key == 0 {
		recorded.AddedAt = now
	}
	if step.State == plan.InProgress && old.StartedAt.IsZero() {
		recorded.StartedAt = now
	}
	changed = old.Key == 0 || old.Title != step.Title || old.State != step.State || old.Owner != step.Owner ||
		old.Depth != step.Depth || !slices.Equal(old.BlockedBy, recorded.BlockedBy)
	if changed {
		recorded.ChangedAt = now
	}
	return recorded, changed
}

// forecast notes the estimate once work has begun, and again as each step finishes.
func (r *record) forecast(p plan.Plan, now time.Time) {
	begun := p.Done > 0 || p.Progress.Active > 0 || p.List.Source == plan.PlanMode
	if !begun || !p.Estimate.Known() || len(r.Forecasts) > 0 && r.Forecasts[len(r.Forecasts)-1].Done >= p.Done {
		return
	}
	r.Forecasts = append(r.Forecasts, store.Forecast{
		At: now, Elapsed: store.MillisOf(p.Elapsed), Done: p.Done, Total: len(p.Steps), Firm: p.Estimate.Firm,
		Left: store.MillisOf(p.Estimate.Left), Low: store.MillisOf(p.Estimate.Low), High: store.MillisOf(p.Estimate.High),
	})
}
