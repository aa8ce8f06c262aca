package claude

import (
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

// A gap says how much of the silence before a row was work, and what the rest was.
type gap struct {
	work time.Duration // at most
	rest plan.Activity
}

var (
	promptGap  = gap{0, plan.Resting}
	answerGap  = gap{0, plan.Blocked}
	instantGap = gap{5 * time.Second, plan.Blocked}
	replyGap   = gap{10 * time.Minute, plan.Resting}
	workGap    = gap{plan.MaxSilence, plan.Resting}
)

// shortestPause keeps the host's own bookkeeping from showing as a pause.
const shortestPause = 250 * time.Millisecond

// resultGap returns the gap before a call's result.
func resultGap(c Call, stoppedWhileRunning bool) gap {
	refused := c.Failed && !stoppedWhileRunning &&
		(strings.HasPrefix(c.Text, "The user doesn't") || strings.HasPrefix(c.Text, "User rejected"))
	switch duration := durationOf(c.Tool); {
	case refused || duration == asks:
		return answerGap
	case duration == instant:
		return instantGap
	default:
		return workGap
	}
}

// advance moves on to a row's time. Only now is it known what the gap before it
// was, so the working clock is stopped back where the work ended, or given what
// it missed. A row from the past moves nothing.
func (t *Transcript) advance(at time.Time, before gap) {
	m := &t.Memory
	if m.Last.IsZero() {
		m.Last = at
	}
	length := at.Sub(m.Last)
	if length <= 0 {
		return
	}
	work := min(length, before.work)
	if m.Activity == plan.Busy && length-work >= shortestPause {
		m.Last = m.Last.Add(work)
		t.setActivity(before.rest, 0)
		work = 0
	}
	m.Last = at
	if m.Activity != plan.Busy && work > 0 {
		t.setActivity(plan.Busy, work)
	} else {
		t.emit("", nil)
	}
}

// settle sets the clock to what the session will be doing until the next row.
func (t *Transcript) settle() {
	m := &t.Memory
	activity := plan.Resting
	switch {
	case slices.ContainsFunc(m.Open, func(c Call) bool { return c.Agent == "" && durationOf(c.Tool) == asks }):
		activity = plan.Blocked
	case m.InTurn || t.hasSubagent():
		activity = plan.Busy
	}
	if activity != m.Activity {
		t.setActivity(activity, 0)
	}
}

func (t *Transcript) setActivity(activity plan.Activity, missed time.Duration) {
	t.Memory.Activity = activity
	t.emit("", plan.ActivityChanged{Activity: activity, Missed: missed})
}
