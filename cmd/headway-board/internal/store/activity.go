package store

import (
	"cmp"
	"math"
	"time"

	"github.com/headway/headway/plan"
)

// An Entry is one line of the activity stream.
type Entry struct {
	At      time.Time `json:"at"`
	TaskID  ID        `json:"taskId,omitzero"` // 0 for a task that was deleted
	Title   string    `json:"title"`           // as it was then
	Project string    `json:"project"`
	Action  Action    `json:"action"`
	Detail  string    `json:"detail,omitempty"` // the fields changed, the owner, the blocker or the comment's start
	Origin  Origin    `json:"origin"`
	Actor   string    `json:"actor,omitempty"`
	Session string    `json:"session,omitempty"`
}

const selectEntries = `SELECT at, ifnull(task, 0), title, project, action, detail, origin, actor, session FROM activity `

func (e *Entry) columns() []any {
	return []any{&e.At, &e.TaskID, &e.Title, &e.Project, &e.Action, &e.Detail, &e.Origin, &e.Actor, &e.Session}
}

// An Action is what happened to a task.
type Action string

// The actions of the activity stream.
const (
	Added     Action = "added"
	Updated   Action = "updated"
	Started   Action = "started"
	Completed Action = "completed"
	Reopened  Action = "reopened"
	Claimed   Action = "claimed"
	Commented Action = "commented"
	Held      Action = "blocked"
	Unblocked Action = "unblocked"
	Deleted   Action = "deleted"
)

// An ActivityFilter picks entries. A zero field picks all.
type ActivityFilter struct {
	Project       string
	TaskID        ID
	Limit, Offset int
}

// Activity returns what happened to tasks, latest first.
func (tx *Tx) Activity(filter ActivityFilter) ([]Entry, error) {
	var where conditions
	where.addIf(filter.Project != "", "project = ?", filter.Project)
	where.addIf(filter.TaskID != 0, "task = ?", filter.TaskID)
	return collect(tx, (*Entry).columns, selectEntries+`WHERE `+where.sql()+` ORDER BY at DESC, id DESC LIMIT ? OFFSET ?`,
		where.with(orAll(filter.Limit), filter.Offset)...)
}

// orAll turns a limit of 0 into none.
func orAll(limit int) int { return cmp.Or(limit, math.MaxInt32) }

func (tx *Tx) actorName() string { return plan.Clean(tx.actor.Name) }

// record adds to the activity stream, and links the task to the actor's session.
func (tx *Tx) record(task Task, action Action, detail string) error {
	err := tx.insertEntry(Entry{
		At: tx.now, TaskID: task.ID, Title: task.Title, Project: task.Project, Action: action, Detail: detail,
		Origin: tx.actor.Origin, Actor: tx.actorName(), Session: tx.actor.Session,
	})
	if err != nil || tx.actor.Session == "" {
		return err
	}
	return tx.insertLink(Link{TaskID: task.ID, Session: tx.actor.Session, Role: action.role(), At: tx.now})
}

func (a Action) role() Role {
	switch a {
	case Added:
		return Created
	case Completed:
		return Finished
	default:
		return Advanced
	}
}

func (tx *Tx) insertEntry(e Entry) error {
	return tx.exec(`INSERT INTO activity (at, task, title, project, action, detail, origin, actor, session)
		VALUES (?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)`,
		e.At, e.TaskID, e.Title, e.Project, e.Action, e.Detail, e.Origin, e.Actor, e.Session)
}

// A Link says what a session did for a task.
type Link struct {
	TaskID  ID        `json:"taskId"`
	Session string    `json:"session"`
	Project string    `json:"project"` // the session's, once it is indexed
	Role    Role      `json:"role"`
	At      time.Time `json:"at"` // when it first did so
}

// A Role is what a session did for a task.
type Role string

// The roles of a session.
const (
	Created  Role = "created"
	Advanced Role = "advanced"
	Finished Role = "finished"
)

const selectLinks = `SELECT task, session, ifnull(project, ''), role, at FROM links LEFT JOIN sessions ON id = session `

func (l *Link) columns() []any { return []any{&l.TaskID, &l.Session, &l.Project, &l.Role, &l.At} }

// Link links a task to the actor's session without changing it. Every other
// operation links by itself.
func (tx *Tx) Link(id ID, role Role) error {
	if _, err := tx.Get(id); err != nil {
		return err
	}
	return tx.insertLink(Link{TaskID: id, Session: tx.actor.Session, Role: role, At: tx.now})
}

func (tx *Tx) insertLink(l Link) error {
	if err := checkOneOf("role", l.Role, []Role{Created, Advanced, Finished}); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO links VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`, l.TaskID, l.Session, l.Role, l.At)
}

func (tx *Tx) links(id ID) ([]Link, error) {
	return collect(tx, (*Link).columns, selectLinks+`WHERE task = ? ORDER BY at, role = 'finished', role = 'advanced'`, id)
}

// RecentLinks returns the latest links between sessions and tasks, latest first.
func (tx *Tx) RecentLinks(limit int) ([]Link, error) {
	return collect(tx, (*Link).columns, selectLinks+`ORDER BY at DESC LIMIT ?`, limit)
}
