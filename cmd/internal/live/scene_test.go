package live_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/ledger"
	"github.com/headway/headway/cmd/internal/live"
	"github.com/headway/headway/cmd/internal/transcripttest"
	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

type object = transcripttest.Object

var morning = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// A scene is a session and the calls that Claude Code makes about it, on the
// transcript's clock.
type scene struct {
	*transcripttest.Session

	t      *testing.T
	data   datadir.Dir
	mirror bool
	look   live.Look
}

func newScene(t *testing.T) *scene {
	return &scene{Session: transcripttest.New(t, t.TempDir(), "abc", t.TempDir(), morning), t: t, data: datadir.Dir(t.TempDir())}
}

// another starts a later session with the same data folder.
func (s *scene) another(id, cwd string) *scene {
	return &scene{Session: transcripttest.New(s.t, s.t.TempDir(), id, cwd, s.Now.Add(time.Hour)), t: s.t, data: s.data}
}

func (s *scene) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) options() live.Options {
	return live.Options{Data: s.data, Tracker: plan.DefaultOptions(), Mirror: s.mirror, Now: s.Now}
}

func (s *scene) payload(fields object) claude.Payload {
	all := object{"session_id": s.ID, "transcript_path": s.Path, "cwd": s.Cwd}
	maps.Copy(all, fields)
	data, err := json.Marshal(all)
	s.must(err)
	payload, err := claude.ReadPayload(bytes.NewReader(data))
	s.must(err)
	return payload
}

func (s *scene) tryDrawing() (string, error) {
	s.Flush()
	return live.StatusLine(s.options(), s.payload(nil), s.look)
}

func (s *scene) draw() string {
	s.t.Helper()
	text, err := s.tryDrawing()
	s.must(err)
	return text
}

func (s *scene) shows(pattern string) {
	s.t.Helper()
	if text := s.draw(); !regexp.MustCompile(pattern).MatchString(text) {
		s.t.Errorf("the status line is %q, want %s", text, pattern)
	}
}

// fullRead draws with no saved state and no history.
func (s *scene) fullRead() string {
	fresh := *s
	fresh.data = datadir.Dir(s.t.TempDir())
	return fresh.draw()
}

// hook does not flush the transcript, which lags behind the hooks in Claude Code too.
func (s *scene) hook(event string, fields object) []plan.Receipt {
	s.t.Helper()
	all := object{"hook_event_name": event}
	maps.Copy(all, fields)
	payload := s.payload(all)
	s.must(live.AddHook(s.options(), payload))
	receipts, err := live.AfterHook(s.options(), payload)
	s.must(err)
	return receipts
}

func (s *scene) stop() []plan.Receipt {
	s.t.Helper()
	s.Flush()
	return s.hook("Stop", nil)
}

func (s *scene) folder() datadir.Dir { return live.Folder(s.data, s.payload(nil)) }

func (s *scene) records() (records []ledger.Record) {
	data, err := s.data.Read(ledger.DoneFile)
	s.must(err)
	for line := range bytes.Lines(data) {
		var record ledger.Record
		s.must(json.Unmarshal(line, &record))
		records = append(records, record)
	}
	return records
}

func (s *scene) wantRecords(n int) {
	s.t.Helper()
	if records := s.records(); len(records) != n {
		s.t.Fatalf("the ledger has %+v, want %d records", records, n)
	}
}

func (s *scene) read(path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	s.must(err)
	return string(data)
}

func (s *scene) write(path, text string) {
	s.must(os.MkdirAll(filepath.Dir(path), 0o700))
	s.must(os.WriteFile(path, []byte(text), 0o600))
}
