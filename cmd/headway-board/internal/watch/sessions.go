package watch

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

type sessionList struct {
	all      []store.LiveSession
	selected int
	chosen   string // the id of the one that the person moved to; until then the first is selected
}

func (l *sessionList) show(sessions []store.LiveSession) {
	l.all = sessions
	l.selected = max(0, slices.IndexFunc(sessions, func(s store.LiveSession) bool { return s.ID == l.chosen }))
}

func (l *sessionList) move(by int) {
	if len(l.all) > 0 {
		l.selected = move(l.selected, by, len(l.all))
		l.chosen = l.all[l.selected].ID
	}
}

// age says how long ago a session was active, unless it is at work.
func age(s store.LiveSession, now time.Time) string {
	if s.State == store.Working || now.Sub(s.ActiveAt) < time.Minute {
		return "now"
	}
	return humanize.RelTime(s.ActiveAt, now, "ago", "")
}

const (
	roomyFrom  = 100 // columns at which a row has room for its age too
	wordedFrom = 70  // and for its state as a word
	ageCells   = 15
)

func (m *model) sessionRows() []view.Row {
	nameCells := 0
	for _, s := range m.sessions.all {
		nameCells = max(nameCells, min(view.Cells(text.Project(s.Project)), m.width/5))
	}
	rows := make([]view.Row, len(m.sessions.all))
	for i, s := range m.sessions.all {
		mark, word, tone := text.State(s.State)
		if m.width >= wordedFrom {
			mark = fmt.Sprintf("%s %-10s", mark, word)
		}
		name := runewidth.FillRight(runewidth.Truncate(text.Project(s.Project), nameCells, "…"), nameCells)
		head := row(pointer(i == m.sessions.selected), view.Span{Text: mark + " ", Tone: tone, Bold: s.State == store.NeedsYou},
			view.Span{Text: name + "  ", Bold: i == m.sessions.selected})
		if m.width >= roomyFrom {
			head.Spans = append(head.Spans, muted(fmt.Sprintf("%-*s", ageCells, age(s, m.now))))
		}
		line := text.Line(s, view.Options{Width: max(1, m.width-view.Cells(head.Plain()))})
		rows[i] = row(slices.Concat(head.Spans, line.Spans)...)
	}
	return rows
}

// sessionsBody is the list, with the selected session's pane below it.
func (m *model) sessionsBody(height int) []string {
	if len(m.sessions.all) == 0 {
		return m.paragraph("No sessions yet. Start Claude Code in any project and it appears here, with its plan.")
	}
	pane := m.pane(false)
	// The pane has the same room for every session, so that the list holds still.
	listed := min(len(m.sessions.all), max(height*2/5, min(height, 3)))
	return slices.Concat(m.draw(window(m.sessionRows(), m.sessions.selected, listed)), []string{""}, pane)
}

func (m *model) pane(everyStep bool) []string {
	if len(m.sessions.all) == 0 {
		return nil
	}
	s := m.sessions.all[m.sessions.selected]
	heading := fmt.Sprintf("%s · %s · %d of %d", cmp.Or(s.Title, text.Session(s.ID)), plan.Clean(s.Project),
		m.sessions.selected+1, len(m.sessions.all))
	return append([]string{m.rule(heading)}, m.draw(view.Pane(s.Status, view.PaneOptions{
		Options: view.Options{Width: m.width}, Full: true, All: everyStep,
		Zone: time.Local, //nolint:gosmopolitan // the person's own clock
	}))...)
}

// Table returns every session as plain text, for a pipe.
func Table(tx *store.Tx, project string, now time.Time) (string, error) {
	sessions, err := tx.Live(store.SessionFilter{Project: project}, now)
	rows := [][]string{{"STATE", "SESSION", "PROJECT", "ACTIVE", "LINE"}}
	for _, s := range sessions {
		_, word, _ := text.State(s.State)
		rows = append(rows, []string{word, text.Session(s.ID), text.Project(s.Project), age(s, now), text.Line(s, view.Options{}).Plain()})
	}
	return text.Table(rows), err
}
