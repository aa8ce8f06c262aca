package plan

import "slices"

func (c TaskAdded) apply(t *Tracker, agent string) {
	id := Clean(c.Item.ID)
	if c.List.Source == Tasks {
		t.s.Foreign = slices.DeleteFunc(t.s.Foreign, func(foreign string) bool { return foreign == id })
		if agent != "" {
			t.s.Foreign = latest(append(t.s.Foreign, id), MaxSteps)
		}
	}
	if agent != "" {
		return
	}
	l := t.find(c.List)
	if l.open() && indexOfID(l.Steps, id) >= 0 {
		// The tool has begun counting again, so the old list is gone.
		t.retire(l)
		l = nil
	}
	var steps, parked []Step
	if l.open() && l.Phase == away && c.List.Source == Tasks {
		parked, l = l.Steps, nil
	}
	if l.open() {
		steps = slices.Clip(l.Steps)
	}
	t.revise(l, c.List, append(steps, Step{Stage: NoStage, State: Pending}.with(c.Item)), appended)
	if begun := t.find(c.List); begun != nil && parked != nil {
		begun.Parked = parked
	}
}

// unpark puts the parked tasks back ahead of the list's own.
func (t *Tracker) unpark(l *list) {
	var steps []Step
	for _, step := range l.Parked {
		if indexOfID(l.Steps, step.ID) < 0 {
			step.Key, step.Stage = 0, NoStage
			steps = append(steps, step)
		}
	}
	l.Parked = nil
	t.revise(l, l.ID, append(steps, l.Steps...), read)
}

func (c TaskChanged) apply(t *Tracker, agent string) {
	l, i := t.findTask(c.List, c.Item.ID, agent)
	if i < 0 {
		if c.Upsert {
			TaskAdded{List: c.List, Item: c.Item}.apply(t, agent)
		}
		return
	}
	steps := slices.Clone(l.Steps)
	steps[i] = steps[i].with(c.Item)
	for _, id := range latest(c.Blocks, MaxSteps) {
		if j := indexOfID(steps, Clean(id)); j >= 0 {
			steps[j] = steps[j].with(Item{BlockedBy: []string{steps[i].ID}})
		}
	}
	t.revise(l, c.List, steps, edited)
}

func (c TaskRemoved) apply(t *Tracker, agent string) {
	if l, i := t.findTask(c.List, c.ID, agent); i >= 0 {
		t.revise(l, c.List, slices.Delete(slices.Clone(l.Steps), i, i+1), edited)
	}
}

func (c ListClosed) apply(t *Tracker, agent string) {
	// A finished list is left to show for its few seconds.
	if l := t.find(c.List); l != nil && agent == "" {
		if l.finished() {
			t.finalize(l)
		} else {
			t.retire(l)
		}
	}
}

// findTask returns the open list and the index of the step that a change is
// for, or -1. A change to a final list's step lets that list go.
func (t *Tracker) findTask(list ListID, id, agent string) (*list, int) {
	l := t.find(list)
	if l == nil || agent != "" && list.Source == Named {
		return nil, -1
	}
	id = Clean(id)
	if i := indexOfID(l.Parked, id); i >= 0 && l.Parked[i].State != Completed && l.open() {
		t.unpark(l)
	}
	i := indexOfID(l.Steps, id)
	if i >= 0 && !l.open() {
		t.retire(l)
		return nil, -1
	}
	return l, i
}

// with returns the step with the fields that item sets.
func (s Step) with(item Item) Step {
	if item.ID != "" {
		s.ID = Clean(item.ID)
	}
	if item.Title != "" {
		s.Title, s.Depth = Clean(item.Title), depthOf(item.Title)
	}
	if item.State.valid() {
		s.State = item.State
	}
	if item.Owner != "" {
		s.Owner = cleanTo(item.Owner, maxListName)
	}
	for _, id := range latest(item.BlockedBy, MaxSteps) {
		if id = Clean(id); !slices.Contains(s.BlockedBy, id) {
			s.BlockedBy = latest(append(slices.Clip(s.BlockedBy), id), MaxSteps)
		}
	}
	return s
}

func (s StepState) valid() bool { return s == Pending || s == InProgress || s == Completed }

// depthOf counts a title's indent: two spaces or a tab to a level.
func depthOf(title string) int {
	columns := 0
	for _, r := range title {
		if r == '\t' {
			columns++
		} else if r != ' ' {
			break
		}
		columns++
	}
	return min(columns/2, maxDepth)
}
