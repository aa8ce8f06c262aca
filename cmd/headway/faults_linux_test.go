package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/ledger"
	"github.com/headway/headway/cmd/internal/transcripttest"
	"github.com/headway/headway/history"
)

// finishPlan adds a turn with a plan of one step.
func finishPlan(s *transcripttest.Session) {
	s.After(time.Minute).Prompt("One more thing")
	for _, status := range []string{"in_progress", "completed"} {
		s.Result(s.After(time.Minute).Call("TodoWrite", object{"todos": []object{{"content": "Fix it", "status": status}}}), "", nil)
	}
}

// wantPlans wants each of so many plans of one step once in the log, and once in the pace.
func (u *user) wantPlans(n int) {
	u.tb.Helper()
	lines, plans := 0, map[string]bool{}
	for line := range strings.Lines(u.stored(ledger.DoneFile)) {
		var record ledger.Record
		succeeds(u.tb, json.Unmarshal([]byte(line), &record))
		lines, plans[record.Plan] = lines+1, true
	}
	steps, err := ledger.Steps(u.data, history.Key(u.project))
	if lines != n || len(plans) != n || len(steps) != n || err != nil {
		u.tb.Errorf("want %d plans: got %d lines of %d plans, and %d step times, %v", n, lines, len(plans), len(steps), err)
	}
}

func TestFiftyProcessesRecordEachPlanOnce(t *testing.T) {
	u := newUser(t)
	var payloads [][]byte
	for _, id := range []string{"a", "b", "c", "d", "e"} {
		s := u.session(id, time.Hour)
		finishPlan(s)
		payloads = append(payloads, u.payload(s, stopEvent()))
	}
	outputs := make([]string, 55)
	var all sync.WaitGroup
	for i := range 50 {
		all.Go(func() { outputs[i] = u.run(payloads[i%5], []string{"hook", "statusline"}[i%2], "--mirror") })
	}
	all.Wait()
	for i, payload := range payloads { // on a slow machine all ten may have given up
		outputs[50+i] = u.run(payload, "hook", "--mirror")
	}
	u.wantPlans(5)
	index, _ := os.ReadFile(filepath.Join(u.project, ".claude/todos/_index.md"))
	receipts, someGaveUp := strings.Count(strings.Join(outputs, ""), "systemMessage"), u.stored("errors.jsonl") != ""
	if receipts > 5 || receipts < 5 && !someGaveUp || bytes.Count(index, []byte("1/1")) != 5 {
		t.Errorf("there were %d receipts, and the index is:\n%s", receipts, index)
	}
}

func TestProcessesKilledAnywhereRecordEachPlanOnce(t *testing.T) {
	u, random := newUser(t), rand.New(rand.NewPCG(1, 2))
	s := u.session("abc", 24*time.Hour)
	killed := 0
	for range history.MaxSteps {
		finishPlan(s)
		// Each try lives a little longer, until one gets to its end.
		for life := time.Millisecond; ; life += time.Duration(random.Int64N(int64(life / 2))) {
			cmd := u.command(u.payload(s, nil), "statusline", "--mirror")
			succeeds(t, cmd.Start())
			killer := time.AfterFunc(life, func() { _ = cmd.Process.Kill() })
			err := cmd.Wait()
			if killer.Stop(); err == nil {
				break
			}
			killed++
		}
	}
	u.wantPlans(history.MaxSteps)
	if problems := u.stored("errors.jsonl"); problems != "" || killed == 0 {
		t.Errorf("%d were killed, and the problems are %q", killed, problems)
	}
}

func TestADiskThatTakesNothingLosesNothing(t *testing.T) {
	for name, restrict := range map[string]func(*user, *exec.Cmd) (lift func()){"full": fillDisk, "read-only": makeReadOnly} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			s := u.session("abc", time.Hour)
			for range 3 { // more than the one block that a full disk has room for
				finishPlan(s)
			}
			u.statusline(s)
			finishPlan(s)
			s.After(time.Minute).Plan(2)
			for command, want := range map[string]string{"statusline": "(2/6)", "hook": ""} {
				cmd := u.command(u.payload(s, stopEvent()), command)
				lift := restrict(u, cmd)
				output, err := cmd.CombinedOutput()
				lift()
				if err != nil && cmd.Process == nil {
					t.Skip("no user namespaces:", err)
				}
				if err != nil || !strings.Contains(string(output), want) || want == "" && len(output) > 0 {
					t.Errorf("%s printed %q, %v", command, output, err)
				}
				u.wantPlans(3)
			}
			wantIn(t, u.statusline(s), "(2/6)")
			u.wantPlans(4)
		})
	}
}

// fillDisk makes each write fail part of the way through.
func fillDisk(_ *user, cmd *exec.Cmd) (lift func()) {
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 1 && exec "$@"`, "sh"}, cmd.Args...)
	return func() {}
}

// makeReadOnly uses a user namespace, in which even root has to heed a file's mode.
func makeReadOnly(u *user, cmd *exec.Cmd) (lift func()) {
	setMode := func(mode fs.FileMode) {
		succeeds(u.tb, filepath.WalkDir(string(u.data), func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) }))
	}
	setMode(0o500)
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}
	return func() { setMode(0o700) }
}
