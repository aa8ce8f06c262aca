package plan

import (
	"slices"

	"github.com/headway/headway/match"
)

func (c ListWritten) apply(t *Tracker, agent string) {
	if agent != "" {
		return
	}
	l := t.find(c.List)
	steps := make([]Step, len(c.Items))
	for i, item := range c.Items {
		steps[i] = Step{Stage: NoStage, State: Pending}.with(item)
	}
	if l.open() && len(steps) <= MaxSteps && !inherit(steps, l.Steps) {
		t.retire(l)
		l = nil
	}
	t.revise(l, c.List, steps, edited)
}

// inherit gives each step of a rewritten list the past of the old step that it
// is, and reports whether the two lists have any step in common.
func inherit(steps, old []Step) (related bool) {
	before, after := titlesOf(old), titlesOf(steps)
	// With the same titles only states have changed, and Claude means them.
	rewritten := !slices.Equal(before, after)
	for i, j := range match.Pair(before, after) {
		if j < 0 {
			continue
		}
		related = true
		step, was := &steps[i], old[j]
		step.Key, step.Stage, step.Time, step.FinishedAt = was.Key, was.Stage, was.Time, was.FinishedAt
		if step.State == Pending && was.State == Completed && (rewritten || was.Carried) {
			step.State, step.Carried = Completed, true
		}
	}
	return related
}

func titlesOf(steps []Step) []string {
	titles := make([]string, len(steps))
	for i := range steps {
		titles[i] = steps[i].Title
	}
	return titles
}

func (c ListRead) apply(t *Tracker, agent string) {
	if agent != "" {
		return
	}
	l := t.find(c.List)
	known := map[string]Step{}
	if l.open() {
		for _, step := range l.Steps {
			known[step.ID] = step
		}
	}
	past, foreign := setOf(l.pastIDs()), setOf(t.s.Foreign)
	var steps []Step
	for _, item := range c.Items {
		id := Clean(item.ID)
		step, ok := known[id]
		delete(known, id)
		if !ok {
			if past[id] && item.State == Completed || foreign[id] && c.List.Source == Tasks {
				continue
			}
			step = Step{Stage: NoStage, State: Pending}
		}
		step.Owner, step.BlockedBy = "", nil
		steps = append(steps, step.with(item))
	}
	if l.open() && slices.EqualFunc(steps, l.Steps, Step.equal) {
		return // looking is no update
	}
	if l.open() && len(known) == len(l.Steps) {
		// The host deletes a finished list, which then takes its usual course.
		if len(steps) == 0 && l.finished() {
			return
		}
		t.retire(l)
		l = nil
	}
	t.revise(l, c.List, steps, read)
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

func (s Step) equal(other Step) bool {
	return s.Key == other.Key && s.Title == other.Title && s.Depth == other.Depth && s.State == other.State &&
		s.Owner == other.Owner && slices.Equal(s.BlockedBy, other.BlockedBy)
}
