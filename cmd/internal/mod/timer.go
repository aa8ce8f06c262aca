package mod

import (
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

const tickEvery = time.Second

// timer is the mod's one timer, and what it is kept running for.
type timer struct {
	due        time.Time // zero while it is stopped
	band, pane site
	lines      string // what the band last said
}

// A site is a place where the host may be drawing the mod. The host does not say
// when it stops, so a site that ignores a redraw is taken to be gone.
type site struct {
	drawn bool
	asked bool // to redraw, and it has yet to
}

func (m *Mod) tick() {
	m.timer.due = time.Time{}
	for _, s := range []*site{&m.timer.band, &m.timer.pane} {
		s.drawn = s.drawn && !s.asked
	}
}

// redrawIfStale spares the host a redraw on the many ticks that change no text.
func (m *Mod) redrawIfStale(status plan.Status) {
	var text strings.Builder
	for _, row := range m.lines(status, m.settings.View(0)) {
		text.WriteString(row.Plain() + "\n")
	}
	if lines := text.String(); lines != m.timer.lines || m.timer.pane.drawn || m.reply.Interests != nil {
		m.reply.Redraw, m.timer.lines = true, lines
		m.timer.band.asked, m.timer.pane.asked = true, true
	}
}

// setTimer keeps the timer running while something on screen moves with the clock,
// and otherwise only up to the next deadline.
func (m *Mod) setTimer(status plan.Status, now time.Time) {
	due, _ := m.tracker.Deadline()
	consider := func(at time.Time) {
		if at.After(m.clock.now) && (due.IsZero() || at.Before(due)) {
			due = at
		}
	}
	consider(m.graceUntil)
	if m.isMoving(status) {
		consider(now.Add(tickEvery))
	}
	if due.IsZero() && m.timer.due.IsZero() || !due.IsZero() && !m.timer.due.IsZero() && !due.Before(m.timer.due) {
		return
	}
	m.timer.due, m.reply.WakeMs = due, new(int64(-1))
	if !due.IsZero() {
		*m.reply.WakeMs = max(0, due.Sub(now).Milliseconds()) + 1
	}
}

func (m *Mod) isMoving(status plan.Status) bool {
	counting := status.Activity == plan.Busy &&
		slices.ContainsFunc(status.Plans, func(p plan.Plan) bool { return p.State != plan.Done })
	return m.timer.band.drawn && m.timer.lines != "" && counting ||
		m.timer.pane.drawn && (counting || len(status.Jobs) > 0)
}
