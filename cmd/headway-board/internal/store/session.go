package store

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

// A Session is one conversation with Claude Code. It outlives its transcript.
type Session struct {
	ID          string    `json:"id"`      // its transcript's name, less the extension
	Project     string    `json:"project"` // the root folder
	Path        string    `json:"path"`    // of the transcript, which may be gone
	Title       string    `json:"title"`   // Claude Code's name for it, if it has one
	StartedAt   time.Time `json:"startedAt"`
	ActiveAt    time.Time `json:"activeAt"`
	TurnEndedAt time.Time `json:"turnEndedAt,omitzero"` // when Claude last finished a turn
}

const sessionColumns = `s.id, s.project, s.path, s.title, s.started_at, s.active_at, s.turn_ended_at`

func (s *Session) columns() []any {
	return []any{&s.ID, &s.Project, &s.Path, &s.Title, &s.StartedAt, &s.ActiveAt, &s.TurnEndedAt}
}

// A SessionFilter picks sessions. A zero field picks all.
type SessionFilter struct {
	Project string
	Since   time.Time // active then or later
	Limit   int
}

// Sessions returns sessions, the latest active first.
func (tx *Tx) Sessions(filter SessionFilter) ([]Session, error) {
	return collect(tx, (*Session).columns, `SELECT `+sessionColumns+` FROM sessions s
		WHERE ?1 IN ('', project) AND active_at >= ?2 ORDER BY active_at DESC LIMIT ?3`, filter.Project, filter.Since, orAll(filter.Limit))
}

// FindSession returns the session with an id, or the only one whose id starts so.
func (tx *Tx) FindSession(id string) (Session, error) {
	found, err := collect(tx, (*Session).columns, `SELECT `+sessionColumns+` FROM sessions s
		WHERE ?1 != '' AND id >= ?1 AND substr(id, 1, length(?1)) = ?1 ORDER BY id LIMIT 2`, id)
	switch {
	case err != nil:
		return Session{}, err
	case len(found) == 0:
		return Session{}, refuse(ErrNotFound, "there is no session %q", id)
	case len(found) > 1 && found[0].ID != id:
		return Session{}, refuse(ErrInvalid, "%q starts the ids of several sessions: give more of it", id)
	}
	return found[0], nil
}

// ProjectName is what a project is called where there is no room for its path.
func ProjectName(project string) string {
	return project[strings.LastIndexAny(strings.TrimRight(project, `/\`), `/\`)+1:]
}

// Projects returns the root of every project that has a session or a task, in order.
func (tx *Tx) Projects() ([]string, error) {
	return collect(tx, itself[string], `SELECT project FROM sessions WHERE project != ''
		UNION SELECT project FROM tallies WHERE tag = '' AND project != '' ORDER BY 1`)
}

// FindProject returns the root of the project that a person means: its root
// itself, or the name of that folder if no other project has it.
func (tx *Tx) FindProject(name string) (string, error) {
	projects, err := tx.Projects()
	if err != nil || name == "" || slices.Contains(projects, name) {
		return name, err
	}
	projects = slices.DeleteFunc(projects, func(project string) bool {
		return ProjectName(project) != name && project != filepath.Clean(name)
	})
	switch len(projects) {
	case 0:
		return "", refuse(ErrNotFound, "there is no project %q on the board", name)
	case 1:
		return projects[0], nil
	}
	return "", refuse(ErrInvalid, "several projects are called %q: give one of %s", name, strings.Join(projects, ", "))
}

// A Cursor is how far the indexer has read a session.
type Cursor struct {
	Revision int    // counts the readings; 0 before the first
	Stamp    string // changes when the session's files do
	Reader   []byte // the indexer's own state
	Tracker  []byte // a snapshot, for [Tx.Live]
}

// Stamps returns the stamp of each session's cursor, by the session's id.
func (tx *Tx) Stamps() (map[string]string, error) {
	pairs, err := collect(tx, func(p *[2]string) []any { return []any{&p[0], &p[1]} }, `SELECT session, stamp FROM cursors`)
	stamps := make(map[string]string, len(pairs))
	for _, pair := range pairs {
		stamps[pair[0]] = pair[1]
	}
	return stamps, err
}

// Cursor returns a session and its cursor, or zero values if it was never read.
func (tx *Tx) Cursor(id string) (session Session, cursor Cursor, err error) {
	_, err = tx.row(`SELECT `+sessionColumns+`, ifnull(revision, 0), ifnull(stamp, ''), reader
		FROM sessions s LEFT JOIN cursors ON session = id WHERE id = ?`, id).
		found(append(session.columns(), &cursor.Revision, &cursor.Stamp, &cursor.Reader)...)
	return session, cursor, err
}

// A Reading is what the indexer found in the new part of a transcript.
type Reading struct {
	Session Session
	Cursor  Cursor // with the Revision that the reading started from
	Plans   []Plan // those that changed, each whole
}

// SaveReading stores a reading, and brings the tasks of its plans up to date. It
// returns [ErrConflict] if another process has read the session meanwhile, and
// stores nothing of a session that was forgotten.
func (tx *Tx) SaveReading(reading Reading) error {
	session, cursor := reading.Session, reading.Cursor
	if forgotten, err := tx.Forgotten(session.ID, session.Project); err != nil || forgotten {
		return err
	}
	var revision int
	if _, err := tx.row(`SELECT revision FROM cursors WHERE session = ?`, session.ID).found(&revision); err != nil {
		return err
	}
	if revision != cursor.Revision {
		return refuse(ErrConflict, "session %s has been read meanwhile", session.ID)
	}
	if err := tx.saveSession(session); err != nil {
		return err
	}
	err := tx.exec(`REPLACE INTO cursors VALUES (?, ?, ?, ?, ?)`, session.ID, revision+1, cursor.Stamp, cursor.Tracker, cursor.Reader)
	if err != nil {
		return err
	}
	transcript := *tx
	transcript.actor = Actor{Origin: ByTranscript, Session: session.ID}
	for _, p := range reading.Plans {
		p.Session, p.Project = session.ID, session.Project
		if err := transcript.savePlan(p); err != nil {
			return err
		}
	}
	return nil
}

// saveSession keeps whichever account of a session is the later.
func (tx *Tx) saveSession(s Session) error {
	return tx.exec(`INSERT INTO sessions (id, project, path, title, started_at, active_at, turn_ended_at)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
		ON CONFLICT DO UPDATE SET path = ?3, title = ?4, active_at = ?6, turn_ended_at = ?7 WHERE active_at <= ?6`,
		s.ID, s.Project, s.Path, plan.Clean(s.Title), s.StartedAt, s.ActiveAt, s.TurnEndedAt)
}
