package watch

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

type tab int

const (
	sessionsTab tab = iota
	tasksTab
)

// A model is the whole screen. It reads and writes the board as it handles a
// message, which takes milliseconds and keeps keys in the order typed.
type model struct {
	Options

	ctx   context.Context //nolint:containedctx // bubbletea's methods take none
	store *store.Store

	width, height int
	now           time.Time
	ticks         int // tells the latest timer from those that it replaced

	project   string
	noProject error // why there is none, though one was asked for
	tab       tab
	sessions  sessionList
	tasks     taskList

	page     page      // covers the tab, if set
	question *question // takes the keys, if set
	note     view.Span // how the last thing went
	indexing progress
}

// A page is text that covers the tab and scrolls.
type page struct {
	lines func() []string
	top   int
	help  bool // no task is in sight, so no key changes one
}

func newModel(ctx context.Context, board *store.Store, options Options) *model {
	return &model{Options: options, ctx: ctx, store: board}
}

func (m *model) Init() tea.Cmd { return m.load() }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case changed:
		return m, m.load()
	case tick:
		if msg.seq == m.ticks {
			m.now = time.Now()
			m.sessions.show(store.Advance(m.sessions.all, m.now))
			return m, m.nextTick()
		}
	case progress:
		m.indexing = msg
	case problem:
		m.fail(msg.error)
	case tea.KeyPressMsg:
		return m, m.press(msg)
	case tea.PasteMsg:
		if m.question != nil {
			return m, m.question.edit(msg)
		}
	}
	return m, nil
}

// load reads what the screen shows from the board.
func (m *model) load() tea.Cmd {
	m.now = time.Now()
	m.fail(m.store.Read(m.ctx, func(tx *store.Tx) error {
		if m.project, m.noProject = m.Project(tx); m.noProject != nil {
			return nil //nolint:nilerr // shown in place of the lists
		}
		sessions, err := tx.Live(store.SessionFilter{Project: m.project, Limit: maxSessions}, m.now)
		if m.sessions.show(sessions); err != nil || m.tab != tasksTab {
			return err
		}
		return m.tasks.load(tx, store.Filter{Project: m.project, Board: m.Board})
	}))
	return m.nextTick()
}

// nextTick wakes each second while a clock on the screen runs, and else each minute.
func (m *model) nextTick() tea.Cmd {
	m.ticks++
	next, wait := tick{m.ticks}, time.Minute
	if m.tab == sessionsTab && slices.ContainsFunc(m.sessions.all, moves) {
		wait = time.Second
	}
	return tea.Tick(wait, func(time.Time) tea.Msg { return next })
}

func moves(s store.LiveSession) bool {
	passing := func(p plan.Plan) bool { return p.State == plan.Done || p.Revision != plan.Revision{} }
	return s.State == store.Working || len(s.Status.Jobs) > 0 || slices.ContainsFunc(s.Status.Plans, passing)
}

func (m *model) fail(err error) {
	if err != nil {
		m.note = view.Span{Text: plan.Clean(err.Error()), Tone: view.Failure}
	}
}

// move returns an index moved by some rows, within a list's length.
func move(index, by, length int) int { return max(0, min(index+by, length-1)) }
