// Package follow feeds the transcripts on disk to trackers: once through, or bit
// by bit as they grow.
package follow

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

const savedVersion = 1

// ErrBehind says that there is more to read. The next CatchUp carries on.
var ErrBehind = errors.New("the transcript is not yet read to its end")

// A Session follows one transcript and those of its subagents.
type Session struct {
	// Path is the transcript. If it is changed, the next CatchUp starts over.
	Path string
	// HooksPath may name a file of the session's hook rows, to be read too. Then it
	// is no error that either file has yet to be written.
	HooksPath string
	// Until may limit a CatchUp, which then stops with [ErrBehind].
	Until time.Time

	Tracker    *plan.Tracker
	Transcript claude.Transcript
	Hooks      claude.Hooks

	options   plan.Options
	positions map[string]position // by path
	started   bool
}

// An Observer hears what a session reads. Either function may be nil.
type Observer struct {
	// Started is called before the first event, and again whenever the session
	// starts over with a new tracker. It is the moment to apply a plan.HistoryLoaded.
	Started func(cwd string)
	// Applied is called after each event has gone into the tracker.
	Applied func(plan.Event, []plan.Receipt)
}

// New returns a session of which nothing has been read.
func New(path string, options plan.Options) *Session {
	return &Session{Path: path, Tracker: plan.New(options), options: options, positions: map[string]position{}}
}

// CatchUp reads what has been written since the last call, and reports whether
// there was any. It starts over if a file was replaced, truncated or moved.
func (s *Session) CatchUp(observer Observer) (changed bool, err error) {
	return s.read(func(event plan.Event) error {
		if !s.started && observer.Started != nil {
			observer.Started(s.Transcript.Cwd)
		}
		s.started = true
		receipts := s.Tracker.Apply(event)
		if observer.Applied != nil {
			observer.Applied(event, receipts)
		}
		return nil
	})
}

// read hands each new event to handle, and stops at its first error.
func (s *Session) read(handle func(plan.Event) error) (changed bool, err error) {
	files, continues, err := s.openGrown()
	if err == nil && !continues {
		fresh := New(s.Path, s.options)
		fresh.HooksPath, fresh.Until = s.HooksPath, s.Until
		*s = *fresh
		files, _, err = s.openGrown()
	}
	if err != nil || len(files) == 0 {
		return err == nil && !continues, err
	}
	defer files.close()

	var main io.Reader = strings.NewReader("")
	var subagents []io.Reader
	for _, file := range files {
		if file.Name() == s.Path {
			main = file
		} else {
			subagents = append(subagents, file)
		}
	}
	reader := claude.NewReader(&s.Transcript, main, subagents...).WithHooks(&s.Hooks)
	late := false
	for !late && reader.Scan() {
		if err := handle(reader.Event()); err != nil {
			return true, err
		}
		late = !s.Until.IsZero() && reader.BetweenRows() && time.Until(s.Until) < 0
	}
	consumed := reader.Consumed()
	for i, file := range files {
		at := file.after(consumed[len(consumed)-len(files)+i])
		if late {
			at.Size = at.Offset // so that the rest looks new
		}
		s.positions[file.Name()] = at
	}
	if late {
		return true, ErrBehind
	}
	return true, reader.Err()
}

type saved struct {
	Version    int                 `json:"version"`
	Path       string              `json:"path"`
	Positions  map[string]position `json:"positions"`
	Started    bool                `json:"started"`
	Transcript claude.Transcript   `json:"transcript"`
	Hooks      claude.Hooks        `json:"hooks,omitzero"`
	Tracker    json.RawMessage     `json:"tracker"`
}

// Save returns the session's state as versioned JSON.
func (s *Session) Save() ([]byte, error) {
	return json.Marshal(saved{savedVersion, s.Path, s.positions, s.started, s.Transcript, s.Hooks, s.Tracker.Snapshot()})
}

// Load returns the session that Save was called on.
func Load(data []byte, options plan.Options) (*Session, error) {
	var state saved
	err := json.Unmarshal(data, &state)
	switch {
	case state.Version > savedVersion:
		return nil, fmt.Errorf("session state version %d: %w", state.Version, plan.ErrNewer)
	case err != nil:
		return nil, fmt.Errorf("session state: %w", err)
	}
	tracker, err := plan.Restore(state.Tracker, options)
	if err != nil {
		return nil, err
	}
	s := New(state.Path, options)
	if state.Positions != nil {
		s.Tracker, s.Transcript, s.Hooks = tracker, state.Transcript, state.Hooks
		s.positions, s.started = state.Positions, state.Started
	}
	return s, nil
}
