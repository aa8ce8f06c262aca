package store

import (
	"fmt"
	"slices"
	"strings"
)

// Block makes a task wait for blocker. It refuses a cycle, and names the tasks in it.
func (tx *Tx) Block(id, blocker ID) (Task, error) {
	task, err := tx.Get(id)
	if err != nil || slices.Contains(task.BlockedBy, blocker) {
		return task, err
	}
	other, err := tx.Get(blocker)
	if err != nil {
		return Task{}, err
	}
	if err := tx.checkAcyclic(task, other); err != nil {
		return Task{}, err
	}
	if err := tx.depend(id, blocker); err != nil {
		return Task{}, err
	}
	return tx.blockersChanged(task, Held, "by "+other.String())
}

// Unblock stops a task from waiting for blocker.
func (tx *Tx) Unblock(id, blocker ID) (Task, error) {
	task, err := tx.Get(id)
	if err != nil {
		return Task{}, err
	}
	if !slices.Contains(task.BlockedBy, blocker) {
		return Task{}, refuse(ErrNotFound, "%v does not wait for #%d", task, blocker)
	}
	other, err := tx.Get(blocker)
	if err != nil {
		return Task{}, err
	}
	if err := tx.exec(`DELETE FROM dependencies WHERE task = ? AND blocker = ?`, id, blocker); err != nil {
		return Task{}, err
	}
	return tx.blockersChanged(task, Unblocked, "from "+other.String())
}

func (tx *Tx) depend(id, blocker ID) error {
	return tx.exec(`INSERT INTO dependencies VALUES (?, ?) ON CONFLICT DO NOTHING`, id, blocker)
}

func (tx *Tx) blockersChanged(task Task, action Action, detail string) (Task, error) {
	if tx.actor.Origin.deliberate() {
		task.edited |= blockersField
	}
	if err := tx.touch(task, action, detail); err != nil {
		return Task{}, err
	}
	return tx.Get(task.ID)
}

// touch reports something that happened to a task without changing its fields.
func (tx *Tx) touch(task Task, action Action, detail string) error {
	task.UpdatedAt = latest(task.UpdatedAt, tx.now)
	if err := tx.saveTask(task); err != nil {
		return err
	}
	return tx.record(task, action, detail)
}

// checkReady refuses a task that waits for others, and names them.
func (tx *Tx) checkReady(task Task) error {
	var waiting []ID
	for _, id := range task.BlockedBy {
		blocker, err := tx.Get(id)
		if err != nil {
			return err
		}
		if blocker.Status != Done {
			waiting = append(waiting, id)
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	names, err := tx.names(waiting, ", ")
	if err != nil {
		return err
	}
	return refuse(ErrConflict, "%v is blocked by %s", task, names)
}

// checkAcyclic refuses a blocker that waits for the task, however indirectly.
func (tx *Tx) checkAcyclic(task, blocker Task) error {
	waiter := map[ID]ID{blocker.ID: task.ID} // who waits for each task met so far
	for queue := []ID{blocker.ID}; len(queue) > 0 && waiter[task.ID] == 0; queue = queue[1:] {
		next, err := collect(tx, itself[ID], `SELECT blocker FROM dependencies WHERE task = ?`, queue[0])
		if err != nil {
			return err
		}
		for _, id := range next {
			if waiter[id] == 0 {
				waiter[id], queue = queue[0], append(queue, id)
			}
		}
	}
	if waiter[task.ID] == 0 {
		return nil
	}
	cycle := []ID{task.ID}
	for id := waiter[task.ID]; id != task.ID; id = waiter[id] {
		cycle = append(cycle, id)
	}
	cycle = append(cycle, task.ID)
	slices.Reverse(cycle)
	names, err := tx.names(cycle, " waits for ")
	if err != nil {
		return err
	}
	return refuse(ErrConflict, "that would make a cycle: %s", names)
}

// maxNamed is how many tasks a refusal names before it counts the rest.
const maxNamed = 20

func (tx *Tx) names(ids []ID, separator string) (string, error) {
	var names []string
	for _, id := range ids[:min(len(ids), maxNamed)] {
		task, err := tx.Get(id)
		if err != nil {
			return "", err
		}
		names = append(names, task.String())
	}
	if len(ids) > maxNamed {
		names = append(names, fmt.Sprint(len(ids)-maxNamed, " more"))
	}
	return strings.Join(names, separator), nil
}
