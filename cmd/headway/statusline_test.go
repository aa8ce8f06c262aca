package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/view"
)

func wantIn(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("no %q in %q", part, text)
	}
}

func TestTheLineIsOneRowThatFits(t *testing.T) {
	const family = "👨‍👩‍👧‍👦"
	for _, title := range []string{strings.Repeat("Wire the route ", 10), strings.Repeat("設定"+family, 12)} {
		u := newUser(t)
		s := u.session("abc", time.Minute)
		s.Prompt("Go")
		s.Create(title, "Test it")
		for columns, width := range map[string]int{"80": 80, "": 80, "junk": 80, "40": 40, "41": 41, "42": 42, "43": 43} {
			u.env = append(u.env, "COLUMNS="+columns)
			row, rest, _ := strings.Cut(u.statusline(s), "\n")
			halfAFamily := strings.ContainsAny(strings.ReplaceAll(row, family, ""), family+"\ufffd")
			if view.Cells(row) > width-hostMargin || rest != "" || !strings.Contains(row, "(0/2)") || halfAFamily {
				t.Errorf("COLUMNS=%s: got %q and then %q", columns, row, rest)
			}
		}
	}
}

func TestAPipeLeftOpenHoldsNoProcess(t *testing.T) {
	for _, command := range []string{"statusline", "hook"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			s := u.session("abc", time.Second)
			s.Prompt("Go")
			s.Create("Dig")
			s.Update(1, "completed")
			payload := u.payload(s, stopEvent())
			send := func(input []byte) string {
				cmd := u.command(nil, command)
				cmd.Stdin = nil
				stdin, err := cmd.StdinPipe() // closed once the process has exited
				succeeds(t, err)
				_, err = stdin.Write(input)
				succeeds(t, err)
				output, err := cmd.CombinedOutput()
				succeeds(t, err)
				return string(output)
			}
			wantIn(t, strings.ToLower(send(payload)), "done")
			if output := send(payload[:len(payload)/2]); output != "" {
				t.Errorf("half a payload printed %q", output)
			}
			wantIn(t, u.stored("errors.jsonl"), "gave up after")
		})
	}
}

func TestOnlyTheNamedConfigFolderIsUsed(t *testing.T) {
	u := newUser(t)
	usual := filepath.Join(filepath.Dir(u.project), ".claude", "headway")
	succeeds(t, os.MkdirAll(usual, 0o700))
	succeeds(t, os.WriteFile(filepath.Join(usual, "hidden"), nil, 0o600))
	s := u.session("abc", time.Hour)
	s.Plan(6)
	wantIn(t, u.run(u.payload(s, stopEvent()), "hook"), "Plan done")
	s.Plan(1)
	wantIn(t, u.statusline(s), "(1/6)")
	wantIn(t, u.run(nil, "line"), "(1/6)")
	wantIn(t, u.stored("done.jsonl"), `"steps":6`)
	if files, _ := os.ReadDir(usual); len(files) != 1 {
		t.Errorf("~/.claude/headway has %v", files)
	}
}

func TestLineShowsTheNewestSessionOfTheFolderOrItsRepository(t *testing.T) {
	u := newUser(t)
	below := filepath.Join(u.project, "api")
	succeeds(t, os.Mkdir(below, 0o700))
	var paths []string
	for i, id := range []string{"older", "newer"} {
		s := u.session(id, time.Minute)
		s.Prompt("Go")
		s.Create("Fix #(" + id + ")")
		s.Flush()
		paths = append(paths, s.Path)
		succeeds(t, os.Chtimes(s.Path, time.Time{}, time.Now().Add(time.Duration(i-2)*time.Hour)))
	}
	got := []string{u.run(nil, "line"), u.run(nil, "line", "--tmux"), u.run(nil, "line", below)}
	succeeds(t, os.Mkdir(filepath.Join(u.project, ".git"), 0o700))
	got = append(got, u.run(nil, "line", below))
	for _, path := range paths {
		succeeds(t, os.Chtimes(path, time.Time{}, time.Now().Add(-25*time.Hour)))
	}
	got = append(got, u.run(nil, "line"))
	for i := range got {
		got[i], _, _ = strings.Cut(got[i], " (0/1)")
	}
	if want := []string{"Fix #(newer)", "Fix ##(newer)", "", "Fix #(newer)", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnotherStatusLineShowsAboveAndHoldsNothingUp(t *testing.T) {
	u := newUser(t)
	s := u.session("abc", 5*time.Minute)
	s.Plan(2)
	const slow = "echo run >> runs; until [ -e go ] || [ ! -e runs ]; do sleep 0.05; done; echo mine"
	tick := func(clock int) string {
		return u.run(u.payload(s, object{"cost": object{"total_duration_ms": clock}}), "statusline", "--beside", slow)
	}
	if got := tick(0); !strings.HasPrefix(got, "Wire the routes") {
		t.Errorf("while the other runs, got %q", got)
	}
	succeeds(t, os.WriteFile(filepath.Join(u.project, "go"), nil, 0o600))
	for deadline := time.Now().Add(time.Minute); u.stored("sessions/abc/beside.txt") == "" && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	for clock := range 5 {
		wantIn(t, tick(clock), "mine\nWire the routes")
	}
	if text, _ := os.ReadFile(filepath.Join(u.project, "runs")); string(text) != "run\n" {
		t.Errorf("its runs were %q", text)
	}
}
