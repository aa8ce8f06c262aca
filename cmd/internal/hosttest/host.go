package hosttest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"flag"
	"maps"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// Entries for [Config.Env]. Current models are offered no list tools without the first.
const (
	TaskTools        = "CLAUDE_CODE_ENABLE_TODO_TOOLS=1"
	TodoWriteInstead = "CLAUDE_CODE_ENABLE_TASKS=0"
	ForegroundAgents = "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1"
)

const dummyKey = "headway-tests-need-no-real-key"

var patience = flag.Duration("patience", 90*time.Second, "how long a test waits for the host before it fails")

// Config says how a Host differs from a new user's Claude Code.
type Config struct {
	Env           []string       // further variables, as NAME=value
	Settings      map[string]any // top-level keys of settings.json
	Columns, Rows int            // of each terminal; 120 by 40 if zero
	Version       string         // a release that `make host` fetched; the pinned one if empty
}

// A Host is Claude Code as one user has it: a home, a project, and a model to
// talk to. Its Conversation is the main one. Any failure ends the test.
type Host struct {
	*Conversation

	Home      string // $HOME
	ConfigDir string // $CLAUDE_CONFIG_DIR
	Project   string // the trusted folder that every command starts in
	Bin       string // first on PATH, and holds claude
	URL       string // of the scripted API

	t      testing.TB
	config Config
	api    *api
	env    []string
}

// New sets up a Host that lasts until the test ends.
func New(t testing.TB, config Config) *Host {
	t.Helper()
	if errNotIsolated != nil {
		unavailable(t, "not running Claude Code: "+errNotIsolated.Error())
	}
	program := filepath.Join(Root(t), "build", "host", cmp.Or(config.Version, os.Getenv("HOST_VERSION"), "pinned"), "claude")
	if _, err := os.Stat(program); err != nil {
		unavailable(t, "Claude Code has not been fetched: run `make host`")
	}

	api := newAPI(t)
	server := httptest.NewServer(api)
	t.Cleanup(server.Close)

	home := scratchFolder(t)
	h := &Host{
		Conversation: api.main,
		Home:         home,
		ConfigDir:    filepath.Join(home, ".claude"),
		Project:      filepath.Join(home, "project"),
		Bin:          filepath.Join(home, "bin"),
		URL:          server.URL,
		t:            t,
		config:       config,
		api:          api,
	}
	h.furnish(program)
	return h
}

// scratchFolder stands in for t.TempDir, whose names are too long for the
// sockets that Claude Code makes and vary in length, which shows on the screen.
func scratchFolder(t testing.TB) string {
	t.Helper()
	folder := filepath.Join(os.TempDir(), "host-"+rand.Text()[:10])
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) }) // A child of the host may still be writing.
	return folder
}

func (h *Host) furnish(program string) {
	h.t.Helper()
	temp := filepath.Join(h.Home, "tmp")
	for _, folder := range []string{h.ConfigDir, h.Project, h.Bin, temp} {
		h.check(os.Mkdir(folder, 0o700))
	}
	h.check(os.Symlink(program, filepath.Join(h.Bin, "claude")))

	h.writeJSON(".claude.json", map[string]any{
		"hasCompletedOnboarding":  true,
		"hasSeenAutoDefaultNudge": true,
		"customApiKeyResponses":   map[string]any{"approved": []string{dummyKey[len(dummyKey)-20:]}},
		"projects":                map[string]any{h.Project: map[string]any{"hasTrustDialogAccepted": true}},
	})
	settings := map[string]any{
		"permissions":        map[string]any{"defaultMode": "default"},
		"spinnerTipsEnabled": false,
	}
	maps.Copy(settings, h.config.Settings)
	h.writeJSON("settings.json", settings)

	h.env = append([]string{
		"HOME=" + h.Home,
		"CLAUDE_CONFIG_DIR=" + h.ConfigDir,
		"TMPDIR=" + temp,
		"PATH=" + h.Bin + ":/usr/bin:/bin",
		"SHELL=/bin/bash",
		"LANG=C.UTF-8",
		"TERM=xterm-256color",
		"COLORTERM=truecolor",
		"ANTHROPIC_BASE_URL=" + h.URL,
		"ANTHROPIC_API_KEY=" + dummyKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		// The title starts with ✳, one of whose bytes the emulator takes for the end of the title.
		"CLAUDE_CODE_DISABLE_TERMINAL_TITLE=1",
	}, h.config.Env...)
}

func (h *Host) writeJSON(name string, value any) {
	h.t.Helper()
	data, err := json.MarshalIndent(value, "", "  ")
	h.check(err)
	h.WriteFile(filepath.Join(h.ConfigDir, name), string(data))
}

func (h *Host) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// WriteFile writes a file, and the folders that it needs.
func (h *Host) WriteFile(path, content string) {
	h.t.Helper()
	h.check(os.MkdirAll(filepath.Dir(path), 0o755))
	h.check(os.WriteFile(path, []byte(content), 0o644))
}

// Command prepares a program, given by its path, to run in the project with
// the Host's environment. It is killed when the test ends.
func (h *Host) Command(program string, args ...string) *exec.Cmd {
	return h.command(h.t.Context(), program, args...)
}

func (h *Host) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = h.Project
	cmd.Env = slices.Clone(h.env)
	cmd.WaitDelay = time.Second
	return cmd
}

// Run runs a program, given by its path, that must succeed, and returns its standard output.
func (h *Host) Run(program string, args ...string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), 3**patience)
	defer cancel()
	var stderr strings.Builder
	cmd := h.command(ctx, program, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		h.t.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

// Program returns the path of claude, for [Host.Command].
func (h *Host) Program() string { return filepath.Join(h.Bin, "claude") }

// Claude runs a one-off claude command that must succeed, and returns its standard output.
func (h *Host) Claude(args ...string) string {
	h.t.Helper()
	return h.Run(h.Program(), args...)
}

// InstallMod installs Headway from its [Marketplace] as a user would.
func (h *Host) InstallMod() {
	h.t.Helper()
	h.Claude("plugin", "marketplace", "add", Marketplace(h.t))
	h.Claude("plugin", "install", "headway@headway")
}

// Start starts an interactive Claude Code and waits for its prompt.
func (h *Host) Start(args ...string) *Terminal {
	h.t.Helper()
	term := h.Open(h.Program(), args...)
	term.Wait(promptBox)
	return term
}

// Open starts any program, given by its path, in a terminal.
func (h *Host) Open(program string, args ...string) *Terminal {
	h.t.Helper()
	return openTerminal(h.t, h.Command(program, args...), cmp.Or(h.config.Columns, 120), cmp.Or(h.config.Rows, 40))
}

// Transcripts lists the session transcripts that Claude Code has written.
func (h *Host) Transcripts() []string {
	h.t.Helper()
	paths, err := filepath.Glob(filepath.Join(h.ConfigDir, "projects", "*", "*.jsonl"))
	h.check(err)
	return paths
}

// Other returns the conversation of the requests whose first message or system
// prompt contains marker: a subagent's, a second session's, or that of a
// `claude -p` with no tools. Call it before the first of them is sent.
func (h *Host) Other(marker string) *Conversation {
	return h.api.conversation(marker)
}

// Eventually waits until a condition holds, and ends the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !within(*patience, holds) {
		t.Fatalf("gave up waiting for %s", what)
	}
}

func within(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
