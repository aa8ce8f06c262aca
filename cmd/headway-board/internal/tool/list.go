package tool

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
)

const (
	// maxBacklog is how many open tasks may still be taken for one session's plan.
	maxBacklog = 30
	// maxListed is how long a list grows before its oldest tasks are left out.
	maxListed = 200
)

// A list is the part of a board that a session is working through: the tasks
// that it has changed, and the board's open ones if they are few. A task stays
// on it once finished, so that progress shows, until the next list begins.
type list struct {
	board   string
	tasks   []store.Branch // each before its subtasks
	partial bool           // the board has too many open tasks to take them all
}

// follow brings the list of the call's board up to date.
func (c *call) follow() error {
	project, board := c.scope()
	ids, err := c.tx.Meant(project, board, maxBacklog+1)
	if err != nil {
		return err
	}
	c.list = list{board: board, partial: len(ids) > maxBacklog}
	if c.list.partial {
		ids = nil
	}
	before, known := c.lists[board]
	if !known { // the session may have been resumed
		handled, err := c.tx.Handled(c.session, board, maxListed)
		if err != nil {
			return err
		}
		ids = append(ids, handled...)
	}
	for _, task := range before.tasks {
		ids = append(ids, task.ID)
	}
	for _, task := range c.changed {
		ids = append(ids, task.ID)
	}
	tasks, err := c.onBoard(ids, board)
	if err != nil {
		return err
	}
	if before.finished() && slices.ContainsFunc(tasks, func(task store.Task) bool { return task.Status != store.Done && !before.has(task.ID) }) {
		tasks = slices.DeleteFunc(tasks, func(task store.Task) bool { return task.Status == store.Done && before.has(task.ID) })
	}
	c.list.tasks = tree(tasks[max(0, len(tasks)-maxListed):])
	return nil
}

// onBoard returns those of some tasks that are still on a board, oldest first.
// It leaves out what inference has finished, which the line would take a step's time from.
func (c *call) onBoard(ids []store.ID, board string) ([]store.Task, error) {
	slices.Sort(ids)
	var tasks []store.Task
	for _, id := range slices.Compact(ids) {
		task, err := c.tx.Get(id)
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		var guessed bool
		if task.Status == store.Done {
			if guessed, err = c.tx.InferredDone(id); err != nil {
				return nil, err
			}
		}
		if task.Board == board && !guessed {
			tasks = append(tasks, task)
		}
	}
	return tasks, nil
}

// tree puts each task after its parent, if that is among them.
func tree(tasks []store.Task) []store.Branch {
	children := map[store.ID][]store.Task{}
	for _, task := range tasks {
		parent := task.ParentID
		if !slices.ContainsFunc(tasks, func(other store.Task) bool { return other.ID == parent }) {
			parent = 0
		}
		children[parent] = append(children[parent], task)
	}
	var branches []store.Branch
	var walk func(parent store.ID, depth int)
	walk = func(parent store.ID, depth int) {
		for _, task := range children[parent] {
			branches = append(branches, store.Branch{Task: task, Depth: depth})
			walk(task.ID, depth+1)
		}
	}
	walk(0, 0)
	return branches
}

func (l list) has(id store.ID) bool {
	return slices.ContainsFunc(l.tasks, func(task store.Branch) bool { return task.ID == id })
}

func (l list) done() (count int) {
	for _, task := range l.tasks {
		if task.Status == store.Done {
			count++
		}
	}
	return count
}

func (l list) finished() bool { return l.done() == len(l.tasks) }

// String is read by the model, and by the decoder in plan/claude.
func (l list) String() string {
	heading := "Tasks"
	if l.board != store.DefaultBoard {
		heading += " on " + l.board
	}
	lines := []string{fmt.Sprintf("%s: %d of %d done", heading, l.done(), len(l.tasks))}
	for i, task := range l.tasks {
		lines = append(lines, row(i+1, task))
	}
	if l.partial {
		lines = append(lines, "These are only the tasks that this session has changed.")
	}
	return strings.Join(lines, "\n")
}

func row(position int, task store.Branch) string {
	task.Board = store.DefaultBoard // the heading names it
	if task.Depth > 0 {
		task.ParentID = 0 // and the indent shows that
	}
	line := fmt.Sprintf("%s%d. %s (id:%d)\t%s\t%s", strings.Repeat("  ", task.Depth), position, task.Title, task.ID, task.Status, text.Marks(task.Task))
	return strings.TrimSuffix(line, "\t")
}
