package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/internal/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

// A user has the real Claude Code and a headway binary.
type user struct {
	*hosttest.Host

	t       *testing.T
	headway string
}

func newUser(t *testing.T, config hosttest.Config) user {
	t.Helper()
	return user{hosttest.New(t, config), t, hosttest.Binary(t, "headway")}
}

// runs runs headway, and wants that exit status and each pattern in its output.
func (u user) runs(args string, status int, patterns ...string) {
	u.t.Helper()
	cmd := u.Command(u.headway, strings.Fields(args)...)
	out, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != status {
		u.t.Fatalf("headway %s exited %d, want %d:\n%s", args, got, status, out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).Match(out) {
			u.t.Fatalf("headway %s printed no %q:\n%s", args, pattern, out)
		}
	}
}

func (u user) settingsPath() string { return filepath.Join(u.ConfigDir, "settings.json") }

func (u user) settings() string {
	u.t.Helper()
	text, err := os.ReadFile(u.settingsPath())
	if err != nil {
		u.t.Fatal(err)
	}
	return string(text)
}

func (u user) wantSettings(want string) {
	u.t.Helper()
	if diff := cmp.Diff(want, u.settings()); diff != "" {
		u.t.Fatalf("settings (-want +got):\n%s", diff)
	}
}

// seesTheLine starts Claude Code, has it make a list, and waits for the line.
func (u user) seesTheLine() *hosttest.Terminal {
	u.t.Helper()
	term := u.Start()
	term.Prompt("Add a health endpoint")
	u.Reply(hosttest.CreateTasks("Add the handler", "Wire the routes"))
	term.Wait(`Add the handler \(0/2\)`)
	return term
}

func withTaskTools() hosttest.Config { return hosttest.Config{Env: []string{hosttest.TaskTools}} }

func TestModIsInstalledAndUninstalled(t *testing.T) {
	u := newUser(t, withTaskTools())
	const start = "\uFEFF{\r\n\t\"verbose\": false,\r\n\t\"permissions\": { \"defaultMode\": \"default\" }"
	const before = start + "\r\n}\r\n"
	u.WriteFile(u.settingsPath(), before)
	u.runs("doctor", 1, `^ok +Claude Code +2\.`, `^problem +Mod +not installed\n +Fix: run 'headway install'`)
	u.runs("install --dry-run", 0, `^Would run claude plugin install`, `^\+.*"headway@headway": true`)
	u.wantSettings(before)

	u.runs("install", 0, "^Installed the mod")
	installed := u.settings()
	if !strings.HasPrefix(installed, start) || strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
		t.Errorf("the settings lost their layout: %q", installed)
	}
	u.runs("install", 0, "^Nothing to change")
	u.wantSettings(installed)
	u.runs("doctor", 0, `^ok +Mod +\S+, enabled`, `^ok +List tools`)

	u.WriteFile(filepath.Join(u.ConfigDir, "headway/marketplace/plugin/headway.wasm"), "another release")
	u.runs("doctor", 1, `^problem +Mod +the installed copy is not the one in this binary`)
	u.runs("install", 0, "^Installed the mod")

	u.runs("uninstall", 0, `\ARemoved the mod.\n\z`)
	u.wantSettings(before)
	u.runs("doctor", 1, `^problem +Mod +not installed`)
	if listed := u.Claude("plugin", "marketplace", "list", "--json"); strings.Contains(listed, "headway") {
		t.Errorf("the marketplace is still known: %s", listed)
	}
	u.runs("uninstall", 0, "^Nothing to change")

	u.runs("install", 0)
	u.Claude("plugin", "disable", "headway@headway")
	u.runs("doctor", 1, `^problem +Mod +installed, but disabled`)
	u.runs("install", 0)
	u.seesTheLine()
}

func TestModFromACloneComesBack(t *testing.T) {
	u := newUser(t, withTaskTools())
	u.InstallMod()
	before := u.settings()
	u.runs("doctor", 0, `^ok +Mod`)
	u.runs("uninstall", 0, "installed another way")
	u.runs("install", 0, "no longer comes from")
	u.runs("uninstall", 0, `\AThe mod comes from .* again.\n\z`)
	u.wantSettings(before)
	u.seesTheLine()
}

func TestOldHostGetsTheStatusLine(t *testing.T) {
	config := withTaskTools()
	config.Version = "2.1.325"
	config.Settings = map[string]any{"statusLine": map[string]any{"type": "command", "command": `echo "Jo's own" 'line'`}}
	u := newUser(t, config)
	awkward := filepath.Join(u.Home, `Jo "O'Neil" $x`, "headway")
	u.Run("/usr/bin/install", "-D", u.headway, awkward)
	u.headway = awkward
	before := u.settings()

	u.runs("install", 1, `needs Claude Code 2\.1\.333 or later, and this is 2\.1\.325`)
	u.runs("doctor", 1, `^problem +Claude Code +2\.1\.325 is too old`)
	u.wantSettings(before)

	u.runs("install --statusline", 0)
	u.runs("doctor", 0, `^ok +Status line +set up`, `^ok +Hooks +set up`)
	u.seesTheLine().Wait("Jo's own line")
	u.runs("uninstall", 0)
	u.wantSettings(before)
}
