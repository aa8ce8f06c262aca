package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestStatusLineReceiptAndMirrorLeaveTheRequestsUnchanged(t *testing.T) {
	if diff := cmp.Diff(sentToModel(t, false), sentToModel(t, true)); diff != "" {
		t.Errorf("the requests differ (-without +with):\n%s", diff)
	}
}

// sentToModel plays a plan and one more turn, and returns the lines of each request.
func sentToModel(t *testing.T, installed bool) (sent [][]string) {
	u := newUser(t, withTaskTools())
	u.Run("/usr/bin/git", "init", "--quiet")
	if installed {
		u.runs("install --statusline --mirror", 0)
	}
	term := u.Start()
	wantShown := func(onScreen, inMirror string) {
		t.Helper()
		if installed {
			term.WaitSeen(onScreen)
			ht.Eventually(t, inMirror+" in the mirror", func() bool { return strings.Contains(u.files(".claude/todos/session-*.md"), inMirror) })
		}
	}
	term.Prompt("Add a health endpoint")
	// One call at a time: the host answers calls made together in any order.
	u.Play(ht.CreateTasks("Add the handler"), ht.CreateTasks("Wire the routes"), ht.SetTask(1, "in_progress"))
	wantShown(`Add the handler \(0/2\)`, "- [▶] Add the handler\n- [ ] Wire the routes")
	u.Play(ht.SetTask(1, "completed"))
	wantShown(`Wire the routes \(1/2\)`, "1/2 (50%)")
	u.Reply(ht.SetTask(2, "completed"), ht.Say("It is in."))
	term.Wait("It is in")
	wantShown(`Stop says: Plan done in`, "2/2 (100%)")
	wantShown(`^ *Plan done in`, "- [x] Wire the routes")
	term.WaitGone("esc to interrupt")
	term.Prompt("Thank you")
	u.Reply(ht.Say("Any time."))
	term.Wait("Any time")
	term.Quit()

	if installed {
		u.runs("doctor", 0, `^ok +Recent errors +none`)
		if done, status := u.done(), u.Run("/usr/bin/git", "status", "--porcelain"); strings.Count(done, "\n") != 1 || status != "" {
			t.Errorf("the done log is %q, and git sees %q", done, status)
		}
	}
	for _, request := range u.Requests() {
		text := request.Get("{system,tools,messages}|@pretty").Raw
		sent = append(sent, strings.Split(strings.ReplaceAll(text, filepath.Base(u.Home), "HOME"), "\n"))
	}
	return sent
}

func TestAPermissionPromptIsOffTheStatusLinesClock(t *testing.T) {
	u := newUser(t, withTaskTools())
	u.runs("install --statusline", 0)
	term := u.seesTheLine()
	began := time.Now()
	u.Reply(ht.Shell("touch a.txt && until [ -e go ]; do sleep 0.1; done"))
	term.Wait("Do you want to proceed")
	ht.Eventually(t, "the line to say so", func() bool { return strings.Contains(u.Run(u.headway, "line"), "needs you") })
	const waited = 6 * time.Second
	time.Sleep(waited)
	term.Choose("Yes")
	term.Wait(`^ *Add the handler \(0/2\).*estimating`)
	u.WriteFile(filepath.Join(u.Project, "go"), "")
	u.Reply(ht.SetTask(1, "completed"), ht.SetTask(2, "completed"), ht.Say("It is in."))
	total, err := time.ParseDuration(strings.ReplaceAll(term.WaitSeen(`Plan done in ((?:\d+m )?\d+s)`)[1], " ", ""))
	if passed := time.Since(began); err != nil || total > passed-waited/2 {
		t.Errorf("the plan took %v of %v, %v", total, passed, err)
	}
}

func TestTheStatusLinePausesAtAnEscBeforeAnyReply(t *testing.T) {
	u := newUser(t, withTaskTools())
	u.runs("install --statusline", 0)
	term := u.seesTheLine()
	u.Reply(ht.Say("That is the plan."))
	term.Wait(`\(0/2\).*paused`)
	term.WaitGone("esc to interrupt")
	term.Prompt("Go on")
	term.Wait(`\(0/2\).*estimating`)
	term.Press(ht.Escape, "esc to interrupt")
	term.Wait(`\(0/2\).*paused`)
}

// files joins what the project's files hold.
func (u user) files(pattern string) string {
	paths, _ := filepath.Glob(filepath.Join(u.Project, pattern))
	var all []byte
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		all = append(all, data...)
	}
	return string(all)
}

func (u user) done() string {
	data, _ := os.ReadFile(filepath.Join(u.ConfigDir, "headway", "done.jsonl"))
	return string(data)
}
