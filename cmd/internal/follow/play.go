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

// Play feeds a whole transcript to a tracker. It calls show once for each instant
// at which something changed or a deadline of the tracker's passed and, unless
// every is 0, at that interval of working time while a plan shows. It stops at
// show's first error, and returns how many broken lines it skipped.
func Play(path string, tracker *plan.Tracker, every time.Duration, show func(Moment) error) (broken int, err error) {
	p := player{tracker: tracker, every: every, untilTick: every, show: show}
	session := New(path, plan.Options{})
	_, err = session.read(p.play)
	// The file may stop at a plan's last step, but the plan still lands.
	for deadline, ok := tracker.Deadline(); ok && err == nil; deadline, ok = tracker.Deadline() {
		err = p.play(plan.Event{At: deadline})
	}
	if err == nil {
		err = p.flush()
	}
	return session.Transcript.Broken, err
}

type player struct {
	tracker *plan.Tracker
	show    func(Moment) error

	now     time.Time
	changed bool // at now, and not yet shown
	ended   []plan.Receipt

	every     time.Duration
	untilTick time.Duration // of working time
	counting  bool          // a plan shows, and the working clock runs
}

func (p *player) play(event plan.Event) error {
	for event.At.After(p.now) {
		next, isDeadline := p.tracker.Deadline()
		if isDeadline = isDeadline && !next.After(event.At); !isDeadline {
			next = event.At
		}
		if err := p.moveTo(next); err != nil {
			return err
		}
		p.apply(plan.Event{At: next})
		p.changed = p.changed || isDeadline
	}
	if event.Change != nil {
		p.apply(event)
	}
	return nil
}

func (p *player) apply(event plan.Event) {
	p.ended = append(p.ended, p.tracker.Apply(event)...)
	p.changed = p.changed || event.Change != nil || len(p.ended) > 0
}

// flush shows the present instant, if anything changed in it.
func (p *player) flush() error {
	if !p.changed {
		return nil
	}
	moment := Moment{Status: p.tracker.Status(p.now), Ended: p.ended}
	p.changed, p.ended = false, nil
	p.counting = moment.Activity == plan.Busy && len(moment.Plans) > 0
	return p.show(moment)
}

// moveTo leaves the present instant, and shows the ticks before the next.
func (p *player) moveTo(next time.Time) error {
	if err := p.flush(); err != nil {
		return err
	}
	from := p.now
	p.now = next
	if !p.counting || p.every <= 0 {
		return nil
	}
	worked := min(next.Sub(from), plan.MaxSilence)
	for ; p.untilTick < worked; p.untilTick += p.every {
		if err := p.show(Moment{Status: p.tracker.Status(from.Add(p.untilTick)), Tick: true}); err != nil {
			return err
		}
	}
	p.untilTick -= worked
	return nil
}
