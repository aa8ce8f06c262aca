package store_test

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/datadir"
)

// TestMain lets the test binary be another process on a board.
func TestMain(m *testing.M) {
	role := os.Getenv("BOARD_TEST_ROLE")
	if role == "" {
		os.Exit(m.Run())
	}
	if err := play(role, datadir.Dir(os.Args[1]), os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

const changesEach, contested = 200, 50

// play does a role's changes under a name, and prints the id of each task that
// it added or won once that is committed.
func play(role string, dir datadir.Dir, name string) error {
	board, err := store.Open(context.Background(), dir)
	if err != nil {
		return err
	}
	for i := range map[string]int{"one": 1, "add": changesEach, "claim": contested, "forever": 1 << 30}[role] {
		var task store.Task
		err := board.Write(context.Background(), store.Actor{Origin: store.ByTool, Name: name}, func(tx *store.Tx) (err error) {
			if role == "claim" {
				task, err = tx.Claim(store.ID(i+1), name)
			} else if task, err = tx.Add(store.Draft{Title: fmt.Sprint(name, " ", i), Tags: []string{name}}); err == nil {
				_, err = tx.Comment(task.ID, "with it or not at all")
			}
			return err
		})
		if err == nil {
			fmt.Println(task.ID)
		} else if !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
	return board.Close()
}

func process(t *testing.T, role, claudeDir, name string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], filepath.Join(claudeDir, "headway"), name)
	cmd.Env, cmd.Stderr = append(os.Environ(), "BOARD_TEST_ROLE="+role), os.Stderr
	return cmd
}

// together runs eight processes at once, and returns the ids that each printed.
func together(t *testing.T, role, claudeDir string) map[string][]string {
	t.Helper()
	var mu sync.Mutex
	var group sync.WaitGroup
	printed := map[string][]string{}
	for i := range 8 {
		group.Go(func() {
			name := fmt.Sprint("agent", i)
			out, err := process(t, role, claudeDir, name).Output()
			if err != nil {
				t.Errorf("%s: %v", name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			printed[name] = strings.Fields(string(out))
		})
	}
	group.Wait()
	return printed
}

func TestEightProcessesLoseNoChange(t *testing.T) {
	dir := t.TempDir() // they race to create the board too
	printed := together(t, "add", dir)
	board := boardtest.Open(t, dir)
	for name, ids := range printed {
		var stored []string
		for _, task := range board.List(store.Filter{Tag: name}).Tasks {
			stored = append(stored, fmt.Sprint(task.ID))
		}
		equal(t, name+"'s changes", len(ids), changesEach)
		equal(t, name+"'s tasks", stored, ids)
	}
}

func TestAClaimHasOneWinner(t *testing.T) {
	board := boardtest.New(t)
	for range contested {
		board.Add(store.Draft{Title: "Contested"})
	}
	wins := 0
	for name, ids := range together(t, "claim", board.ClaudeDir) {
		for _, text := range ids {
			id, err := store.ParseID(text)
			board.Must(err)
			equal(t, "the owner of "+text, board.Detail(id).Owner, name)
			wins++
		}
	}
	equal(t, "wins", wins, contested)
}

func TestAKilledWriterLosesNothingCommittedAndLeavesNoHalf(t *testing.T) {
	dir, committed := t.TempDir(), 0
	for round := range 5 {
		cmd := process(t, "forever", dir, "writer")
		out, err := cmd.StdoutPipe()
		if err = errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		for lines, seen := bufio.NewScanner(out), 0; lines.Scan(); seen++ {
			if committed++; seen == 10+37*round {
				_ = cmd.Process.Kill()
			}
		}
		_ = cmd.Wait()
	}
	board := boardtest.Open(t, dir)
	tasks := board.List(store.Filter{})
	if tasks.Total < committed || tasks.Total != len(tasks.Tasks) {
		t.Errorf("%d tasks are counted and %d listed, after %d were committed", tasks.Total, len(tasks.Tasks), committed)
	}
	for _, task := range tasks.Tasks {
		equal(t, task.String()+"'s comments", len(board.Detail(task.ID).Comments), 1)
	}
}

func TestASubscriberHearsAnotherProcess(t *testing.T) {
	board := boardtest.New(t)
	ctx, cancel := context.WithCancel(t.Context())
	changes, err := board.Store.Subscribe(ctx)
	board.Must(err)
	board.Must(process(t, "one", board.ClaudeDir, "other").Run())
	select {
	case <-changes:
		equal(t, "tasks", titles(board.List(store.Filter{})), []string{"other 0"})
	case <-time.After(time.Minute):
		t.Error("heard nothing")
	}
	cancel()
	board.Eventually("the channel is closed", func() bool { _, open := <-changes; return !open })
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no modes")
	}
	board := boardtest.Open(t, filepath.Join(t.TempDir(), "odd ?#% name"))
	board.Add(store.Draft{Title: "Secret"})
	entries, err := os.ReadDir(string(board.DataDir))
	board.Must(err)
	modes := map[string]string{}
	for _, entry := range entries {
		info, err := entry.Info()
		board.Must(err)
		modes[entry.Name()] = info.Mode().String()
	}
	folder, err := os.Stat(string(board.DataDir))
	board.Must(err)
	equal(t, "the folder", folder.Mode().String(), "drwx------")
	const private = "-rw-------"
	equal(t, "files", modes, map[string]string{"board.db": private, "board.db-changed": private, "board.db-shm": private, "board.db-wal": private})
}

func TestAnUnusableDatabaseIsRefusedAndLeftAsItIs(t *testing.T) {
	sample, err := os.ReadFile(sampleDatabase(t).Path(store.FileName))
	if err != nil {
		t.Fatal(err)
	}
	for name, bad := range map[string]struct {
		content []byte
		sql     string
		want    error
	}{
		"not SQLite":        {content: bytes.Repeat([]byte("my notes\n"), 500), want: store.ErrCorrupt},
		"cut short":         {content: sample[:len(sample)/3], want: store.ErrCorrupt},
		"schema scribbled":  {content: append(append(sample[:100:100], bytes.Repeat([]byte{0xff}, 900)...), sample[1000:]...), want: store.ErrCorrupt},
		"another program's": {sql: "CREATE TABLE recipes (name)", want: store.ErrCorrupt},
		"newer":             {content: sample, sql: "PRAGMA user_version = 99", want: store.ErrNewer},
	} {
		t.Run(name, func(t *testing.T) {
			dir := datadir.Dir(t.TempDir())
			db, err := sql.Open("sqlite", dir.Path(store.FileName))
			if err = errors.Join(err, dir.Write(store.FileName, bad.content)); err == nil && bad.sql != "" {
				_, err = db.ExecContext(t.Context(), bad.sql)
			}
			if err = errors.Join(err, db.Close()); err != nil {
				t.Fatal(err)
			}
			before, _ := dir.Read(store.FileName)
			_, err = store.Open(t.Context(), dir)
			if !errors.Is(err, bad.want) || !strings.Contains(err.Error(), dir.Path(store.FileName)) {
				t.Errorf("got %v, want an error that names the file and says it %v", err, bad.want)
			}
			if after, _ := dir.Read(store.FileName); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}
