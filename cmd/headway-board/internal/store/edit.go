package store

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"time"
)

// A Draft is a task to add. Only its title is needed.
type Draft struct {
	Title     string   `json:"title"`
	Status    Status   `json:"status,omitempty"`   // Ready by default
	Priority  Priority `json:"priority,omitempty"` // Medium by default
	Notes     string   `json:"notes,omitempty"`
	Tags      []string `json:"tags,omitempty"`
	ParentID  ID       `json:"parentId,omitempty"`
	Project   string   `json:"project,omitempty"` // the parent's by default
	Board     string   `json:"board,omitempty"`   // the parent's by default, else DefaultBoard
	Owner     string   `json:"owner,omitempty"`
	BlockedBy []ID     `json:"blockedBy,omitempty"`
}

// Add adds a task, or a subtask.
func (tx *Tx) Add(draft Draft) (Task, error) {
	task := draft.task(tx.actor.Origin, rand.Text())
	if draft.ParentID != 0 {
		parent, err := tx.Get(draft.ParentID)
		if err != nil {
			return Task{}, err
		}
		task.Project, task.Board = cmp.Or(task.Project, parent.Project), cmp.Or(task.Board, parent.Board)
	}
	for _, blocker := range draft.BlockedBy {
		if _, err := tx.Get(blocker); err != nil {
			return Task{}, err
		}
	}
	if tx.actor.Origin.deliberate() {
		// The status is left out, so that inference can tell when the work is done.
		task.edited = task.differences(Draft{}.task("", "")) &^ statusField
	}
	id, err := tx.create(task)
	if err != nil {
		return Task{}, err
	}
	for _, blocker := range draft.BlockedBy {
		if err := tx.depend(id, blocker); err != nil {
			return Task{}, err
		}
	}
	return tx.Get(id)
}

func (d Draft) task(origin Origin, uid string) Task {
	return Task{
		Title: d.Title, Priority: cmp.Or(d.Priority, Medium), Notes: d.Notes, Tags: d.Tags, ParentID: d.ParentID,
		Project: d.Project, Board: d.Board, Owner: d.Owner, Origin: origin, uid: uid, state: cmp.Or(d.Status, Ready),
	}
}

// create stores a task as made now by the actor.
func (tx *Tx) create(task Task) (ID, error) {
	task.CreatedAt, task.UpdatedAt = tx.now, tx.now
	if task.state == Done {
		task.CompletedAt = tx.now
	}
	if err := tx.insertTask(&task); err != nil {
		return 0, err
	}
	return task.ID, tx.record(task, Added, "")
}

// insertTask stores a task under its ID, or under the next one if that is 0.
func (tx *Tx) insertTask(t *Task) error {
	if err := t.tidy(); err != nil {
		return err
	}
	id, err := tx.insert(`INSERT INTO tasks (id, uid, board, project, parent, title, notes, tags, priority, owner,
		origin, edited, state, created_at, updated_at, completed_at)
		VALUES (nullif(?, 0), ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		t.ID, t.uid, t.Board, t.Project, t.ParentID, t.Title, t.Notes, asJSON(&t.Tags), t.Priority, t.Owner,
		t.Origin, t.edited, t.state, t.CreatedAt, t.UpdatedAt, t.CompletedAt)
	if err != nil {
		return err
	}
	t.ID = ID(id)
	return tx.indexText(*t, nil)
}

func (tx *Tx) saveTask(t Task) error {
	return tx.exec(`UPDATE tasks SET board = ?, project = ?, parent = nullif(?, 0), title = ?, notes = ?, tags = ?,
		priority = ?, owner = ?, edited = ?, state = ?, updated_at = ?, completed_at = ? WHERE id = ?`,
		t.Board, t.Project, t.ParentID, t.Title, t.Notes, asJSON(&t.Tags),
		t.Priority, t.Owner, t.edited, t.state, t.UpdatedAt, t.CompletedAt, t.ID)
}

// A Patch changes the fields that are not nil. Tags replaces the tags; an empty
// Owner lets the task go, and a ParentID of 0 moves it to the top level.
type Patch struct {
	Title    *string   `json:"title,omitempty"`
	Status   *Status   `json:"status,omitempty"`
	Priority *Priority `json:"priority,omitempty"`
	Notes    *string   `json:"notes,omitempty"`
	Tags     *[]string `json:"tags,omitempty"`
	ParentID *ID       `json:"parentId,omitempty"`
	Project  *string   `json:"project,omitempty"`
	Board    *string   `json:"board,omitempty"`
	Owner    *string   `json:"owner,omitempty"`
}

// applied returns the task with the patch's fields, but for the kept ones.
func (p Patch) applied(t Task, kept field) Task {
	assign(&t.Title, p.Title, kept&titleField)
	assign(&t.state, p.Status, kept&statusField)
	assign(&t.Priority, p.Priority, kept&priorityField)
	assign(&t.Notes, p.Notes, kept&notesField)
	assign(&t.Tags, p.Tags, kept&tagsField)
	assign(&t.ParentID, p.ParentID, kept&parentField)
	assign(&t.Project, p.Project, kept&projectField)
	assign(&t.Board, p.Board, kept&boardField)
	assign(&t.Owner, p.Owner, kept&ownerField)
	return t
}

func assign[T any](target, value *T, kept field) {
	if value != nil && kept == 0 {
		*target = *value
	}
}

func (t Task) differences(other Task) field {
	var fields field
	for bit, same := range [...]bool{ // in the order of the fields' bits
		t.Title == other.Title, t.state == other.state, t.Priority == other.Priority, t.Notes == other.Notes,
		slices.Equal(t.Tags, other.Tags), t.ParentID == other.ParentID, t.Project == other.Project,
		t.Board == other.Board, t.Owner == other.Owner,
	} {
		if !same {
			fields |= 1 << bit
		}
	}
	return fields
}

// Update changes a task. It refuses to start or complete one that waits for
// another. Inference leaves alone the fields that a person or the tool has set.
func (tx *Tx) Update(id ID, patch Patch) (Task, error) {
	before, err := tx.Get(id)
	if err != nil {
		return Task{}, err
	}
	if patch.Status != nil && *patch.Status == Blocked && before.Status == Blocked {
		patch.Status = nil // a form sent back what it was shown: the task must still wake
	}
	var kept field
	if !tx.actor.Origin.deliberate() {
		kept = before.edited
	}
	after := patch.applied(before, kept)
	if err := after.tidy(); err != nil {
		return Task{}, err
	}
	changed := after.differences(before)
	if err := tx.checkMove(before, after, patch.Status != nil && kept&statusField == 0); err != nil {
		return Task{}, err
	}
	if changed == 0 {
		return before, nil
	}
	if tx.actor.Origin.deliberate() {
		after.edited |= changed
	}
	if err := tx.change(after, changed); err != nil {
		return Task{}, err
	}
	return tx.Get(id)
}

// checkMove refuses a status or a parent that the task cannot have.
func (tx *Tx) checkMove(before, after Task, setsStatus bool) error {
	// A transcript tells what happened, whether or not it should have.
	advances := setsStatus && (after.state == InProgress || after.state == Done)
	if advances && before.Status == Blocked && tx.actor.Origin != ByTranscript {
		if err := tx.checkReady(before); err != nil {
			return err
		}
	}
	for above := after.ParentID; above != 0 && after.ParentID != before.ParentID; {
		if above == after.ID {
			return refuse(ErrConflict, "%v cannot be a subtask of itself, or of one of its own subtasks", before)
		}
		parent, err := tx.Get(above)
		if err != nil {
			return err
		}
		above = parent.ParentID
	}
	return nil
}

// change stores a changed task and reports the change.
func (tx *Tx) change(task Task, changed field) error {
	task.UpdatedAt = latest(task.UpdatedAt, tx.now)
	action := Updated
	if changed&statusField != 0 {
		task.CompletedAt = time.Time{}
		switch task.state {
		case InProgress:
			action = Started
		case Ready:
			action = Reopened
		case Blocked:
			action = Held
		case Done:
			action, task.CompletedAt = Completed, tx.now
		}
	}
	detail := strings.Join((changed &^ statusField).names(), ", ")
	if changed&ownerField != 0 && task.Owner != "" && action != Completed {
		action, detail = Claimed, task.Owner
	}
	if err := tx.saveTask(task); err != nil {
		return err
	}
	if changed&(titleField|notesField|tagsField) != 0 {
		if err := tx.reindexText(task); err != nil {
			return err
		}
	}
	return tx.record(task, action, detail)
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// Start marks a task as in progress, unless it waits for another.
func (tx *Tx) Start(id ID) (Task, error) { return tx.Update(id, Patch{Status: new(InProgress)}) }

// Complete marks a task as done, unless it waits for another. Completing a task
// that is done changes nothing.
func (tx *Tx) Complete(id ID) (Task, error) { return tx.Update(id, Patch{Status: new(Done)}) }

// Claim gives a task to owner and starts it. Of all who claim one task, one
// wins and the others get [ErrConflict], as for a task that is done or waiting.
func (tx *Tx) Claim(id ID, owner string) (Task, error) {
	if err := tidyLine("owner", &owner, MaxName); err != nil {
		return Task{}, err
	}
	task, err := tx.Get(id)
	switch {
	case err != nil:
		return Task{}, err
	case task.Status == Done:
		return Task{}, refuse(ErrConflict, "%v is already done", task)
	case task.Owner != "" && task.Owner != owner:
		return Task{}, refuse(ErrConflict, "%v is already claimed by %s", task, task.Owner)
	}
	return tx.Update(id, Patch{Owner: &owner, Status: new(InProgress)})
}

// Delete deletes a task and its subtasks, and returns it as it was. The tasks
// that waited for them wait no longer.
func (tx *Tx) Delete(id ID) (Task, error) {
	task, err := tx.Get(id)
	if err != nil {
		return Task{}, err
	}
	// The entry goes under the session that made the task, to be forgotten with it.
	err = tx.exec(`INSERT INTO activity (at, title, project, action, detail, origin, actor, session)
		VALUES (?, ?, ?, ?, '', ?, ?, ifnull((SELECT session FROM links WHERE task = ? ORDER BY at), ?))`,
		tx.now, task.Title, task.Project, Deleted, tx.actor.Origin, tx.actorName(), id, tx.actor.Session)
	if err != nil {
		return Task{}, err
	}
	return task, tx.exec(`WITH RECURSIVE family (id) AS (
			VALUES (?) UNION SELECT t.id FROM tasks t JOIN family f ON t.parent = f.id
		) DELETE FROM tasks WHERE id IN family`, id)
}

// ClearFinished deletes the finished tasks of a project and a board, and returns
// how many; "" stands for all. A task with unfinished work under it stays.
func (tx *Tx) ClearFinished(project, board string) (int, error) {
	result, err := tx.result(`WITH RECURSIVE needed (id) AS (
			SELECT parent FROM tasks WHERE status != 'done' AND parent IS NOT NULL
			UNION SELECT t.parent FROM tasks t JOIN needed USING (id) WHERE t.parent IS NOT NULL
		) DELETE FROM tasks WHERE status = 'done' AND ?1 IN ('', project) AND ?2 IN ('', board) AND id NOT IN needed`,
		project, board)
	if err != nil {
		return 0, err
	}
	cleared, err := result.RowsAffected()
	return int(cleared), err
}
