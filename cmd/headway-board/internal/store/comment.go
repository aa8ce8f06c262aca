package store

import (
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

// A Comment is a note on a task for whoever takes it up next.
type Comment struct {
	At      time.Time `json:"at"`
	Author  string    `json:"author"` // the actor's name, if it had one
	Origin  Origin    `json:"origin"`
	Session string    `json:"session,omitempty"`
	Text    string    `json:"text"` // as it was given: it may have several lines
}

func (c *Comment) columns() []any { return []any{&c.At, &c.Author, &c.Origin, &c.Session, &c.Text} }

// Comment adds a comment by the actor to a task.
func (tx *Tx) Comment(id ID, text string) (Task, error) {
	task, err := tx.Get(id)
	if err != nil {
		return Task{}, err
	}
	comment := Comment{At: tx.now, Author: tx.actorName(), Origin: tx.actor.Origin, Session: tx.actor.Session, Text: text}
	if err := tx.insertComment(id, comment); err != nil {
		return Task{}, err
	}
	if err := tx.reindexText(task); err != nil {
		return Task{}, err
	}
	if err := tx.touch(task, Commented, plan.Clean(text)); err != nil {
		return Task{}, err
	}
	return tx.Get(id)
}

func (tx *Tx) insertComment(id ID, c Comment) error {
	if strings.TrimSpace(c.Text) == "" {
		return refuse(ErrInvalid, "the comment is empty")
	}
	if err := checkText("comment", c.Text, MaxText); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO comments (task, at, author, origin, session, text) VALUES (?, ?, ?, ?, ?, ?)`,
		id, c.At, plan.Clean(c.Author), c.Origin, c.Session, c.Text)
}

// Comments returns a task's comments, oldest first.
func (tx *Tx) Comments(id ID) ([]Comment, error) {
	return collect(tx, (*Comment).columns,
		`SELECT at, author, origin, session, text FROM comments WHERE task = ? ORDER BY at, id`, id)
}
