package live_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/plan"
)

const samples = "../../../testdata/formats/session-v1"

func TestDamagedStateIsSetAsideAndTheTranscriptReadAgain(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	want, state := s.draw(), s.folder().Path("state.jsonl")
	whole := s.read(state)
	for _, damaged := range []string{whole[:len(whole)/2], whole[:10], "\x00\x00\x00", "{}\n{}\n"} {
		s.write(state, damaged)
		if got, err := s.tryDrawing(); got != want || err == nil || s.read(s.folder().Path("state.damaged")) != damaged {
			t.Errorf("from %.20q: got %q, %v", damaged, got, err)
		}
		s.shows(`\(2/6\)`)
	}
}

func TestANewerReleasesStateIsLeftAlone(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	want, state := s.draw(), s.folder().Path("state.jsonl")
	parts := strings.Split(s.read(state), `"version":1`)
	for i := 1; i < len(parts); i++ { // each layer has a version
		newer := strings.Join(parts[:i], `"version":1`) + `"version":2` + strings.Join(parts[i:], `"version":1`)
		s.write(state, newer)
		if got, err := s.tryDrawing(); got != want || !errors.Is(err, plan.ErrNewer) || s.read(state) != newer {
			t.Errorf("layer %d: got %q, %v", i, got, err)
		}
	}
}

func TestANewSessionPrunesTheOldOnes(t *testing.T) {
	s := newScene(t)
	leave := func(name string, age time.Duration) {
		s.must(os.MkdirAll(s.data.Path(name), 0o700))
		s.must(os.Chtimes(s.data.Path(name), s.Now.Add(-age), s.Now.Add(-age)))
	}
	for n := range 210 {
		leave(fmt.Sprint("sessions/", n), time.Duration(n)*time.Minute)
	}
	leave(".headway-killed.tmp", 15*24*time.Hour)
	leave("marketplace", 15*24*time.Hour)
	s.Plan(1)
	s.draw()
	for name, want := range map[string]bool{
		"sessions/abc": true, "sessions/198": true, "sessions/199": false, ".headway-killed.tmp": false, "marketplace": true,
	} {
		if _, err := os.Stat(s.data.Path(name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheStoredSamplesOpen(t *testing.T) {
	for name, want := range map[string]string{"state.jsonl": `^Wire the routes \(2/6\)`, "hooks.jsonl": `^\? Add the handler \(0/1\).*needs you`} {
		s := newScene(t)
		s.must(os.Remove(s.Path))
		s.write(s.folder().Path(name), s.read(samples, name))
		s.shows(want)
	}
}

func TestTheStoredFramesOpenOnlyUnderTheirOwnHeader(t *testing.T) {
	s := newScene(t)
	s.draw()
	s.draw()
	file, sample := s.folder().Path("statusline.frames"), s.read(samples, "statusline.frames")
	s.write(file, strings.Replace(sample, strings.Fields(sample)[1], strings.Fields(s.read(file))[1], 1))
	s.shows(`^Wire the routes \(2/6\)`)
	s.write(file, sample)
	s.shows(`^$`)
}

// FuzzSavedState wants any state to be used or refused without a panic, and to put
// no control character on the screen.
func FuzzSavedState(f *testing.F) {
	sample, err := os.ReadFile(filepath.Join(samples, "state.jsonl"))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(sample))
	f.Add(strings.Replace(string(sample), `"version":1`, `"version":1,"endings":[{"receipt":{"stages":[{"name":"Build"},{"name":"\u001b[2J"}]},"at":"2026-03-02T09:00:00Z"}]`, 1))
	f.Fuzz(func(t *testing.T, state string) {
		s := newScene(t)
		s.write(s.folder().Path("state.jsonl"), state)
		s.must(os.Remove(s.Path))
		got, _ := s.tryDrawing()
		s.After(time.Minute)
		later, _ := s.tryDrawing()
		if strings.ContainsFunc(got+later, func(r rune) bool { return r < ' ' && r != '\n' }) {
			t.Errorf("it shows %q, then %q", got, later)
		}
	})
}
