package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/transcripttest"
)

// A user runs the program as Claude Code does, with a home and a project of its own.
type user struct {
	tb      testing.TB
	program string
	data    datadir.Dir
	project string
	env     []string
}

func newUser(tb testing.TB) *user {
	tb.Helper()
	home, err := filepath.EvalSymlinks(tb.TempDir())
	succeeds(tb, err)
	u := &user{tb: tb, program: "headway", data: datadir.Dir(filepath.Join(home, "claude", "headway")), project: filepath.Join(home, "shop")}
	u.env = []string{"HOME=" + home, "CLAUDE_CONFIG_DIR=" + u.data.ConfigFolder(), "PATH=" + os.Getenv("PATH"), "NO_COLOR=1", "COLUMNS=120"}
	succeeds(tb, os.Mkdir(u.project, 0o700))
	return u
}

func succeeds(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// session starts a transcript so long ago, where Claude Code would keep it.
func (u *user) session(id string, ago time.Duration) *transcripttest.Session {
	slug := strings.NewReplacer(string(filepath.Separator), "-", "_", "-", ".", "-", ":", "-").Replace(u.project)
	return transcripttest.New(u.tb, filepath.Join(u.data.ConfigFolder(), "projects", slug), id, u.project, time.Now().Add(-ago))
}

// payload flushes a session, and returns what a command is sent about it.
func (u *user) payload(s *transcripttest.Session, fields object) []byte {
	s.Flush()
	payload := object{
		"session_id": s.ID, "transcript_path": s.Path, "cwd": s.Cwd, "permission_mode": "default",
		"model": object{"id": "claude-opus", "display_name": "Opus"}, "context_window": object{"context_window_size": 1000000},
	}
	maps.Copy(payload, fields)
	data, err := json.Marshal(payload)
	succeeds(u.tb, err)
	return data
}

func stopEvent() object { return object{"hook_event_name": "Stop"} }

func toolEvent(name, id, tool string, input, result object) object {
	return object{"hook_event_name": name, "tool_use_id": id, "tool_name": tool, "tool_input": input, "tool_response": result}
}

func (u *user) command(stdin []byte, args ...string) *exec.Cmd {
	cmd := exec.Command(u.program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = u.project, u.env, bytes.NewReader(stdin)
	return cmd
}

// run returns all that a command prints. It has to exit 0.
func (u *user) run(stdin []byte, args ...string) string {
	u.tb.Helper()
	output, err := u.command(stdin, args...).CombinedOutput()
	if err != nil {
		u.tb.Errorf("headway %s: %v\n%s", args, err, output)
	}
	return string(output)
}

func (u *user) statusline(s *transcripttest.Session) string {
	u.tb.Helper()
	return u.run(u.payload(s, nil), "statusline")
}

func (u *user) stored(name string) string {
	data, err := u.data.Read(name)
	succeeds(u.tb, err)
	return string(data)
}
