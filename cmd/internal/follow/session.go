// Package follow feeds the transcripts on disk to trackers: once through, or bit
// by bit as they grow.
package follow

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

const savedVersion = 1

// A Session follows one transcript and those of its subagents.
type Session struct {
	// Path is the transcript. If it is changed, the next CatchUp starts over.
	Path       string
	Tracker    *plan.Tracker
	Transcript claude.Transcript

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
	files, continues, err := openGrown(s.Path, s.positions)
	if err == nil && !continues {
		*s = *New(s.Path, s.options)
		files, _, err = openGrown(s.Path, s.positions)
	}
	if err != nil || len(files) == 0 {
		return false, err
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
	reader := claude.NewReader(&s.Transcript, main, subagents...)
	for reader.Scan() {
		if err := handle(reader.Event()); err != nil {
			return true, err
		}
	}
	consumed := reader.Consumed()
	for i, file := range files {
		s.positions[file.Name()] = file.after(consumed[len(consumed)-len(files)+i])
	}
	return true, reader.Err()
}

type saved struct {
	Version    int                 `json:"version"`
	Path       string              `json:"path"`
	Positions  map[string]position `json:"positions"`
	Started    bool                `json:"started"`
	Transcript claude.Transcript   `json:"transcript"`
	Tracker    json.RawMessage     `json:"tracker"`
}

// Save returns the session's state as versioned JSON.
func (s *Session) Save() ([]byte, error) {
	return json.Marshal(saved{savedVersion, s.Path, s.positions, s.started, s.Transcript, s.Tracker.Snapshot()})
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
		s.Tracker, s.Transcript, s.positions, s.started = tracker, state.Transcript, state.Positions, state.Started
	}
	return s, nil
}
