package watch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
	"github.com/headway/headway/cmd/internal/view"
)

// maxInGroup is how many tasks of each status are listed. Search finds the others.
const maxInGroup = 100

type taskList struct {
	all      []store.Task // by status, the latest changed first
	counts   map[store.Status]int
	atLeast  bool
	search   string
	selected store.Detail // its ID is 0 if there is no task
}

func (l *taskList) index() int {
	return slices.IndexFunc(l.all, func(t store.Task) bool { return t.ID == l.selected.ID })
}

// load keeps the same task selected, or if that has gone, the one in its place.
func (l *taskList) load(tx *store.Tx, filter store.Filter) (err error) {
	place := l.index()
	l.all = nil
	filter.Search, filter.Recent, filter.Limit = l.search, true, maxInGroup
	for _, status := range store.Statuses() {
		filter.Statuses = []store.Status{status}
		group, err := tx.List(filter)
		if err != nil {
			return err
		}
		l.all, l.counts, l.atLeast = append(l.all, group.Tasks...), group.Counts, group.AtLeast
	}
	if kept := l.index(); kept >= 0 {
		place = kept
	}
	return l.choose(tx, place)
}

func (l *taskList) choose(tx *store.Tx, index int) (err error) {
	if l.selected = (store.Detail{}); len(l.all) > 0 {
		l.selected, err = tx.Detail(l.all[move(index, 0, len(l.all))].ID)
	}
	return err
}

func look(status store.Status) (name string, mark view.Span) {
	switch status {
	case store.InProgress:
		return "In Progress", view.Span{Text: "◐ ", Tone: view.Accent}
	case store.Blocked:
		return "Blocked", view.Span{Text: "⊘ ", Tone: view.Warning}
	case store.Done:
		return "Done", view.Span{Text: "✓ ", Tone: view.Success}
	default:
		return "Open", view.Span{Text: "☐ "}
	}
}

func (m *model) tasksBody(height int) []string {
	l := &m.tasks
	if len(l.all) == 0 && l.search != "" {
		return m.paragraph("No task matches. Press esc to see them all.")
	} else if len(l.all) == 0 {
		return m.paragraph("No tasks yet. Claude's plans appear here by themselves. Press a to add one of your own.")
	}
	var rows []view.Row
	selected := 0
	for i, task := range l.all {
		name, mark := look(task.Status)
		if i == 0 || l.all[i-1].Status != task.Status {
			if i > 0 {
				rows = append(rows, row())
			}
			rows = append(rows, row(view.Span{Text: name, Bold: true}, muted(l.count(task.Status))))
		}
		isSelected, marks := task.ID == l.selected.ID, text.Marks(task)
		if isSelected {
			selected = len(rows)
		}
		if m.project == "" && task.Project != "" {
			marks = strings.TrimPrefix(marks+" · "+text.Project(task.Project), " · ")
		}
		head := row(pointer(isSelected), mark, muted(fmt.Sprintf("#%d ", task.ID)))
		// A long title gives way to its marks, but keeps half of the row.
		room := max(m.width/2, m.width-view.Cells(head.Plain()+"  "+marks))
		title := view.Span{Text: runewidth.Truncate(task.Title, room, "…"), Bold: isSelected}
		rows = append(rows, row(append(head.Spans, title, muted(strings.TrimRight("  "+marks, " ")))...))
	}
	return m.draw(window(rows, selected, height))
}

func (l *taskList) count(status store.Status) string {
	switch count := l.counts[status]; {
	case l.atLeast:
		return " · many match; add a word to narrow the search"
	case count > maxInGroup:
		return fmt.Sprintf(" (the latest %d of %d)", maxInGroup, count)
	default:
		return fmt.Sprintf(" (%d)", count)
	}
}

func (m *model) taskPage() []string {
	if m.tasks.selected.ID == 0 {
		return nil
	}
	return m.wrap(text.Detail(m.tasks.selected))
}
