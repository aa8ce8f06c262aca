package index_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/tasksmd"
	"github.com/headway/headway/cmd/internal/transcripttest"
	"github.com/headway/headway/plan"
)

func (f fixture) live() []store.LiveSession {
	return boardtest.Query(f.Board, func(tx *store.Tx) ([]store.LiveSession, error) {
		return tx.Live(store.SessionFilter{}, time.Now())
	})
}

func (f fixture) waitForState(state store.SessionState) store.LiveSession {
	f.t.Helper()
	var sessions []store.LiveSession
	f.Eventually("the session is "+string(state), func() bool {
		sessions = f.live()
		return len(sessions) == 1 && sessions[0].State == state
	})
	return sessions[0]
}

func TestFollowSeesNewFoldersRowsAndSubagents(t *testing.T) {
	f := setUp(t)
	f.follow() // before there is a projects folder
	session := f.Transcript("s1", "/code/app", time.Now()).Todos("> Add the <b>handler</b>", "Wire the routes")
	f.waitForState(store.Working)
	session.Todos("x Add the <b>handler</b>", "> Wire the routes")
	f.Eventually("the step is done", func() bool { return slices.Contains(f.tree(), "  Add the <b>handler</b>: done") })
	f.Add(store.Draft{Title: "By hand"})
	f.Eventually("TASKS.md has both", func() bool {
		page, _ := f.DataDir.Read(tasksmd.FileName)
		return strings.Contains(string(page), "By hand (open)") && strings.Contains(string(page), "Wire the routes (in_progress)")
	})

	agent := transcripttest.New(t, filepath.Join(strings.TrimSuffix(session.Path, ".jsonl"), "subagents"), "agent-a1", "/code/app", session.Rows.Now)
	for range 2 { // the first makes the folders
		at := agent.After(time.Second).Now.Truncate(time.Millisecond)
		agent.Call("Read", map[string]any{"file_path": "routes.go"})
		agent.Flush()
		f.Eventually("the subagent's row is read", func() bool { return f.live()[0].ActiveAt.Equal(at) })
	}
}

func TestTheHostSaysWhenItWaitsAndWhenItIsGone(t *testing.T) {
	f := setUp(t)
	f.follow()
	session := f.Transcript("s1", "/code/app", time.Now().Add(-time.Second)).Todos("> Build").Call("Bash", map[string]any{"command": "make"})
	f.waitForState(store.Working)

	file := session.Host(os.Getpid(), "waiting")
	equal(t, "the plan at a permission prompt", f.waitForState(store.NeedsYou).Status.Plans[0].State, plan.Waiting)
	f.Must(os.Remove(file))
	equal(t, "the plan after an exit", f.waitForState(store.Ended).Status.Plans[0].State, plan.Idle)

	resumed := exec.CommandContext(t.Context(), "sleep", "600")
	f.Must(resumed.Start())
	session.Host(resumed.Process.Pid, "busy")
	f.waitForState(store.Working)
	f.Must(resumed.Process.Kill())
	_ = resumed.Wait()
	f.waitForState(store.Ended)
}

func TestWithNoWordFromItsHostASilentSessionEnds(t *testing.T) {
	f := setUp(t)
	now := time.Now()
	f.Transcript("idle", "/code/app", now).Say("Done")
	f.Transcript("late", "/code/b", now).Todos("> One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight")
	f.Transcript("soon", "/code/c", now.Add(-time.Second)).Todos("> One")
	f.Transcript("asks", "/code/d", now.Add(-time.Minute)).Todos("> One").Call("AskUserQuestion", map[string]any{})
	f.index()
	for after, want := range map[time.Duration]string{
		0:             "asks waiting, soon working, late working, idle idle",
		time.Hour:     "asks waiting, late ended, idle ended, soon ended",
		5 * time.Hour: "late ended, idle ended, soon ended, asks ended",
	} {
		var got []string
		for _, s := range store.Advance(f.live(), now.Add(after)) {
			got = append(got, s.ID+" "+string(s.State))
			if s.State == store.Ended && s.Status.Activity != plan.Resting {
				t.Errorf("%s has ended, but is %s", s.ID, s.Status.Activity)
			}
		}
		equal(t, "after "+after.String(), strings.Join(got, ", "), want)
	}
}

func TestLiveSessionsAreIndexedFirstWithProgress(t *testing.T) {
	f := setUp(t)
	for day := range 5 {
		at := monday.AddDate(0, 0, day)
		f.Must(os.Chtimes(f.Transcript(at.Weekday().String(), "/code/app", at).Path, at, at))
	}
	f.Transcript("live", "/code/app", time.Now()).Todos("> Build")
	var reports [][2]int
	f.ix.OnProgress = func(done, total int) {
		if reports = append(reports, [2]int{done, total}); done == 1 {
			if sessions := f.live(); len(sessions) != 1 || sessions[0].ID != "live" {
				t.Errorf("at first the board has %v", sessions)
			}
		}
	}
	f.index()
	equal(t, "progress", reports, [][2]int{{1, 6}, {2, 6}, {3, 6}, {4, 6}, {5, 6}, {6, 6}})
}
