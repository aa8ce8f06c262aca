package web

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/estimate"
	"github.com/headway/headway/plan"
)

// A timeline is a plan with its steps and forecasts placed on one axis of working time.
type timeline struct {
	store.Plan

	Summary string       `json:"summary"`
	Axis    store.Millis `json:"axisMs"` // its length; a range may run past it
	Ticks   []tick       `json:"ticks"`
	Bars    []stepBar    `json:"bars"`    // one for each step
	Guesses []guess      `json:"guesses"` // one for each forecast
}

type tick struct {
	At    store.Millis `json:"atMs"`
	Label string       `json:"label"`
}

type stepBar struct {
	From store.Millis `json:"fromMs"`
	To   store.Millis `json:"toMs"`
	Time string       `json:"time"` // "" if it was not timed
}

// A guess says where on the axis a forecast put the plan's end.
type guess struct {
	When    string       `json:"when"`
	Said    string       `json:"said"`
	Outcome string       `json:"outcome"` // "" until the plan is finished
	Missed  bool         `json:"missed"`  // the end fell outside its range
	Low     store.Millis `json:"lowMs"`
	Best    store.Millis `json:"bestMs"`
	High    store.Millis `json:"highMs"`
}

func listPlans(tx *store.Tx, r *http.Request) (any, error) {
	part, err := scopeOf(tx, r)
	if err != nil {
		return nil, err
	}
	plans, err := tx.Plans(store.PlanFilter{
		Project: part.project, Session: r.URL.Query().Get("session"), Limit: part.limit, Offset: part.offset,
	})
	return object{"plans": each(plans, timelineOf)}, err
}

func getPlan(tx *store.Tx, r *http.Request) (any, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "%q is not the id of a plan", r.PathValue("id"))
	}
	p, err := tx.Plan(id)
	return timelineOf(p), err
}

func timelineOf(p store.Plan) timeline {
	t := timeline{Plan: p, Summary: summarize(p), Bars: placeSteps(p)}
	t.Guesses = each(p.Forecasts, func(f store.Forecast) guess { return judge(p, f) })
	reach := max(p.Elapsed, store.MillisOf(time.Second))
	for _, bar := range t.Bars {
		reach = max(reach, bar.To)
	}
	t.Axis = reach
	if last := len(t.Guesses) - 1; last >= 0 && p.Running {
		t.Axis = max(reach, t.Guesses[last].Best*5/4) // with room for the mark
	}
	for _, g := range t.Guesses {
		// An early range can be many times the plan, and would leave the steps no room.
		t.Axis = max(t.Axis, min(g.High, reach*2))
	}
	t.Ticks = ticksUpTo(t.Axis.Duration())
	return t
}

func finished(p store.Plan) bool { return !p.FinishedAt.IsZero() }

func summarize(p store.Plan) string {
	work := view.Duration(p.Elapsed.Duration())
	steps := english.Plural(len(p.Steps), "step", "")
	switch {
	case p.Source == plan.PlanMode:
		return "Approved with " + steps + ", and worked on for " + work + ". Claude kept no list, so no step was timed."
	case finished(p):
		return view.Receipt(plan.Receipt{Total: p.Elapsed.Duration(), Estimate: p.Estimate.Duration()}, view.Options{})
	}
	done := 0
	for _, step := range p.Steps {
		if step.State == plan.Completed {
			done++
		}
	}
	summary := fmt.Sprintf("%d of %s done after %s of work.", done, steps, work)
	if !p.Running {
		summary += " The session left it unfinished."
	}
	return summary
}

// placeSteps lays the timed steps end to end, in the order that they finished.
func placeSteps(p store.Plan) []stepBar {
	order := make([]int, len(p.Steps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return p.Steps[a].FinishedAt.Compare(p.Steps[b].FinishedAt) })
	bars := make([]stepBar, len(p.Steps))
	var at store.Millis
	for _, i := range order {
		if took := p.Steps[i].Time; took > 0 {
			bars[i] = stepBar{at, at + took, view.Duration(took.Duration())}
			at += took
		}
	}
	for i, step := range p.Steps {
		if step.State == plan.InProgress {
			bars[i] = stepBar{From: at, To: max(at, p.Elapsed)}
		}
	}
	return bars
}

func judge(p store.Plan, f store.Forecast) guess {
	var words view.Options
	said := estimate.Estimate{Left: f.Left.Duration(), Low: f.Low.Duration(), High: f.High.Duration()}
	g := guess{
		When: "At the start", Said: words.Range(said),
		Low: f.Elapsed + f.Low, Best: f.Elapsed + f.Left, High: f.Elapsed + f.High,
	}
	if f.Done > 0 {
		g.When = fmt.Sprintf("After %d of %d", f.Done, f.Total)
	}
	if f.Firm {
		g.Said = words.TimeLeft(said) + " (" + g.Said + ")"
	}
	if finished(p) {
		g.Outcome = "took " + view.Duration((p.Elapsed - f.Elapsed).Duration())
		g.Missed = p.Elapsed < g.Low || p.Elapsed > g.High
	}
	return g
}

// ticksUpTo marks an axis at round times, five at most.
func ticksUpTo(end time.Duration) []tick {
	const most = 5
	round := []time.Duration{
		time.Second, 5 * time.Second, 15 * time.Second, 30 * time.Second, time.Minute, 2 * time.Minute,
		5 * time.Minute, 10 * time.Minute, 15 * time.Minute, 30 * time.Minute,
	}
	step := (end / most).Truncate(time.Hour) + time.Hour
	if i := slices.IndexFunc(round, func(step time.Duration) bool { return end/step < most }); i >= 0 {
		step = round[i]
	}
	var ticks []tick
	for at := time.Duration(0); at <= end; at += step {
		ticks = append(ticks, tick{store.MillisOf(at), view.Duration(at)})
	}
	return ticks
}
