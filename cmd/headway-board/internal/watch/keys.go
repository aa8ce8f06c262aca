package watch

import (
	"fmt"
	"math"

	tea "charm.land/bubbletea/v2"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/view"
)

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	if name == "ctrl+c" {
		return tea.Quit
	}
	m.note = view.Span{}
	if m.question != nil {
		return m.answer(key)
	}
	const far = math.MaxInt32
	if by, ok := map[string]int{
		"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -m.height / 2, "pgdown": m.height / 2,
		"home": -far, "g": -far, "end": far, "G": far,
	}[name]; ok {
		m.move(by)
		return nil
	}
	switch {
	case m.page.lines != nil && (name == "esc" || name == "enter"), m.page.help && name == "?":
		m.page = page{}
	case name == "q":
		return tea.Quit
	case name == "?":
		m.page = page{lines: m.help, help: true}
	case name == "tab", name == "shift+tab":
		m.tab, m.page = tasksTab-m.tab, page{}
		return m.load()
	case name == "enter" && m.tab == sessionsTab:
		m.sessions.move(0) // it stays on the page, whichever comes first meanwhile
		m.page = page{lines: func() []string { return m.pane(true) }}
	case name == "enter":
		m.page = page{lines: m.taskPage}
	case m.tab == tasksTab && !m.page.help:
		return m.act(name)
	}
	return nil
}

func (m *model) move(by int) {
	switch {
	case m.page.lines != nil:
		m.page.top = move(m.page.top, by, len(m.page.lines())-m.bodyHeight()+1)
	case m.tab == sessionsTab:
		m.sessions.move(by)
	default:
		m.fail(m.store.Read(m.ctx, func(tx *store.Tx) error { return m.tasks.choose(tx, m.tasks.index()+by) }))
	}
}

func (m *model) help() []string {
	entry := func(key, what string) view.Row {
		return row(view.Span{Text: fmt.Sprintf("  %-12s", key), Tone: view.Accent}, view.Span{Text: what})
	}
	rows := []view.Row{
		row(view.Span{Text: "Everywhere", Bold: true}),
		entry("↑ ↓ k j", "move; also pgup, pgdown, g and G"),
		entry("enter", "show every step, or all about the task"),
		entry("tab", "switch between sessions and tasks"),
		entry("esc", "go back"),
		entry("q", "quit"),
		row(),
		row(view.Span{Text: "Tasks", Bold: true}),
	}
	for _, action := range m.actions() {
		rows = append(rows, entry(action.key, action.help))
	}
	return m.draw(rows)
}

// hints are the keys that matter most now.
func (m *model) hints() string {
	switch {
	case m.page.lines != nil:
		return "? help · q quit · esc back · ↑↓ scroll"
	case m.tab == sessionsTab:
		return "? help · q quit · tab tasks · ↑↓ select · enter every step"
	default:
		return "? help · q quit · tab sessions · a add · s start · x complete · / search · enter details"
	}
}
