package plan

import (
	"slices"
	"time"

	"github.com/headway/headway/estimate"
	"github.com/headway/headway/plan/outline"
)

// Options are a tracker's settings. Both are wall time.
type Options struct {
	Linger time.Duration // how long a finished list shows
	Join   time.Duration // how long a new task still joins a finished list; Linger at most
}

// DefaultOptions returns three seconds for each option.
func DefaultOptions() Options {
	return Options{Linger: 3 * time.Second, Join: 3 * time.Second}
}

// A Tracker folds the events of one session into a [Status]. It is not safe for
// concurrent use.
type Tracker struct {
	options Options
	s       state
	ended   []Receipt // during the current Apply
}

// state is all that a snapshot keeps. A slice that a Status may share is
// replaced or appended to, never changed in place.
type state struct {
	Version  int           `json:"version"`
	Clock    clock         `json:"clock"`
	Lists    []*list       `json:"lists,omitempty"` // the most recently changed first
	Turn     turn          `json:"turn,omitzero"`
	Prompted time.Duration `json:"prompted,omitempty"` // the working clock at the person's latest prompt
	Jobs     []Job         `json:"jobs,omitempty"`

	Outline      *outline.Outline `json:"outline,omitempty"` // the approved plan, which gives lists their stages
	OutlineQuiet quiet            `json:"outlineQuiet,omitzero"`

	// Foreign holds the IDs of the tasks that subagents created. They share the
	// host's list with the main conversation, but are no part of its plan.
	Foreign []string `json:"foreign,omitempty"`

	History  []time.Duration `json:"history,omitempty"` // step times of earlier sessions
	Session  []time.Duration `json:"session,omitempty"` // step times of this one's past plans
	Plans    int             `json:"plans,omitempty"`   // begun so far
	Finished int             `json:"finished,omitempty"`
	Receipts []Receipt       `json:"receipts,omitempty"`
	Skipped  []string        `json:"skipped,omitempty"`
}

// New returns a tracker for a session that is resting and has no plan.
func New(options Options) *Tracker {
	options.Join = min(options.Join, options.Linger)
	return &Tracker{options: options, s: state{Version: snapshotVersion}}
}

// Apply folds one event in, and returns the receipts of the plans that became
// final with it. Each receipt is returned exactly once.
func (t *Tracker) Apply(event Event) []Receipt {
	if !event.At.IsZero() && t.s.Clock.Now.Sub(event.At) > clockJump {
		t.distrustTiming()
	}
	t.s.Clock = t.s.Clock.at(event.At)
	t.passTime()
	if event.Change != nil {
		t.heardFrom(event.Agent)
		event.Change.apply(t, event.Agent)
		t.passTime()
	}
	ended := t.ended
	t.ended = nil
	return ended
}

// Deadline returns when the status next changes with no event: a finished list
// becomes final or leaves, or a revision stops showing. A caller that keeps a
// timer applies an event with no Change then.
func (t *Tracker) Deadline() (deadline time.Time, ok bool) {
	consider := func(at time.Time) {
		if at.After(t.s.Clock.Now) && (!ok || at.Before(deadline)) {
			deadline, ok = at, true
		}
	}
	for _, l := range t.s.Lists {
		switch l.Phase {
		case running:
			consider(l.RevisedAt.Add(revisionFlash))
		case joining:
			consider(l.DoneAt.Add(t.options.Join))
		case lingering:
			consider(l.DoneAt.Add(t.options.Linger))
		case away, retired:
		}
	}
	return deadline, ok
}

// Status returns how things stand at now, if nothing has happened since the last
// event. It changes nothing.
func (t *Tracker) Status(now time.Time) Status {
	clock := t.s.Clock.at(now)
	if clock.Activity == Busy && now.Sub(t.s.Clock.Now) > MaxSilence {
		clock.Activity = Resting
	}
	status := Status{
		At:       clock.Now,
		Activity: clock.Activity,
		Jobs:     liveJobs(t.s.Jobs, clock.Now),
		Receipts: slices.Clip(t.s.Receipts),
		Skipped:  slices.Clip(t.s.Skipped),
	}
	status.Agents = countSubagents(status.Jobs)
	for _, l := range t.s.Lists {
		if l.Phase == running || l.finished() && clock.Now.Sub(l.DoneAt) < t.options.Linger {
			status.Plans = append(status.Plans, l.plan(clock))
		}
	}
	return status
}

// measurePace gives each running plan the pace of all the steps timed so far.
func (t *Tracker) measurePace() {
	for _, l := range t.s.Lists {
		if l.Phase != running {
			continue
		}
		session := slices.Clip(t.s.Session)
		for _, other := range t.s.Lists {
			if other != l {
				session = append(session, other.Timing.times()...)
			}
		}
		l.pace = estimate.NewPace(l.Timing.times(), session, t.s.History)
	}
}

func (c HistoryLoaded) apply(t *Tracker, _ string) {
	t.s.History = slices.Clone(c.Steps)
	t.measurePace()
}

func (c InputSkipped) apply(t *Tracker, _ string) {
	if reason := Clean(c.Reason); !slices.Contains(t.s.Skipped, reason) {
		t.s.Skipped = latest(append(t.s.Skipped, reason), maxSkipped)
	}
}
