package plan

import (
	"slices"
	"strconv"
	"time"
)

// A cause is the kind of change that gives a list new steps.
type cause int

const (
	edited   cause = iota // Claude changed or rewrote steps
	appended              // Claude added one
	read                  // Claude looked, so what is new happened out of sight
)

// A difference is what sets a list's new steps apart from its old ones.
type difference struct {
	Revision
	finished []int // indexes in the new steps
	reopened []int // keys
	moved    bool  // a step changed state
	retitled bool
}

// revise is the one way in which a list's steps change. It takes steps, in which
// those of the old list have their keys and new ones have none, and begins a new
// plan unless l is open.
func (t *Tracker) revise(l *list, id ListID, steps []Step, why cause) {
	if len(steps) > MaxSteps {
		InputSkipped{"a list of more than " + strconv.Itoa(MaxSteps) + " steps"}.apply(t, "")
		return
	}
	count, clock := tallyOf(steps), t.s.Clock
	if !l.open() {
		if count.done == len(steps) {
			return
		}
		if l, why = t.begin(id), read; l == nil {
			return
		}
	}
	if len(steps) == 0 {
		t.retire(l)
		return
	}
	approved := t.find(ListID{Source: PlanMode})
	if approved != nil && l.Phase == away && count.done == len(steps) {
		// Claude has ticked off the last of its planning, and the work is yet to come.
		l.Steps, l.Phase = steps, lingering
		t.retire(l)
		return
	}
	if l.Phase != running {
		l.Timing.skipTo(clock.Work)
	}

	diff := l.compare(steps, count, why)
	if t.s.Outline != nil && (!l.Placed || diff.retitled || diff.Revision != Revision{}) {
		l.place(steps, t.s.Outline)
	}
	l.flash(diff.Revision, count, why, clock)
	l.timeSteps(steps, diff, clock)
	if diff.moved || diff.Revision != (Revision{}) {
		l.Failure = nil
	}
	l.Steps, l.tally, l.Phase = steps, count, running
	l.Dismissed, l.Quiet, t.s.OutlineQuiet = false, heard, heard
	if count.done == len(steps) {
		l.Phase, l.DoneAt = joining, clock.Now
	}

	if approved != nil {
		t.retire(approved)
	}
	t.raise(l)
	t.measurePace()
	if p := l.plan(clock); l.FirstEstimate == 0 && p.Estimate.Firm {
		l.FirstEstimate = p.Elapsed + p.Estimate.Left
	}
}

// compare finds how steps differ from the list's, and gives the new ones keys.
func (l *list) compare(steps []Step, count tally, why cause) difference {
	var diff difference
	var arrivedDone []int
	before := stepFinder{steps: l.Steps}
	for i := range steps {
		step := &steps[i]
		old := before.find(step.Key, i)
		if old == nil {
			l.LastKey++
			step.Key = l.LastKey
			diff.Added++
			if step.State == Completed {
				arrivedDone = append(arrivedDone, i)
			}
			continue
		}
		diff.retitled = diff.retitled || old.Title != step.Title
		if old.State == step.State {
			continue
		}
		diff.moved = true
		if step.State == Completed {
			diff.finished = append(diff.finished, i)
		} else if old.State == Completed {
			diff.reopened = append(diff.reopened, step.Key)
		}
	}
	diff.Removed = len(l.Steps) - (len(steps) - diff.Added)
	// A step reworded past recognition as it finished still took its time.
	if unexplained := count.done - l.tally.done - len(diff.finished); why != read && unexplained > 0 {
		diff.finished = append(diff.finished, latest(arrivedDone, unexplained)...)
	}
	return diff
}

// flash notes a revision for the line, unless the list is still being written.
func (l *list) flash(revision Revision, count tally, why cause, c clock) {
	begun := l.tally.done+l.tally.active > 0
	if begun && (why != appended || l.tally.done > 0 || c.Work-l.Timing.Updated > writingPause) {
		l.Written = true
	}
	if l.Written && revision != (Revision{}) {
		if c.Now.Sub(l.RevisedAt) < revisionFlash {
			revision.Added += l.Revision.Added
			revision.Removed += l.Revision.Removed
		}
		l.Revision, l.RevisedAt = revision, c.Now
	}
	if why == edited && count.done+count.active > 0 {
		l.Written = true
	}
}

// timeSteps gives the steps that finished their times, and takes back those of the
// steps that reopened.
func (l *list) timeSteps(steps []Step, diff difference, c clock) {
	l.Timing.Updated = c.Work
	after := stepFinder{steps: steps}
	for _, key := range diff.reopened {
		l.Timing.reopen(key)
		after.find(key, key-1).unfinish()
	}
	spans := make([]span, len(diff.finished))
	for n, i := range diff.finished {
		steps[i].FinishedAt = c.Now
		spans[n].Key = steps[i].Key
	}
	l.Timing.finish(spans, c.Work)
	for i := range l.Timing.Spans {
		s := &l.Timing.Spans[i]
		if step := after.find(s.Key, s.Key-1); step != nil {
			step.Time, s.Stage = s.Time, step.Stage
		}
	}
}

func (s *Step) unfinish() {
	s.Time, s.FinishedAt, s.Carried = 0, time.Time{}, false
}

// raise makes l the most recently changed list.
func (t *Tracker) raise(l *list) {
	i := slices.Index(t.s.Lists, l)
	copy(t.s.Lists[1:], t.s.Lists[:i])
	t.s.Lists[0] = l
}

// A stepFinder looks steps up by key. Most changes move none, so it builds its
// index only when a guess at the position fails.
type stepFinder struct {
	steps []Step
	index map[int]int
}

func (f *stepFinder) find(key, guess int) *Step {
	if key <= 0 {
		return nil
	}
	if guess < len(f.steps) && f.steps[guess].Key == key {
		return &f.steps[guess]
	}
	if f.index == nil {
		f.index = make(map[int]int, len(f.steps))
		for i := range f.steps {
			f.index[f.steps[i].Key] = i
		}
	}
	if i, ok := f.index[key]; ok {
		return &f.steps[i]
	}
	return nil
}
