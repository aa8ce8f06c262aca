package follow

import (
	"time"

	"github.com/headway/headway/plan"
)

// A Moment is how a session stood at one point of being played.
type Moment struct {
	plan.Status

	Ended []plan.Receipt // the plans that became final just now
	Tick  bool           // only the interval has passed
}

// Play feeds a whole transcript to a tracker. It calls show after each change,
// when a deadline of the tracker's passes and, unless every is 0, at that interval
// of working time while a plan shows. It stops at show's first error, and returns
// how many broken lines it skipped.
func Play(path string, tracker *plan.Tracker, every time.Duration, show func(Moment) error) (broken int, err error) {
	p := player{tracker: tracker, every: every, untilTick: every, show: show}
	session := New(path, plan.Options{})
	if _, err := session.read(p.play); err != nil {
		return session.Transcript.Broken, err
	}
	// The file may stop at a plan's last step, but the plan still lands.
	for deadline, ok := tracker.Deadline(); ok && err == nil; deadline, ok = tracker.Deadline() {
		err = p.apply(plan.Event{At: deadline}, true)
	}
	return session.Transcript.Broken, err
}

type player struct {
	tracker   *plan.Tracker
	show      func(Moment) error
	every     time.Duration
	untilTick time.Duration // of working time
	now       time.Time
	counting  bool // a plan shows, and the working clock runs
}

func (p *player) play(event plan.Event) error {
	for deadline, ok := p.tracker.Deadline(); ok && deadline.Before(event.At); deadline, ok = p.tracker.Deadline() {
		if err := p.apply(plan.Event{At: deadline}, true); err != nil {
			return err
		}
	}
	deadline, ok := p.tracker.Deadline()
	return p.apply(event, event.Change != nil || ok && deadline.Equal(event.At))
}

func (p *player) apply(event plan.Event, changes bool) error {
	if err := p.tickUntil(event.At); err != nil {
		return err
	}
	ended := p.tracker.Apply(event)
	if !changes && len(ended) == 0 {
		return nil
	}
	status := p.tracker.Status(event.At)
	p.counting = status.Activity == plan.Busy && len(status.Plans) > 0
	return p.show(Moment{Status: status, Ended: ended})
}

func (p *player) tickUntil(at time.Time) error {
	from := p.now
	if !at.After(from) {
		return nil
	}
	p.now = at
	if !p.counting || p.every <= 0 {
		return nil
	}
	worked := min(at.Sub(from), plan.MaxSilence)
	for ; p.untilTick < worked; p.untilTick += p.every {
		if err := p.show(Moment{Status: p.tracker.Status(from.Add(p.untilTick)), Tick: true}); err != nil {
			return err
		}
	}
	p.untilTick -= worked
	return nil
}
