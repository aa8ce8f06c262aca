package live_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/live"
	"github.com/headway/headway/cmd/internal/view"
)

func TestAPlanShowsThenItsReceiptThenNothing(t *testing.T) {
	s := newScene(t)
	s.must(os.Remove(s.Path))
	s.shows(`^$`)

	s = newScene(t)
	s.Plan(5)
	s.shows(`^Update the documentation \(5/6\) ▰▰▰▰▰▱ ~\dm left\n$`)
	s.After(time.Minute).Update(6, "completed")
	s.shows(`Done \(6/6\)`)
	s.wantRecords(0)
	s.After(4 * time.Second)
	s.shows(`^Plan done in [^\n]*\n$`)
	s.wantRecords(1)
	s.After(8 * time.Second)
	s.shows(`^$`)
}

func TestOnlyNewBytesAreReadAndEachResultEqualsAFullRead(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	s.shows(`\(2/6\)`)
	before := s.read(s.Path)
	s.After(time.Minute).Update(3, "completed")
	s.Flush()
	whole := s.read(s.Path)
	for _, step := range []struct{ name, text, want string }{
		{"half a line", whole[:len(whole)-100], "(2/6)"},
		{"the rest of it", whole, "(3/6)"},
		{"truncated", before[:len(before)/3], "(0/6)"},
		{"replaced by a longer one", strings.ReplaceAll(whole, "Validate the", "Check the whole"), "Check the whole"},
		{"emptied", "", ""},
		{"written again", before, "(2/6)"},
	} {
		s.write(s.Path, step.text)
		if got, full := s.draw(), s.fullRead(); got != full || !strings.Contains(got, step.want) {
			t.Errorf("%s: got %q, and a full read gives %q", step.name, got, full)
		}
	}

	// Whatever read the middle again would complain of these lines.
	spoiled := before[:1000] + strings.Repeat("\nx", 5000) + before[11000:]
	s.write(s.Path, spoiled+whole[len(before):])
	s.shows(`\(3/6\)`)
}

func TestTicksShowWhatAFullReadWould(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	s.After(3*time.Minute + 30*time.Second) // soon overdue, when the line counts seconds
	lines := map[string]bool{}
	for tick := range 120 {
		s.After(700 * time.Millisecond)
		switch tick {
		case 90:
			s.look.Width = 40
		case 95:
			s.look.Style = view.ASCII
		case 100:
			s.look.Colour = true
		case 105:
			s.After(-time.Minute)
		case 110:
			s.Update(3, "completed")
		}
		got := s.draw()
		if lines[got] = true; got != s.fullRead() {
			t.Fatalf("tick %d shows %q, and a full read %q", tick, got, s.fullRead())
		}
	}
	if len(lines) < 20 {
		t.Errorf("only %d lines differed", len(lines))
	}
}

func TestATickWithNothingNewNeedsNoLock(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	s.draw()
	s.draw()
	unlock, err := s.folder().Lock("lock", time.Time{})
	s.must(err)
	defer unlock()
	s.After(10 * time.Second)
	s.shows(`\(2/6\)`)
}

func TestAPermissionPromptIsOffTheClock(t *testing.T) {
	s := newScene(t)
	s.Prompt("Build it")
	s.Create("Run make")
	call := object{"tool_name": "Bash", "tool_input": object{"command": "make"}}
	id := s.Call("Bash", object{"command": "make"})
	s.Flush()
	s.hook("PermissionRequest", call)
	s.shows("needs you")

	s.After(20 * time.Minute)
	if outside, err := live.Line(s.options(), s.Path, s.look); !strings.Contains(outside, "needs you") || err != nil {
		t.Errorf("outside Claude Code the line is %q, %v", outside, err)
	}
	s.shows("estimating") // Claude Code runs it again, so the prompt has closed

	s.After(30 * time.Second)
	call["tool_use_id"], call["duration_ms"] = id, 30_000
	s.hook("PostToolUse", call)
	s.Result(id, "", nil)
	s.Update(1, "completed")
	if receipts := s.stop(); len(receipts) != 1 || receipts[0].Total != 30*time.Second {
		t.Errorf("the receipts are %+v", receipts)
	}
}

// hostSays writes the status of the Claude Code with a PID.
func (s *scene) hostSays(pid int, session, status string) {
	s.write(filepath.Join(s.data.ConfigFolder(), "sessions", fmt.Sprint(pid, ".json")),
		fmt.Sprintf(`{"pid":%d,"sessionId":%q,"status":%q,"statusUpdatedAt":%d}`, pid, session, status, s.Now.UnixMilli()))
}

func TestTheLinePausesWhenTheHostRestsAndNoRowSaysSo(t *testing.T) {
	s := newScene(t)
	s.hostSays(1, s.ID, "idle")
	s.Plan(2)
	s.shows("left")
	s.After(time.Second)
	s.hostSays(2, "another", "idle")
	s.hostSays(3, s.ID, "busy") // and is then killed
	s.shows("left")

	s.After(time.Second)
	s.hostSays(4, s.ID, "idle")
	s.shows("paused")
	s.After(time.Minute).Prompt("Go on")
	s.shows("left")
}

func TestTheLinePausesOnceItsHostIsKilled(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	s.shows("left")
	const noProcess = 1<<31 - 1
	s.write(filepath.Join(s.data.ConfigFolder(), "sessions", "1.json"),
		fmt.Sprintf(`{"pid":%d,"procStart":"1","sessionId":%q,"status":"busy","statusUpdatedAt":1}`, noProcess, s.ID))
	s.shows("paused")
}

func TestTheLineOutsideHearsFromTheHostThatAPromptHasClosed(t *testing.T) {
	s := newScene(t)
	s.hostSays(1, s.ID, "busy")
	s.Plan(2)
	s.Call("Bash", object{"command": "make"})
	s.Flush()
	s.hook("PermissionRequest", object{"tool_name": "Bash", "tool_input": object{"command": "make"}})
	for _, want := range []string{"needs you", "left"} {
		if got, err := live.Line(s.options(), s.Path, s.look); !strings.Contains(got, want) || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
		s.After(time.Minute)
		s.hostSays(1, s.ID, "busy")
	}
}

func TestAWorktreeKeepsThePlanAndTheProjectsHistory(t *testing.T) {
	s := newScene(t)
	tree := t.TempDir()
	s.write(filepath.Join(s.Cwd, ".git/worktrees/fix/commondir"), "../..")
	s.write(filepath.Join(tree, ".git"), "gitdir: "+filepath.Join(s.Cwd, ".git/worktrees/fix"))
	s.Work(1)
	s.Plan(2)
	s.shows(`\(2/6\)`)

	old := s.Path
	s.Path, s.Cwd = filepath.Join(t.TempDir(), "abc.jsonl"), tree
	s.must(os.Rename(old, s.Path))
	s.shows(`\(2/6\)`)
	s.Path = old // a call that was on its way
	s.After(time.Minute).Update(9, "completed")
	s.shows(`\(3/6\)`)
	s.wantRecords(1)

	inTree, elsewhere := s.another("tree", tree), s.another("elsewhere", t.TempDir())
	inTree.Plan(0)
	elsewhere.Plan(0)
	if inTree.draw() == inTree.fullRead() || elsewhere.draw() != elsewhere.fullRead() {
		t.Errorf("the worktree shows %q, and another project %q", inTree.draw(), elsewhere.draw())
	}
}

func TestASessionThatExitedHasNoLineOutside(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	s.Flush()
	s.hook("SessionEnd", nil)
	if got, err := live.Line(s.options(), s.Path, s.look); got != "" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	s.shows(`\(2/6\).*paused`) // resumed
}

func TestInputPastALimitIsReportedAndTheRestShows(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	var todos []object
	for n := range 501 {
		todos = append(todos, object{"content": strings.Repeat("x", n+1), "status": "pending"})
	}
	s.Result(s.Call("TodoWrite", object{"todos": todos}), "", nil)
	s.Flush()
	s.write(s.Path, s.read(s.Path)+"not JSON\n")
	got, err := s.tryDrawing()
	if err == nil || !strings.Contains(err.Error(), "500") || !strings.Contains(err.Error(), "broken lines") || !strings.Contains(got, "(2/6)") {
		t.Errorf("got %q, %v", got, err)
	}
}
