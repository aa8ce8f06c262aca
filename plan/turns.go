package plan

import "slices"

// A turn is the main conversation's current one.
type turn struct {
	// Counts is set while a turn that the person began is open, unless a subagent
	// was running then: Claude may well leave its list alone until that reports.
	Counts bool `json:"counts,omitempty"`
}

// quiet counts the turns that passed with no update to something.
type quiet struct {
	Turns   int  `json:"turns,omitempty"`
	Updated bool `json:"updated,omitempty"` // in the current turn
}

var heard = quiet{Updated: true}

// expires counts a turn that has ended, and reports whether it was the last.
func (q *quiet) expires() bool {
	if !q.Updated {
		q.Turns++
	}
	return q.Turns >= quietTurns
}

func (c TurnStarted) apply(t *Tracker, agent string) {
	if agent != "" {
		return
	}
	if c.ByPerson {
		Settled{}.apply(t, "")
		t.s.Prompted = t.s.Clock.Work
	}
	t.s.Turn.Counts = c.ByPerson && countSubagents(t.s.Jobs) == 0
	t.s.OutlineQuiet.Updated = false
	for _, l := range t.s.Lists {
		l.Quiet.Updated, l.Files.TurnOver = false, false
	}
}

func (c TurnEnded) apply(t *Tracker, agent string) {
	if agent != "" {
		return
	}
	t.endForegroundJobs()
	counts := t.s.Turn.Counts && countSubagents(t.s.Jobs) == 0
	t.s.Turn = turn{}
	for _, l := range slices.Backward(t.s.Lists) {
		switch {
		case l.ID.Source == PlanMode:
			l.Files.TurnOver, l.Files.Interrupted = true, c.Interrupted
			t.endUnlisted(l)
		case counts && l.Phase == running && l.Quiet.expires():
			t.sendAway(l)
		}
	}
	if counts && t.s.OutlineQuiet.expires() {
		t.s.Outline, t.s.OutlineQuiet = nil, quiet{}
	}
}
