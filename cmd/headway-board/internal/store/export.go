package store

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"time"
)

const exportVersion = 1

// An export is a whole board, less what can be read again from transcripts.
type export struct {
	Version   int            `json:"version"`
	LastID    ID             `json:"lastId"` // the highest ever given out
	Tasks     []exportedTask `json:"tasks"`
	Sessions  []Session      `json:"sessions"`
	Plans     []Plan         `json:"plans"`
	Activity  []Entry        `json:"activity"`
	Analyses  []Analysis     `json:"analyses"`
	Forgotten []string       `json:"forgotten"`
}

// An exportedTask's status is the one that was set, whatever the task waits for.
type exportedTask struct {
	ID ID `json:"id"`
	Draft

	UID         string    `json:"uid"`
	Origin      Origin    `json:"origin"`
	Edited      []string  `json:"edited,omitempty"`
	CreatedAt   time.Time `json:"createdAt"`
	UpdatedAt   time.Time `json:"updatedAt"`
	CompletedAt time.Time `json:"completedAt,omitzero"`
	Comments    []Comment `json:"comments,omitempty"`
	Links       []Link    `json:"links,omitempty"`
}

// Export writes the whole board as one JSON object, with a record on each line.
func (tx *Tx) Export(w io.Writer) error {
	lastID, err := tx.lastID()
	if err != nil {
		return err
	}
	out := &arrayWriter{Writer: bufio.NewWriter(w)}
	fmt.Fprintf(out, `{"version": %d, "lastId": %d`, exportVersion, lastID)
	out.array("tasks", func() error {
		return tx.Each(Filter{}, func(task Task) error { return tx.exportTask(out, task) })
	})
	out.array("sessions", func() error {
		return eachRow(tx, (*Session).columns, `SELECT `+sessionColumns+` FROM sessions s ORDER BY id`, nil, add[Session](out))
	})
	out.array("plans", func() error {
		return eachRow(tx, (*Plan).columns, selectPlans+`ORDER BY id`, nil, func(p Plan) (err error) {
			if p.Steps, err = tx.steps(p.ID); err != nil {
				return err
			}
			return add[Plan](out)(p)
		})
	})
	out.array("activity", func() error {
		return eachRow(tx, (*Entry).columns, selectEntries+`ORDER BY id`, nil, add[Entry](out))
	})
	out.array("analyses", func() error {
		return eachRow(tx, (*Analysis).columns, `SELECT * FROM analyses`, nil, add[Analysis](out))
	})
	out.array("forgotten", func() error {
		return eachRow(tx, itself[string], `SELECT hash FROM forgotten`, nil, add[string](out))
	})
	if out.err != nil {
		return out.err
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

func (tx *Tx) lastID() (id ID, err error) {
	_, err = tx.row(`SELECT seq FROM sqlite_sequence WHERE name = 'tasks'`).found(&id)
	return id, err
}

func (tx *Tx) exportTask(out *arrayWriter, t Task) (err error) {
	exported := exportedTask{
		ID: t.ID, UID: t.uid, Origin: t.Origin, Edited: t.edited.names(),
		CreatedAt: t.CreatedAt, UpdatedAt: t.UpdatedAt, CompletedAt: t.CompletedAt,
		Draft: Draft{
			Title: t.Title, Status: t.state, Priority: t.Priority, Notes: t.Notes, Tags: t.Tags, ParentID: t.ParentID,
			Project: t.Project, Board: t.Board, Owner: t.Owner, BlockedBy: t.BlockedBy,
		},
	}
	if exported.Comments, err = tx.Comments(t.ID); err != nil {
		return err
	}
	if exported.Links, err = tx.links(t.ID); err != nil {
		return err
	}
	return add[exportedTask](out)(exported)
}

// An arrayWriter writes the arrays of a JSON object without holding them in memory.
type arrayWriter struct {
	*bufio.Writer

	separator string
	err       error
}

func (w *arrayWriter) array(name string, fill func() error) {
	if w.err == nil {
		fmt.Fprintf(w, ",\n%q: [", name)
		w.separator = ""
		w.err = fill()
		fmt.Fprint(w, "]")
	}
}

func add[T any](w *arrayWriter) func(T) error {
	return func(record T) error {
		data, err := json.Marshal(record)
		if err == nil {
			_, err = fmt.Fprintf(w, "%s\n%s", w.separator, data)
		}
		w.separator = ","
		return err
	}
}
