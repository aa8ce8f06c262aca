package index

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/plan"
)

// A transcript is a session's files as they were found.
type transcript struct {
	path     string
	stamp    string    // changes when any of them does
	modified time.Time // the latest of them
}

// SessionID returns the id of the session whose transcript is at path.
func SessionID(path string) string { return strings.TrimSuffix(filepath.Base(path), ".jsonl") }

func stat(path string) (transcript, error) {
	t := transcript{path: path}
	var size int64
	for _, name := range follow.Files(path) {
		info, err := os.Stat(name)
		if err != nil {
			return t, err
		}
		if !info.Mode().IsRegular() {
			return t, fmt.Errorf("%s is not a regular file", name)
		}
		if size += info.Size(); info.ModTime().After(t.modified) {
			t.modified = info.ModTime()
		}
	}
	t.stamp = fmt.Sprint(size, t.modified.UnixNano(), " ", filepath.Base(filepath.Dir(path)))
	return t, nil
}

// A reader is all that is needed to read on from where a session was left.
type reader struct {
	Session  json.RawMessage `json:"session"`
	Recorder recorder        `json:"recorder"`
}

// An unreadable error is about one transcript: the others can still be read.
type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }

// read stores what is new in a transcript.
func (ix *Indexer) read(ctx context.Context, t transcript, settings config.Config) error {
	for {
		reading, err := ix.readOn(ctx, t, settings)
		if err != nil || reading == nil {
			return err
		}
		err = ix.Store.Write(ctx, store.Actor{Origin: store.ByTranscript}, func(tx *store.Tx) error {
			return tx.SaveReading(*reading)
		})
		switch {
		case errors.Is(err, store.ErrConflict): // another process was first: read on from where it got to
		case store.Refused(err):
			return unreadable{fmt.Errorf("%s: %w", t.path, err)}
		default:
			return err
		}
	}
}

// readOn returns nil if there is nothing to store.
func (ix *Indexer) readOn(ctx context.Context, t transcript, settings config.Config) (*store.Reading, error) {
	var session store.Session
	var cursor store.Cursor
	err := ix.Store.Read(ctx, func(tx *store.Tx) (err error) {
		session, cursor, err = tx.Cursor(SessionID(t.path))
		return err
	})
	if err != nil || cursor.Stamp == t.stamp {
		return nil, err
	}
	if session.ID == "" {
		if session, err = beginning(t.path); err != nil {
			return nil, unreadable{err}
		}
	}
	if session.ID == "" || settings.Excludes(session.Project) {
		return nil, nil //nolint:nilnil // nothing to store
	}
	var forgotten bool
	var history []time.Duration
	err = ix.Store.Read(ctx, func(tx *store.Tx) (err error) {
		if forgotten, err = tx.Forgotten(session.ID, session.Project); err == nil {
			history, err = tx.History(session.Project, session.ID, session.StartedAt)
		}
		return err
	})
	if err != nil || forgotten {
		return nil, err
	}
	session.Path, cursor.Stamp = t.path, t.stamp
	reading, err := advance(session, cursor, history)
	if err != nil {
		return nil, unreadable{fmt.Errorf("%s: %w", t.path, err)}
	}
	return &reading, nil
}

// beginning returns a zero session for a transcript that has not begun, or that
// is a subagent's: older hosts kept those beside the sessions'.
func beginning(path string) (store.Session, error) {
	cwd, at, err := follow.Beginning(path)
	id := SessionID(path)
	if err != nil || at.IsZero() || cwd == "" && strings.HasPrefix(id, "agent-") {
		return store.Session{}, err
	}
	return store.Session{ID: id, Project: cmp.Or(follow.ProjectRoot(cwd), filepath.Base(filepath.Dir(path))), StartedAt: at}, nil
}

// advance reads a session from its cursor to the end of its files.
func advance(session store.Session, cursor store.Cursor, history []time.Duration) (store.Reading, error) {
	var state reader
	followed := follow.New(session.Path, plan.DefaultOptions())
	// A state that cannot be loaded costs a reading from the start, which doubles nothing.
	if json.Unmarshal(cursor.Reader, &state) == nil {
		if loaded, err := follow.Load(state.Session, plan.DefaultOptions()); err == nil {
			followed, loaded.Path = loaded, session.Path
		} else if errors.Is(err, plan.ErrNewer) {
			return store.Reading{}, err
		}
	}
	_, err := followed.CatchUp(follow.Observer{
		Started: func(string) {
			state.Recorder = recorder{}
			followed.Tracker.Apply(plan.Event{Change: plan.HistoryLoaded{Steps: history}})
		},
		Applied: func(event plan.Event, receipts []plan.Receipt) {
			state.Recorder.observe(followed.Tracker, event, receipts)
		},
	})
	if err != nil {
		return store.Reading{}, err
	}
	cursor.Tracker = followed.Tracker.Snapshot()
	plans, err := state.Recorder.plans(cursor.Tracker)
	if err != nil {
		return store.Reading{}, err
	}
	if state.Session, err = followed.Save(); err != nil {
		return store.Reading{}, err
	}
	cursor.Reader, err = json.Marshal(state)
	session.Title, session.ActiveAt = followed.Transcript.Title, followed.Transcript.Memory.Last
	session.TurnEndedAt = state.Recorder.TurnEndedAt
	return store.Reading{Session: session, Cursor: cursor, Plans: plans}, err
}
