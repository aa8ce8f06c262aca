package plan

import (
	"slices"
	"time"

	"github.com/headway/headway/estimate"
)

// A list is the tracker's record of one plan.
type list struct {
	ID        ListID    `json:"id"`
	Seq       int       `json:"seq"`
	Phase     phase     `json:"phase"`
	StartedAt time.Time `json:"startedAt"`
	DoneAt    time.Time `json:"doneAt,omitzero"`

	Stages  []string `json:"stages,omitempty"`
	Placed  bool     `json:"placed,omitempty"` // against the current outline
	Steps   []Step   `json:"steps,omitempty"`
	LastKey int      `json:"lastKey,omitempty"`
	// Retired holds the IDs that earlier plans on this list finished, which its
	// tool may go on listing.
	Retired []string `json:"retired,omitempty"`
	// Parked holds the tasks of a plan that had left when this one began. An update
	// to one of them shows that the two are one plan after all.
	Parked []Step `json:"parked,omitempty"`

	Timing        timing        `json:"timing"`
	LeadIn        time.Duration `json:"leadIn,omitempty"` // work between the person's prompt and the plan
	FirstEstimate time.Duration `json:"firstEstimate,omitempty"`
	Quiet         quiet         `json:"quiet,omitzero"`
	Files         fileProgress  `json:"files,omitzero"`

	Written   bool      `json:"written,omitempty"` // changes are revisions from here on
	Revision  Revision  `json:"revision,omitzero"`
	RevisedAt time.Time `json:"revisedAt,omitzero"`
	Failure   []string  `json:"failure,omitempty"` // the checks of the line that failed
	Dismissed bool      `json:"dismissed,omitempty"`

	// Derived at each change, so that a tick costs the same for any list.
	pace  estimate.Pace
	tally tally
}

// A phase is a part of a list's life.
type phase string

const (
	running   phase = "running"
	away      phase = "away"      // unfinished and quiet; an update brings it back
	joining   phase = "joining"   // finished, but a new task still joins it
	lingering phase = "lingering" // final, and still showing
	retired   phase = "retired"   // only its finished IDs are left
)

type tally struct {
	done, active int
	current      int // the first in progress, else the first pending, else -1
}

func tallyOf(steps []Step) tally {
	count := tally{current: -1}
	for i := range steps {
		switch steps[i].State {
		case Completed:
			count.done++
		case InProgress:
			if count.active++; count.active == 1 {
				count.current = i
			}
		case Pending:
			if count.current < 0 {
				count.current = i
			}
		}
	}
	return count
}

func (l *list) finished() bool { return l.Phase == joining || l.Phase == lingering }

// open reports whether a change to the list continues its plan.
func (l *list) open() bool { return l != nil && l.Phase != lingering && l.Phase != retired }

// plan returns the list as it stands on a clock.
func (l *list) plan(c clock) Plan {
	p := Plan{
		Seq: l.Seq, List: l.ID, StartedAt: l.StartedAt, Dismissed: l.Dismissed,
		Stages: l.Stages, Steps: slices.Clip(l.Steps), Current: l.tally.current, Done: l.tally.done,
	}
	if l.finished() {
		p.State, p.Elapsed = Done, l.Timing.total()
		return p
	}
	p.Elapsed, p.OnStep = c.Work-l.Timing.Start, c.Work-l.Timing.Mark
	p.Pace = l.pace
	p.Progress = estimate.Progress{
		Left: len(l.Steps) - l.tally.done, Total: len(l.Steps), Active: l.tally.active,
		OnStep: p.OnStep, Elapsed: p.Elapsed, LeadIn: l.LeadIn,
	}
	if l.ID.Source == PlanMode {
		l.Files.describe(&p)
	} else {
		p.Overdue = l.pace.Step > 0 && p.OnStep >= max(overdueFactor*l.pace.Step, overdueFloor)
	}
	p.Estimate = l.pace.TimeLeft(p.Progress)
	if c.Now.Sub(l.RevisedAt) < revisionFlash {
		p.Revision = l.Revision
	}
	p.Failure = failureName(l.Failure)
	p.State = stateOf(p, c.Activity)
	return p
}

func stateOf(unfinished Plan, activity Activity) State {
	switch {
	case activity == Blocked:
		return Waiting
	case unfinished.Failure != "":
		return Failed
	case unfinished.List.Source == PlanMode && unfinished.Files.Edited == 0:
		return Approved
	case activity == Resting:
		return Idle
	default:
		return Working
	}
}

// find returns the list with an ID, or nil.
func (t *Tracker) find(id ListID) *list {
	id.Name = cleanTo(id.Name, maxListName)
	for _, l := range t.s.Lists {
		if l.ID == id {
			return l
		}
	}
	return nil
}

func indexOfID(steps []Step, id string) int {
	for i := range steps {
		if steps[i].ID == id {
			return i
		}
	}
	return -1
}

func (c ListDismissed) apply(t *Tracker, _ string) {
	l := t.find(c.List)
	switch {
	case l == nil:
	case l.finished():
		t.retire(l)
	default:
		l.Dismissed = true
	}
}
