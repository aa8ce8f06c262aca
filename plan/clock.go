package plan

import "time"

// clock measures working time: it runs only while the session is Busy.
type clock struct {
	Now      time.Time     `json:"now"` // of the last event
	Work     time.Duration `json:"work"`
	Activity Activity      `json:"activity,omitempty"`
	Paused   time.Duration `json:"paused,omitempty"` // since it last ran
}

// at returns the clock as it stands at a later time. Time never runs backwards.
func (c clock) at(now time.Time) clock {
	gap := min(now.Sub(c.Now), MaxSilence)
	if gap <= 0 {
		return c
	}
	c.Now = now
	if c.Activity == Busy {
		c.Work += gap
	} else {
		c.Paused = min(c.Paused+gap, MaxSilence)
	}
	return c
}

func (c ActivityChanged) apply(t *Tracker, _ string) {
	t.s.Clock.Activity = c.Activity
	if c.Activity == Busy {
		t.s.Clock.Work += max(0, min(c.Missed, t.s.Clock.Paused))
		t.s.Clock.Paused = 0
	}
}
