package mod

import "time"

// overslept is how late the timer has to be to show that the machine slept. Some
// systems' steady clocks run on through sleep.
const overslept = 30 * time.Second

// A clock gives the tracker a time that neither jumps nor counts sleep. It starts
// at the wall time, and goes on by the host's steady clock.
type clock struct {
	now    time.Time
	uptime time.Duration // the steady clock's reading at now
	lag    time.Duration // of now behind the wall time
}

func wallTime(in *message) time.Time   { return time.UnixMilli(in.At).UTC() }
func uptime(in *message) time.Duration { return time.Duration(in.Uptime) * time.Millisecond }

func (c *clock) begin(in *message, lag time.Duration) {
	*c = clock{now: wallTime(in).Add(-lag), uptime: uptime(in), lag: lag}
}

// peek returns the time of a message, given when the timer is due, if it is set.
func (c *clock) peek(in *message, due time.Time) time.Time {
	now := c.now.Add(max(0, uptime(in)-c.uptime))
	if !due.IsZero() && now.Sub(due) > overslept {
		return due
	}
	return now
}

func (c *clock) advance(in *message, due time.Time) {
	if now := c.peek(in, due); now.After(c.now) {
		c.now = now
	}
	c.uptime = max(c.uptime, uptime(in))
	c.lag = wallTime(in).Sub(c.now)
}

// zone returns the time zone in which the clock's times read as the person's own.
func (c *clock) zone(minutesEast int) *time.Location {
	return time.FixedZone("", minutesEast*60+int(c.lag/time.Second))
}
