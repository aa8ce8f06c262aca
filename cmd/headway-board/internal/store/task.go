package store

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Task is a piece of work. Its title, owner, tags and board are safe to draw
// on a terminal; its notes are as they were given, and may have several lines.
type Task struct {
	ID          ID        `json:"id"`
	Title       string    `json:"title"`
	Status      Status    `json:"status"` // Blocked while it waits for an unfinished task
	Priority    Priority  `json:"priority"`
	Notes       string    `json:"notes"`
	Tags        []string  `json:"tags"`
	ParentID    ID        `json:"parentId,omitzero"`
	Project     string    `json:"project"` // its root folder, or "" for none
	Board       string    `json:"board"`
	Owner       string    `json:"owner"`
	Origin      Origin    `json:"origin"`    // who made it
	BlockedBy   []ID      `json:"blockedBy"` // finished blockers too
	Blocks      []ID      `json:"blocks"`
	CreatedAt   time.Time `json:"createdAt"`
	UpdatedAt   time.Time `json:"updatedAt"`
	CompletedAt time.Time `json:"completedAt,omitzero"`

	Subtasks     int `json:"subtasks"` // direct ones
	SubtasksDone int `json:"subtasksDone"`

	uid    string
	state  Status // as it was set, whatever the task waits for
	edited field
}

// String names the task as messages do: #7 "Wire the routes".
func (t Task) String() string { return fmt.Sprintf(`#%d "%s"`, t.ID, t.Title) }

const taskColumns = `t.id, t.title, t.status, t.priority, t.notes, t.tags, ifnull(t.parent, 0),
	t.project, t.board, t.owner, t.origin,
	(SELECT json_group_array(blocker) FROM dependencies WHERE task = t.id),
	(SELECT json_group_array(task) FROM dependencies WHERE blocker = t.id),
	t.created_at, t.updated_at, t.completed_at,
	(SELECT count(*) FROM tasks INDEXED BY tasks_parent WHERE parent = t.id),
	(SELECT count(*) FROM tasks INDEXED BY tasks_parent WHERE parent = t.id AND status = 'done'),
	t.uid, t.state, t.edited`

func (t *Task) columns() []any {
	return []any{
		&t.ID, &t.Title, &t.Status, &t.Priority, &t.Notes, asJSON(&t.Tags), &t.ParentID,
		&t.Project, &t.Board, &t.Owner, &t.Origin, asJSON(&t.BlockedBy), asJSON(&t.Blocks),
		&t.CreatedAt, &t.UpdatedAt, &t.CompletedAt, &t.Subtasks, &t.SubtasksDone, &t.uid, &t.state, &t.edited,
	}
}

// An ID names a task for good: it counts from 1 and is never given out again.
type ID int64

// ParseID reads an id as people write it, 7 or #7.
func ParseID(text string) (ID, error) {
	id, err := strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(text), "#"), 10, 64)
	if err != nil || id < 1 {
		return 0, refuse(ErrInvalid, "%q is not a task's id, such as 7", text)
	}
	return ID(id), nil
}

// DefaultBoard holds the tasks that were given no board.
const DefaultBoard = "default"

// A Status is how far a task is.
type Status string

// The statuses of a task.
const (
	InProgress Status = "in_progress"
	Ready      Status = "open"
	Blocked    Status = "blocked"
	Done       Status = "done"
)

// Statuses returns every status, in the order that the board shows them.
func Statuses() []Status { return []Status{InProgress, Ready, Blocked, Done} }

// Unfinished returns every status but Done.
func Unfinished() []Status { return []Status{InProgress, Ready, Blocked} }

// A Priority is how much a task matters.
type Priority string

// The priorities of a task.
const (
	High   Priority = "high"
	Medium Priority = "medium"
	Low    Priority = "low"
)

// Priorities returns every priority, the highest first.
func Priorities() []Priority { return []Priority{High, Medium, Low} }

// An Origin is the kind of actor behind a task or a change.
type Origin string

// The origins. What a person or the tool sets is meant: a transcript or
// inference never changes that field of that task again.
const (
	ByPerson     Origin = "person"
	ByTool       Origin = "tool"
	ByTranscript Origin = "transcript"
	ByInference  Origin = "inferred"
)

func (o Origin) deliberate() bool { return o == ByPerson || o == ByTool }

// An Actor is who makes a change.
type Actor struct {
	Origin  Origin
	Name    string // an agent's name, if it has one
	Session string // if set, the tasks that it changes are linked to this session
}

// A field is a set of a task's fields.
type field int

const (
	titleField field = 1 << iota
	statusField
	priorityField
	notesField
	tagsField
	parentField
	projectField
	boardField
	ownerField
	blockersField
)

// fieldNames are in the order of the fields' bits.
var fieldNames = [...]string{"title", "status", "priority", "notes", "tags", "parent", "project", "board", "owner", "blockers"}

func (f field) names() []string {
	var names []string
	for bit, name := range fieldNames {
		if f&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func fieldsNamed(names []string) field {
	var fields field
	for bit, name := range fieldNames {
		if slices.Contains(names, name) {
			fields |= 1 << bit
		}
	}
	return fields
}

// Get returns a task.
func (tx *Tx) Get(id ID) (Task, error) {
	var task Task
	found, err := tx.row(`SELECT `+taskColumns+` FROM tasks t WHERE id = ?`, id).found(task.columns()...)
	if err == nil && !found {
		err = refuse(ErrNotFound, "there is no task #%d", id)
	}
	return task, err
}

// A Detail is a task with all that hangs on it.
type Detail struct {
	Task

	Children []Task    `json:"children"`
	Comments []Comment `json:"comments"` // oldest first
	Links    []Link    `json:"links"`    // oldest first
	Plans    []int64   `json:"plans"`    // that it is, or is a step of; see [Tx.Plan]
}

// Detail returns a task with its subtasks, comments, sessions and plans.
func (tx *Tx) Detail(id ID) (d Detail, err error) {
	if d.Task, err = tx.Get(id); err != nil {
		return d, err
	}
	if d.Children, err = tx.Children(id); err != nil {
		return d, err
	}
	if d.Comments, err = tx.Comments(id); err != nil {
		return d, err
	}
	if d.Links, err = tx.links(id); err != nil {
		return d, err
	}
	d.Plans, err = collect(tx, itself[int64],
		`SELECT id FROM plans WHERE task = ?1 UNION SELECT plan FROM steps WHERE task = ?1`, id)
	return d, err
}

// Children returns a task's direct subtasks, oldest first.
func (tx *Tx) Children(id ID) ([]Task, error) {
	return collect(tx, (*Task).columns, `SELECT `+taskColumns+` FROM tasks t WHERE parent = ? ORDER BY id`, id)
}
