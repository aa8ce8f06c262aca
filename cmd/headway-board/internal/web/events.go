package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

const (
	// eventPause is the least time between two rounds of events.
	eventPause = 100 * time.Millisecond
	// busyTick is how often lines are laid out again while a clock runs on them.
	busyTick = time.Second
	// quietTick is how often silence is checked for having ended a session.
	quietTick = time.Minute
)

// indexing is how the indexer is getting on.
type indexing struct {
	mu      sync.Mutex
	state   indexState
	changed chan struct{} // closed when the state changes
}

type indexState struct {
	Done    int    `json:"done"`
	Total   int    `json:"total"`
	Problem string `json:"problem"` // the latest
}

// observe listens to an indexer, beside those who already do.
func (ix *indexing) observe(indexer *index.Indexer) {
	ix.changed = make(chan struct{})
	onProgress, onProblem := indexer.OnProgress, indexer.OnProblem
	indexer.OnProgress = func(done, total int) {
		ix.update(func(s *indexState) { s.Done, s.Total = done, total })
		if onProgress != nil {
			onProgress(done, total)
		}
	}
	indexer.OnProblem = func(err error) {
		ix.update(func(s *indexState) { s.Problem = err.Error() })
		if onProblem != nil {
			onProblem(err)
		}
	}
}

func (ix *indexing) update(change func(*indexState)) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	change(&ix.state)
	close(ix.changed)
	ix.changed = make(chan struct{})
}

func (ix *indexing) now() (state indexState, changed <-chan struct{}) {
	ix.mu.Lock()
	defer ix.mu.Unlock()
	return ix.state, ix.changed
}

// A stream writes server-sent events to one client.
type stream struct {
	w    http.ResponseWriter
	last map[string]string // the data of each kind of event
}

// send writes an event, unless it would say the same as the last of its kind.
func (s stream) send(kind string, value any) error {
	data, err := json.Marshal(value)
	if err != nil || s.last[kind] == string(data) {
		return err
	}
	s.last[kind] = string(data)
	control := http.NewResponseController(s.w)
	// The stream has no time limit, but each event has.
	if err := control.SetWriteDeadline(time.Now().Add(answerWait)); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(s.w, "event: %s\ndata: %s\n\n", kind, data); err != nil {
		return err
	}
	return control.Flush()
}

func (s *Server) streamEvents(w http.ResponseWriter, r *http.Request) {
	changes, err := s.store.Subscribe(r.Context())
	if err != nil {
		fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	out := stream{w, map[string]string{}}
	if err := s.follow(r, changes, out); err != nil && r.Context().Err() == nil {
		_ = out.send("failure", object{"error": err.Error()}) // the client may be what failed
	}
}

// follow sends events until the request ends. While no session runs, it sleeps
// until the board changes.
func (s *Server) follow(r *http.Request, changes <-chan struct{}, out stream) (err error) {
	var live []store.LiveSession
	for seq, stale := 1, true; ; time.Sleep(eventPause) {
		if stale {
			if live, err = s.liveSessions(r); err != nil {
				return err
			}
		} else {
			live = store.Advance(live, time.Now())
		}
		progress, progressed := s.indexing.now()
		err := errors.Join(
			out.send("sessions", describeSessions(live)), out.send("index", progress), out.send("change", object{"seq": seq}))
		if err != nil {
			return err
		}
		stale = false
		select {
		case <-r.Context().Done():
			return nil
		case <-s.stopping:
			return nil
		case <-changes:
			seq, stale = seq+1, true
		case <-progressed:
		case <-nextTick(live):
		}
	}
}

func (s *Server) liveSessions(r *http.Request) (live []store.LiveSession, err error) {
	err = s.store.Read(r.Context(), func(tx *store.Tx) error {
		part, err := scopeOf(tx, r)
		if err == nil {
			live, err = tx.Live(store.SessionFilter{Project: part.project, Limit: maxSessions}, time.Now())
		}
		return err
	})
	return live, err
}

// nextTick fires when time alone may have changed a session: never, if all have ended.
func nextTick(live []store.LiveSession) <-chan time.Time {
	running := func(s store.LiveSession) bool { return s.State != store.Ended }
	busy := func(s store.LiveSession) bool {
		return s.State == store.Working || running(s) && len(s.Status.Jobs) > 0
	}
	switch {
	case slices.ContainsFunc(live, busy):
		return time.After(busyTick - eventPause)
	case slices.ContainsFunc(live, running):
		return time.After(quietTick)
	default:
		return nil
	}
}
