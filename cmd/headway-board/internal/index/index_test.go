package index_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

var (
	monday = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	steps  = []string{"Add the handler", "Wire the routes", "Write the tests"}
)

// A fixture is a board with an indexer, whose problems fail the test.
type fixture struct {
	*boardtest.Board

	t  *testing.T
	ix *index.Indexer
}

func setUp(t *testing.T) fixture {
	t.Helper()
	return fixtureOf(t, boardtest.New(t))
}

func fixtureOf(t *testing.T, board *boardtest.Board) fixture {
	t.Helper()
	return fixture{board, t, &index.Indexer{
		Store: board.Store, ClaudeDir: board.ClaudeDir, DataDir: board.DataDir, OnProblem: func(err error) { t.Error(err) },
	}}
}

func (f fixture) index() {
	f.t.Helper()
	f.Must(f.ix.CatchUp(f.t.Context()))
}

func (f fixture) follow() {
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- f.ix.Follow(ctx) }()
	f.t.Cleanup(func() {
		stop()
		f.Must(<-done)
	})
}

// tree returns every task as "title: status", subtasks indented under their parents.
func (f fixture) tree() []string {
	var lines []string
	all := f.List(store.Filter{}).Tasks
	var walk func(parent store.ID, indent string)
	walk = func(parent store.ID, indent string) {
		for _, task := range all {
			if task.ParentID == parent {
				lines = append(lines, fmt.Sprintf("%s%s: %s", indent, task.Title, task.Status))
				walk(task.ID, indent+"  ")
			}
		}
	}
	walk(0, "")
	return lines
}

// wantTree indexes, and then wants these tasks.
func (f fixture) wantTree(want ...string) {
	f.t.Helper()
	f.index()
	equal(f.t, "tasks", f.tree(), want)
}

func (f fixture) roles(id store.ID) (roles []string) {
	for _, link := range f.Detail(id).Links {
		roles = append(roles, link.Session+" "+string(link.Role))
	}
	return roles
}

func (f fixture) plans() []store.Plan {
	return boardtest.Query(f.Board, func(tx *store.Tx) ([]store.Plan, error) { return tx.Plans(store.PlanFilter{}) })
}

func (f fixture) export() string {
	return boardtest.Query(f.Board, func(tx *store.Tx) (string, error) {
		var out strings.Builder
		err := tx.Export(&out)
		return out.String(), err
	})
}

// move makes the indexer read a transcript from its start, as entering a worktree does.
func (f fixture) move(path string) {
	folder := filepath.Dir(path) + "-worktree"
	f.Must(os.MkdirAll(folder, 0o700))
	f.Must(os.Rename(path, filepath.Join(folder, filepath.Base(path))))
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestAPlanBecomesTasksThatOutliveItsTranscript(t *testing.T) {
	f := setUp(t)
	session := f.Transcript("s1", "/code/app", monday).
		Todos("> Add the handler", "  Parse the query", "Wire the routes", "Polish").After(time.Minute)
	f.wantTree("Plan: Add the handler: in_progress",
		"  Add the handler: in_progress", "    Parse the query: open", "  Wire the routes: open", "  Polish: open")

	session.Todos("x Add the handler", "x   Parse the query", "x Wire the HTTP routes")
	done := []string{"Plan: Add the handler: done", "  Add the handler: done", "    Parse the query: done", "  Wire the HTTP routes: done"}
	f.wantTree(done...)
	equal(t, "sessions of the first step", f.roles(2), []string{"s1 created", "s1 advanced", "s1 finished"})
	equal(t, "when it was completed", f.Detail(2).CompletedAt.Truncate(time.Second), monday.Add(time.Minute))

	f.Must(os.Truncate(session.Path, 1500))
	f.wantTree(done...)
	f.Must(os.Remove(session.Path))
	f.wantTree(done...)
}

func TestBlockersAndOwnersComeAlong(t *testing.T) {
	f := setUp(t)
	session := f.Transcript("s1", "/code/app", monday)
	session.Rows.Create("Design", "Build")
	session.Call("TaskUpdate", map[string]any{"taskId": "2", "addBlockedBy": []string{"1"}, "owner": "bob"}).
		Result("ok", map[string]any{"success": true, "taskId": "2"})
	f.wantTree("Plan: Design: open", "  Design: open", "  Build: blocked")
	equal(t, "owner", f.Detail(3).Owner, "bob")

	session.Rows.Update(1, "completed")
	session.Say("Over to bob")
	f.wantTree("Plan: Design: in_progress", "  Design: done", "  Build: open")
}

func TestAnApprovedPlanIsOneTaskThatItsListTakesOver(t *testing.T) {
	const markdown = "# Health endpoint\n\n1. Add the handler\n2. Wire the routes\n"
	f := setUp(t)
	listed := f.Transcript("listed", "/code/app", monday).Approve(markdown)
	f.wantTree("Health endpoint: in_progress")
	listed.Work(2, time.Minute, steps[:2]...)
	f.wantTree("Health endpoint: done", "  Add the handler: done", "  Wire the routes: done")
	equal(t, "tags", f.Detail(1).Tags, []string{})

	f.Transcript("unlisted", "/code/other", monday).Approve(markdown).After(time.Minute).Say("All done, I believe")
	f.index()
	task := f.Detail(4)
	equal(t, "a plan with no list", fmt.Sprint(task.Status, task.Tags, task.Notes), "open[approved-plan]1. Add the handler\n2. Wire the routes")
}

func TestAPersonsEditsAndDeletionsStand(t *testing.T) {
	f := setUp(t)
	session := f.Transcript("s1", "/code/app", monday).Todos("> Add the handler", "Wire the routes", "Write the tests", "Polish")
	f.index()
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Update(2, store.Patch{Title: new("Mine")}) })
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Update(3, store.Patch{Status: new(store.Blocked)}) })
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Delete(4) })
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Comment(5, "Keep this") })

	session.After(time.Minute).Todos("x Add the health handler", "x Wire the HTTP routes", "> Write the tests")
	want := []string{"Plan: Add the handler: in_progress", "  Mine: done", "  Wire the HTTP routes: blocked", "  Polish: open"}
	f.wantTree(want...)
	f.move(session.Path)
	f.wantTree(want...)

	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Delete(1) })
	session.Todos("x Add the health handler", "x Wire the HTTP routes", "x Write the tests", "> Release")
	f.wantTree()
}

// story writes plans that are finished, joined, revised and abandoned.
func story(session *boardtest.Transcript, between func()) {
	for _, write := range []func(){
		func() { session.Approve("# Health\n\n1. Add the handler\n2. Wire the routes\n") },
		func() { session.Work(1, time.Minute, steps...) },
		func() { session.After(time.Minute).Todos("x "+steps[0], "x "+steps[1], "x "+steps[2]).Say("Done") },
		func() { session.After(time.Hour).Prompt("Next").Rows.Create("Measure", "Tune") },
		func() { session.After(time.Minute).Rows.Update(1, "completed") },
		func() { session.After(time.Minute).Rows.Update(2, "completed") },
		func() { session.After(time.Second).Rows.Create("Report") },
		func() { session.Say("Stuck").Prompt("Why?").Say("Because").Prompt("Oh").Say("Yes") },
	} {
		write()
		session.Rows.Flush()
		between()
	}
}

func TestReadingInPiecesEqualsReadingWholeOrTwice(t *testing.T) {
	pieces, whole := setUp(t), setUp(t)
	story(pieces.Transcript("s1", "/code/app", monday), pieces.index)
	session := whole.Transcript("s1", "/code/app", monday)
	story(session, func() {})
	want := []string{
		"Health: done", "  Add the handler: done", "  Wire the routes: done", "  Write the tests: done",
		"Plan: Measure: open", "  Measure: done", "  Tune: done", "  Report: open",
	}
	whole.wantTree(want...)
	pieces.wantTree(want...)
	equal(t, "timelines", pieces.plans(), whole.plans())

	before := whole.export()
	whole.move(session.Path)
	whole.index()
	equal(t, "after reading again", strings.ReplaceAll(whole.export(), "-worktree", ""), before)
}

func TestIndexersAtOnceDoubleNothing(t *testing.T) {
	f := setUp(t)
	const sessions = 30
	for i := range sessions {
		f.Transcript(fmt.Sprint("s", i), fmt.Sprint("/code/app", i), monday).Work(3, time.Minute, steps...)
	}
	var group sync.WaitGroup
	for range 3 {
		other := fixtureOf(t, boardtest.Open(t, f.ClaudeDir))
		group.Go(func() {
			if err := other.ix.CatchUp(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	equal(t, "tasks", f.List(store.Filter{}).Total, sessions*4)
	equal(t, "sessions of a step", len(f.roles(2)), 3)
}

func TestHistoryFeedsTheEstimatesOfItsProjectAlone(t *testing.T) {
	f := setUp(t)
	f.Transcript("past", "/code/slow", monday).Work(3, 9*time.Minute, steps...)
	f.index()
	for _, name := range []string{"slow", "other"} {
		f.Transcript(name, "/code/"+name, time.Now()).Todos("> Measure the cache", "Tune it", "Report")
	}
	f.index()

	history := map[string]int{}
	for _, s := range f.live()[:2] {
		history[s.ID] = s.Status.Plans[0].Estimate.Basis.HistorySteps
	}
	equal(t, "steps of history", history, map[string]int{"slow": 3, "other": 0})
	first := map[string]store.Millis{}
	for _, p := range f.plans() {
		first[p.Session] = p.Forecasts[0].Left
	}
	if first["slow"] <= first["other"] {
		t.Errorf("first forecasts are %v, want the slow project's to be the longer", first)
	}
	for _, pace := range boardtest.Query(f.Board, (*store.Tx).Paces) {
		if pace.Project == "/code/slow" {
			equal(t, "plans, finished, steps, median in minutes, forecasts",
				[]int{pace.Plans, pace.Finished, pace.Steps, int(pace.Step.Duration().Minutes()), pace.Forecasts}, []int{2, 1, 3, 9, 3})
		}
	}
}

func TestLeftOutProjectsAreNotIndexed(t *testing.T) {
	f := setUp(t)
	_, err := config.Update(f.DataDir, []byte(`{"exclude": ["clients"]}`))
	f.Must(err)
	f.Transcript("s1", "/code/clients/acme", monday).Todos("Secret")
	f.Transcript("s2", "/code/app", monday).Todos("Public")
	f.wantTree("Plan: Public: open", "  Public: open")
}

func TestAnUnreadableTranscriptDoesNotStopTheRest(t *testing.T) {
	f := setUp(t)
	session := f.Transcript("s1", "/code/app", monday).Todos("Public")
	folder := filepath.Dir(session.Path)
	f.Must(os.WriteFile(filepath.Join(folder, "junk.jsonl"), []byte("\x00\xff{not json\n"), 0o600))
	f.Must(os.Symlink(folder, filepath.Join(folder, "folder.jsonl")))
	var problems []string
	f.ix.OnProblem = func(err error) { problems = append(problems, filepath.Base(err.Error())) }
	f.wantTree("Plan: Public: open", "  Public: open")
	equal(t, "problems", problems, []string{"folder.jsonl is not a regular file"})
}

func TestForgettingLeavesNoTrace(t *testing.T) {
	for name, forget := range map[string]func(*store.Tx) error{
		"session": func(tx *store.Tx) error { return tx.ForgetSession("zebrasession") },
		"project": func(tx *store.Tx) error { return tx.ForgetProject("/code/zebraproject") },
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			secret := f.Transcript("zebrasession", "/code/zebraproject", monday).Todos("> Feed the zebra", "Wash the zebra", "Sell the zebra")
			f.index()
			before := f.export()
			f.Add(store.Draft{Title: "Kept"})
			f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Block(5, 2) })
			f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Delete(4) })
			_, err := f.TryAs(store.Actor{Origin: store.ByTool, Session: "zebrasession"},
				func(tx *store.Tx) (store.Task, error) { return tx.Comment(5, "About the zebra") })
			f.Must(err)

			f.Do(func(tx *store.Tx) (store.Task, error) { return store.Task{}, forget(tx) })
			f.Must(f.Store.Scrub(t.Context()))
			secret.Todos("x Feed the zebra", "> Ride the zebra")
			f.wantTree("Kept: open")
			_, err = f.Store.Import(t.Context(), []byte(before))
			f.Must(err)
			f.wantTree("Kept: open")

			files, _ := filepath.Glob(f.DataDir.Path("*"))
			for _, file := range files {
				// The search index stores a word without the start that it shares with the one before.
				if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("ebra")) {
					t.Errorf("%s still has it", filepath.Base(file))
				}
			}
		})
	}
}
