// Package boardtest gives the board's tests a real board in a scratch folder,
// and transcripts and tasks to fill it with.
package boardtest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/datadir"
)

// A Board is open until its test ends. Any failure ends the test.
type Board struct {
	Store     *store.Store
	ClaudeDir string
	DataDir   datadir.Dir

	t testing.TB
}

// New returns an empty board.
func New(t testing.TB) *Board {
	t.Helper()
	return Open(t, t.TempDir())
}

// Open returns the board in a Claude Code config folder, as a second process would.
func Open(t testing.TB, claudeDir string) *Board {
	t.Helper()
	b := &Board{ClaudeDir: claudeDir, DataDir: datadir.Dir(filepath.Join(claudeDir, "headway")), t: t}
	var err error
	b.Store, err = store.Open(context.Background(), b.DataDir)
	b.Must(err)
	t.Cleanup(func() { b.Must(b.Store.Close()) })
	return b
}

// Must ends the test if there is an error.
func (b *Board) Must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Try runs one operation as the person.
func (b *Board) Try(operate func(*store.Tx) (store.Task, error)) (store.Task, error) {
	return b.TryAs(store.Actor{Origin: store.ByPerson}, operate)
}

// TryAs runs one operation as an actor.
func (b *Board) TryAs(actor store.Actor, operate func(*store.Tx) (store.Task, error)) (task store.Task, err error) {
	err = b.Store.Write(context.Background(), actor, func(tx *store.Tx) error {
		task, err = operate(tx)
		return err
	})
	return task, err
}

// Do runs one operation as the person, which must succeed.
func (b *Board) Do(operate func(*store.Tx) (store.Task, error)) store.Task {
	b.t.Helper()
	task, err := b.Try(operate)
	b.Must(err)
	return task
}

// Add adds a task as the person.
func (b *Board) Add(draft store.Draft) store.Task {
	b.t.Helper()
	return b.Do(func(tx *store.Tx) (store.Task, error) { return tx.Add(draft) })
}

// Query returns what a query finds.
func Query[T any](b *Board, query func(*store.Tx) (T, error)) (found T) {
	b.t.Helper()
	b.Must(b.Store.Read(context.Background(), func(tx *store.Tx) (err error) {
		found, err = query(tx)
		return err
	}))
	return found
}

// List returns a page of tasks.
func (b *Board) List(filter store.Filter) store.Page {
	b.t.Helper()
	return Query(b, func(tx *store.Tx) (store.Page, error) { return tx.List(filter) })
}

// Detail returns a task with all that hangs on it.
func (b *Board) Detail(id store.ID) store.Detail {
	b.t.Helper()
	return Query(b, func(tx *store.Tx) (store.Detail, error) { return tx.Detail(id) })
}

// Eventually waits until a condition holds, and ends the test if it never does.
func (b *Board) Eventually(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Fill adds tasks like those of a board long in use, the same on every run:
// mostly done, in the projects /code/app0 to /code/app39, with the tags tag0 to
// tag29, and a few on the board "team". One title in five has "test" in it.
func (b *Board) Fill(tasks int) {
	b.t.Helper()
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // made-up tasks
	statuses := slices.Concat(slices.Repeat([]store.Status{store.Done}, 14), slices.Repeat([]store.Status{store.Ready}, 4),
		[]store.Status{store.InProgress, store.Blocked})
	verbs := []string{"Add", "Fix", "Test", "Document", "Refactor"}
	nouns := []string{"handler", "login form", "cache", "migration", "parser", "設定画面", "router", "exporter"}
	var parent store.Task
	for added := 0; added < tasks; {
		b.Must(b.Store.Write(context.Background(), store.Actor{Origin: store.ByPerson}, func(tx *store.Tx) error {
			for end := min(tasks, added+1000); added < end; added++ {
				draft := store.Draft{
					Title:  fmt.Sprintf("%s the %s of module%d", verbs[random.IntN(5)], nouns[random.IntN(8)], random.IntN(5000)),
					Status: statuses[random.IntN(20)], Priority: store.Priorities()[random.IntN(3)], ParentID: parent.ID,
					Tags: []string{fmt.Sprint("tag", random.IntN(1+random.IntN(30)))},
				}
				if added%8 == 0 {
					draft.ParentID, draft.Project = 0, fmt.Sprint("/code/app", random.IntN(1+random.IntN(40)))
				}
				if added%800 == 0 {
					draft.Board = "team"
				}
				task, err := tx.Add(draft)
				if err != nil {
					return err
				}
				if draft.ParentID == 0 {
					parent = task
				}
			}
			return nil
		}))
	}
}

// Latency runs work as a benchmark, and also reports its 95th percentile.
func Latency(b *testing.B, work func(i int)) {
	b.Helper()
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		work(len(times))
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
