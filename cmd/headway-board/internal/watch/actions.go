package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize/english"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/view"
)

// An action is what a key does on the tasks tab.
type action struct {
	key, help string
	anyTime   bool   // it needs no task to be selected
	ask       string // what to ask for first, if anything; one that ends in ? takes y or n
	offer     string // the answer to start from
	do        deed
	show      func(answer string) // in place of do, for one that changes only the screen
}

// A deed carries an action out, and says what it did.
type deed func(tx *store.Tx, answer string) (string, error)

// actions returns what the keys would do to the task that is selected now. A
// question stays about that task, whatever happens to the list meanwhile.
func (m *model) actions() []action {
	t := m.tasks.selected.Task
	update := func(patch func(answer string) store.Patch) deed {
		return m.deed("Updated", func(tx *store.Tx, answer string) (store.Task, error) { return tx.Update(t.ID, patch(answer)) })
	}
	plain := func(verb string, operate func(*store.Tx, store.ID) (store.Task, error)) deed {
		return m.deed(verb, func(tx *store.Tx, _ string) (store.Task, error) { return operate(tx, t.ID) })
	}
	withID := func(verb string, operate func(tx *store.Tx, id, other store.ID) (store.Task, error)) deed {
		return m.deed(verb, func(tx *store.Tx, answer string) (store.Task, error) {
			other, err := store.ParseID(answer)
			if err != nil {
				return store.Task{}, err
			}
			return operate(tx, t.ID, other)
		})
	}
	withText := func(verb string, operate func(*store.Tx, store.ID, string) (store.Task, error)) deed {
		return m.deed(verb, func(tx *store.Tx, answer string) (store.Task, error) { return operate(tx, t.ID, answer) })
	}
	add := func(draft store.Draft) deed {
		return m.deed("Added", func(tx *store.Tx, title string) (store.Task, error) {
			draft.Title, m.tasks.search = title, ""
			return tx.Add(draft)
		})
	}
	priorities := store.Priorities()
	raised := priorities[(slices.Index(priorities, t.Priority)+len(priorities)-1)%len(priorities)]
	return []action{
		{key: "a", help: "add a task", anyTime: true, ask: "New task", do: add(store.Draft{Project: cmp.Or(m.project, m.Here), Board: m.Board})},
		{key: "A", help: "add a subtask", ask: fmt.Sprintf("New subtask of #%d", t.ID), do: add(store.Draft{ParentID: t.ID})},
		{key: "s", help: "start", do: plain("Started", (*store.Tx).Start)},
		{key: "x", help: "complete", do: plain("Completed", (*store.Tx).Complete)},
		{key: "o", help: "reopen", do: update(func(string) store.Patch { return store.Patch{Status: new(store.Ready)} })},
		{key: "c", help: "claim", ask: "Claim as", offer: m.Name, do: withText("Claimed", (*store.Tx).Claim)},
		{key: "r", help: "release a claim", do: update(func(string) store.Patch { return store.Patch{Owner: new("")} })},
		{key: "m", help: "comment", ask: "Comment", do: withText("Commented on", (*store.Tx).Comment)},
		{key: "e", help: "edit the title", ask: "Title", offer: t.Title, do: update(func(s string) store.Patch { return store.Patch{Title: &s} })},
		{key: "n", help: "add a line to the notes", ask: "Note", do: withText("Updated", addNote)},
		{
			key: "t", help: "edit the tags", ask: "Tags, with commas between", offer: strings.Join(t.Tags, ", "),
			do: update(func(s string) store.Patch { return store.Patch{Tags: new(store.SplitList(s))} }),
		},
		{key: "p", help: "change the priority", do: update(func(string) store.Patch { return store.Patch{Priority: &raised} })},
		{key: "b", help: "block: wait for another task", ask: "Wait for task", do: withID("Blocked", (*store.Tx).Block)},
		{key: "u", help: "unblock", ask: "Stop waiting for task", offer: onlyBlocker(t), do: withID("Unblocked", (*store.Tx).Unblock)},
		{key: "d", help: "delete, with its subtasks", ask: deleteQuestion(t), do: plain("Deleted", (*store.Tx).Delete)},
		{key: "C", help: "clear the finished tasks", anyTime: true, ask: m.clearQuestion(), do: m.clearFinished},
		{key: "/", help: "search", anyTime: true, ask: "Search", offer: m.tasks.search, show: m.search},
	}
}

// deed reports an operation with a verb, and selects its task.
func (m *model) deed(verb string, operate func(tx *store.Tx, answer string) (store.Task, error)) deed {
	return func(tx *store.Tx, answer string) (string, error) {
		task, err := operate(tx, answer)
		if err == nil {
			m.tasks.selected.ID = task.ID
		}
		return fmt.Sprint(verb, " ", task), err
	}
}

func addNote(tx *store.Tx, id store.ID, line string) (store.Task, error) {
	task, err := tx.Get(id)
	if err != nil {
		return task, err
	}
	return tx.Update(id, store.Patch{Notes: new(strings.TrimSpace(task.Notes + "\n" + line))})
}

func onlyBlocker(t store.Task) string {
	if len(t.BlockedBy) != 1 {
		return ""
	}
	return fmt.Sprint(t.BlockedBy[0])
}

func deleteQuestion(t store.Task) string {
	if t.Subtasks > 0 {
		return fmt.Sprintf("Delete #%d and its %s?", t.ID, english.Plural(t.Subtasks, "subtask", ""))
	}
	return fmt.Sprintf("Delete #%d?", t.ID)
}

func (m *model) clearQuestion() string {
	if m.project == "" && m.Board == "" {
		return "Delete the finished tasks of every project?"
	}
	return "Delete all the finished tasks of " + m.scope() + "?"
}

func (m *model) clearFinished(tx *store.Tx, _ string) (string, error) {
	cleared, err := tx.ClearFinished(m.project, m.Board)
	return "Cleared " + english.Plural(cleared, "finished task", ""), err
}

func (m *model) search(words string) { m.tasks.search = strings.TrimSpace(words) }

// A question is an action that waits for the person's answer.
type question struct {
	action

	input textinput.Model
}

func (q *question) isYesOrNo() bool { return strings.HasSuffix(q.ask, "?") }

func (q *question) edit(msg tea.Msg) (cmd tea.Cmd) {
	q.input, cmd = q.input.Update(msg)
	return cmd
}

func (m *model) act(key string) tea.Cmd {
	actions := m.actions()
	i := slices.IndexFunc(actions, func(a action) bool { return a.key == key })
	switch {
	case key == "esc":
		m.tasks.search = ""
		return m.load()
	case i < 0, m.noProject != nil, !actions[i].anyTime && m.tasks.selected.ID == 0:
		return nil
	case actions[i].ask == "":
		return m.carryOut(actions[i], "")
	}
	m.question = &question{action: actions[i], input: textinput.New()}
	input := &m.question.input
	input.Prompt = actions[i].ask + ": "
	input.KeyMap.Paste.SetEnabled(false) // the terminal pastes; this would run a clipboard program
	input.SetVirtualCursor(false)
	input.SetValue(actions[i].offer)
	return input.Focus()
}

func (m *model) answer(key tea.KeyPressMsg) tea.Cmd {
	q, name := m.question, key.String()
	switch {
	case q.isYesOrNo() && name == "y", !q.isYesOrNo() && name == "enter":
		m.question = nil
		return m.carryOut(q.action, q.input.Value())
	case q.isYesOrNo(), name == "esc":
		m.question = nil
		return nil
	}
	return q.edit(key)
}

func (m *model) carryOut(a action, answer string) tea.Cmd {
	if a.show != nil {
		a.show(answer)
		return m.load()
	}
	m.fail(m.store.Write(m.ctx, store.Actor{Origin: store.ByPerson, Name: m.Name}, func(tx *store.Tx) error {
		did, err := a.do(tx, answer)
		m.note = view.Span{Text: did, Tone: view.Success}
		return err
	}))
	return m.load()
}
