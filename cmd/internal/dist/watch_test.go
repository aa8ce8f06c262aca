package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/headway/headway/cmd/internal/hosttest"
)

func TestDemoPlaysOnOneRowOfANarrowTerminal(t *testing.T) {
	u := newUser(t, hosttest.Config{Columns: 50, Rows: 10})
	term := u.Open(u.headway, "replay", "--speed", "400", filepath.Join(hosttest.Root(t), "testdata", "demo.jsonl"))
	term.WaitExit()
	term.Wait("Plan done in")
	if screen := strings.TrimSpace(term.Screen()); strings.Contains(screen, "\n") {
		t.Errorf("more than the receipt is left:\n%s", screen)
	}
	if out := term.Output(); !strings.Contains(out, "(3/7)") || !strings.Contains(out, "\x1b[31m") {
		t.Errorf("the steps did not play in colour: %q", out)
	}
}
