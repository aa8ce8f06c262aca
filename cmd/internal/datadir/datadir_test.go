package datadir_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheFolderIsUnderClaudeCodes(t *testing.T) {
	home, other := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for variable, want := range map[string]string{"": filepath.Join(home, ".claude"), other: other} {
		t.Setenv("CLAUDE_CONFIG_DIR", variable)
		if dir, err := datadir.Default(); err != nil || string(dir) != filepath.Join(want, "headway") {
			t.Errorf("with %q: got %s, %v", variable, dir, err)
		}
	}
}

func TestAllThatIsWrittenIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no file modes")
	}
	dir := datadir.Dir(filepath.Join(t.TempDir(), "headway"))
	must(t, dir.Write("written", nil))
	must(t, dir.Cache("cached", nil))
	must(t, dir.Append("deeper/appended", nil))
	must(t, dir.Note("hook", errors.New("oops"), time.Now()))
	must(t, filepath.Walk(string(dir), func(path string, info os.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestAReaderNeverSeesHalfAWrite(t *testing.T) {
	const size = 1 << 18
	dir := datadir.Dir(t.TempDir())
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b", "c"} {
		writers.Go(func() {
			for range 10 {
				err := dir.Write("file", []byte(strings.Repeat(letter, size)))
				data, readErr := dir.Read("file")
				if err := errors.Join(err, readErr); err != nil || len(data) != size || data[0] != data[size-1] {
					t.Errorf("read %d bytes, %v", len(data), err)
				}
			}
		})
	}
	writers.Wait()
}

func TestAFailedWriteLeavesNothingBehind(t *testing.T) {
	dir := datadir.Dir(t.TempDir())
	must(t, dir.Write("folder/file", nil))
	err := dir.Write("folder", nil)
	if left, _ := filepath.Glob(dir.Path(datadir.TempPattern)); err == nil || left != nil {
		t.Errorf("got %v, and %v is left", err, left)
	}
}

func TestALockHasOneHolder(t *testing.T) {
	dir := datadir.Dir(t.TempDir())
	unlock, err := dir.Lock("lock", time.Time{})
	must(t, err)
	if _, err := dir.Lock("lock", time.Now().Add(5*time.Millisecond)); !errors.Is(err, datadir.ErrBusy) {
		t.Errorf("a second holder got %v", err)
	}
	time.AfterFunc(5*time.Millisecond, unlock)
	unlockAgain, err := dir.Lock("lock", time.Now().Add(time.Minute))
	must(t, err)
	unlockAgain()
}

func TestProblemsAreFewShortAndNotRepeated(t *testing.T) {
	dir, now := datadir.Dir(t.TempDir()), time.Now()
	for i := range 60 {
		must(t, dir.Note("hook", fmt.Errorf("%d%s", i, strings.Repeat("é", 1000)), now))
	}
	for _, after := range []time.Duration{0, time.Hour, time.Hour + time.Second} {
		must(t, dir.Note("statusline", errors.New("again"), now.Add(after)))
	}
	problems, err := dir.Problems()
	must(t, err)
	if len(problems) != 50 {
		t.Fatalf("%d problems are kept", len(problems))
	}
	if long, last := problems[48], problems[49]; !strings.HasPrefix(long.Cause, "59é") || len(long.Cause) > 500 || !last.At.Equal(now.Add(time.Hour)) {
		t.Errorf("the last two are %v and %v", long, last)
	}
}

func TestStoredProblemsOpenAndANewerLineIsKept(t *testing.T) {
	const newer = `{"version":2,"what":"else"}` + "\n"
	sample, err := os.ReadFile("../../../testdata/formats/errors-v1.jsonl")
	must(t, err)
	dir := datadir.Dir(t.TempDir())
	must(t, dir.Write(datadir.ProblemsFile, append(sample, newer...)))
	must(t, dir.Note("hook", errors.New("oops"), time.Now()))
	problems, _ := dir.Problems()
	data, _ := dir.Read(datadir.ProblemsFile)
	if len(problems) != 2 || problems[0].Cause != "the payload is not a whole JSON object" || !strings.Contains(string(data), newer) {
		t.Errorf("got %v from\n%s", problems, data)
	}
}
