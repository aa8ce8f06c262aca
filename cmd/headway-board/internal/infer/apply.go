package infer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/plan"
)

// An application carries an answer out, in one transaction.
type application struct {
	tx      *store.Tx
	project string
	known   []store.Task // as the model was shown them
	outcome *Outcome
}

func (a *application) apply(found answer) error {
	var err error
	for _, u := range found.Updates {
		err = errors.Join(err, a.update(u))
	}
	for _, task := range found.NewTasks {
		err = errors.Join(err, a.add(task))
	}
	if errors.Is(err, store.ErrInvalid) { // such as a title of nothing but spaces
		return fmt.Errorf("%w: %w", ErrAnswer, err)
	}
	return err
}

// update makes as much of a change as the task allows: the board may have moved
// on while the model thought.
func (a *application) update(u update) error {
	task, err := a.tx.Get(u.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	patch := store.Patch{Tags: new(withTags(task.Tags, u.AddTags))}
	if i := indexOf(a.known, u.ID); u.Status != "" && (i < 0 || a.known[i].Status == task.Status) {
		patch.Status = &u.Status
	}
	if task, err = a.tx.Update(u.ID, patch); errors.Is(err, store.ErrConflict) { // it waits for another
		patch.Status = nil
		task, err = a.tx.Update(u.ID, patch)
	}
	if err == nil && strings.TrimSpace(u.Note) != "" {
		task, err = a.tx.Comment(u.ID, u.Note)
	}
	if err != nil {
		return err
	}
	if i := indexOf(a.outcome.Added, u.ID); i >= 0 {
		a.outcome.Added[i] = task
		return nil
	}
	a.outcome.Linked = append(slices.DeleteFunc(a.outcome.Linked, func(t store.Task) bool { return t.ID == u.ID }), task)
	return a.tx.Link(u.ID, store.Advanced)
}

// withTags adds as many tags as a task has room for.
func withTags(tags, more []string) []string {
	for _, tag := range more {
		if len(tags) < store.MaxTags && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// add adds a task and its subtasks, or updates the task that it repeats.
func (a *application) add(task newTask) error {
	if task.ParentID == 0 {
		task.Project = a.project
	}
	id, err := a.original(task.Draft)
	switch {
	case errors.Is(err, store.ErrNotFound): // its parent has been deleted
		return nil
	case err != nil:
	case id != 0:
		err = a.update(update{ID: id, Status: task.Status, AddTags: task.Tags})
	default:
		var added store.Task
		added, err = a.tx.Add(task.Draft)
		id, a.outcome.Added = added.ID, append(a.outcome.Added, added)
	}
	for _, subtask := range task.Subtasks {
		if subtask.ParentID = id; err == nil {
			err = a.add(subtask)
		}
	}
	return err
}

// original returns the task beside a draft that has its title, or 0. The model
// is not shown finished subtasks, and may well name one again.
func (a *application) original(draft store.Draft) (store.ID, error) {
	siblings := slices.DeleteFunc(slices.Concat(a.known, a.outcome.Added), func(task store.Task) bool { return task.Project != draft.Project })
	if draft.ParentID != 0 {
		parent, err := a.tx.Detail(draft.ParentID)
		if err != nil {
			return 0, err
		}
		siblings = parent.Children
	}
	for _, task := range siblings {
		if strings.EqualFold(task.Title, plan.Clean(draft.Title)) {
			return task.ID, nil
		}
	}
	return 0, nil
}
