package e2e

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them fit than there are cores.
	if err := flag.Set("test.parallel", "4"); err != nil {
		panic(err)
	}
	ht.Main(m)
}

const (
	// stepTime is long enough for two steps not to count as finished together.
	stepTime = 2500 * time.Millisecond

	// anyLine matches the line whatever it says, and nothing that the host draws.
	anyLine = `[▰▱]|Plan approved ·`
	// anyReceipt captures a receipt's total time.
	anyReceipt = `Plan done in ((?:\d+m )?\d+s)`
	busy       = `esc to interrupt`
)

const healthPlan = `# Add a health endpoint

## Context
The load balancer has nothing to probe.

## Build
1. Add the handler
2. Wire the routes
3. Report the database's state
4. Document the endpoint

## Verify
1. Write the tests
2. Run the whole suite
`

var (
	healthSteps = []string{
		"Add the handler", "Wire the routes", "Report the database's state",
		"Document the endpoint", "Write the tests", "Run the whole suite",
	}
	threeSteps = healthSteps[:3]

	inPlanMode = []string{"--permission-mode", "plan"}
	todoWrite  = []string{ht.TaskTools, ht.TodoWriteInstead}
)

// A setup says how a session differs from the usual one, which has the task
// tools, may run any command, and has Headway with its default settings.
type setup struct {
	ht.Config
	options map[string]any // Headway's settings
	args    []string       // for claude
	noMod   bool
}

// A session is Claude Code with Headway installed from its marketplace.
type session struct {
	*ht.Host
	*ht.Terminal
	t     testing.TB
	turns int
}

// start lets the test run beside others, and starts its session.
func start(t *testing.T, with setup) *session {
	t.Parallel()
	return install(t, with).launch(with.args...)
}

func install(t testing.TB, with setup) *session {
	t.Helper()
	if with.Env == nil {
		with.Env = []string{ht.TaskTools}
	}
	settings := map[string]any{
		"permissions":   map[string]any{"defaultMode": "default", "allow": []string{"Bash", "Write", "mcp__memory"}},
		"pluginConfigs": map[string]any{"headway@headway": map[string]any{"options": with.options}},
	}
	if with.options == nil {
		delete(settings, "pluginConfigs")
	}
	maps.Copy(settings, with.Settings)
	with.Settings = settings

	s := &session{Host: ht.New(t, with.Config), t: t}
	if !with.noMod {
		s.InstallMod()
	}
	return s
}

func (s *session) launch(args ...string) *session {
	s.Terminal = s.Start(args...)
	return s
}

// begin has Claude list tasks and start on the first, and leaves it in mid-turn.
func (s *session) begin(titles ...string) {
	s.t.Helper()
	s.Prompt("Add a health endpoint")
	s.list(titles...)
}

func (s *session) list(titles ...string) {
	s.t.Helper()
	s.Play(ht.CreateTasks(titles...), ht.SetTask(1, "in_progress"))
}

// advance finishes a task and starts the next.
func advance(id int) ht.Turn {
	return ht.Together(ht.SetTask(id, "completed"), ht.SetTask(id+1, "in_progress"))
}

// endTurn has Claude stop, after some last turns, and waits until it is idle.
func (s *session) endTurn(last ...ht.Turn) {
	s.t.Helper()
	s.turns++
	words := fmt.Sprintf("That was turn %d.", s.turns)
	s.Reply(append(last, ht.Say(words))...)
	s.Wait(words)
	s.WaitGone(busy)
}

// propose has Claude, in plan mode, write a plan and ask for approval.
func (s *session) propose(markdown string) {
	s.t.Helper()
	s.Prompt("Plan a health endpoint")
	planFile := regexp.MustCompile(regexp.QuoteMeta(filepath.Join(s.ConfigDir, "plans")) + `/[\w-]+\.md`)
	path := planFile.FindString(string(s.Play()))
	s.Reply(ht.Use("Write", ht.Input{"file_path": path, "content": markdown}), ht.Use("ExitPlanMode", ht.Input{}))
}

func (s *session) approve(markdown string) {
	s.t.Helper()
	s.propose(markdown)
	s.Choose("Yes, manually approve")
	s.Play()
}

// write has Claude write a file of the project.
func (s *session) write(name string) ht.Turn { return s.writeText(name, "package api\n") }

func (s *session) writeText(name, text string) ht.Turn {
	return ht.Use("Write", ht.Input{"file_path": filepath.Join(s.Project, name), "content": text})
}

// fakeProgram puts a shell script on Claude's PATH.
func (s *session) fakeProgram(name, script string) {
	path := filepath.Join(s.Bin, name)
	s.WriteFile(path, "#!/bin/sh\n"+script+"\n")
	s.Run("/bin/chmod", "+x", path)
}

func askForPort() ht.Turn {
	return ht.Use("AskUserQuestion", ht.Input{"questions": []ht.Input{{
		"question": "Which port should the endpoint use?", "header": "Port", "multiSelect": false,
		"options": []ht.Input{
			{"label": "8080", "description": "Beside the rest of the API"},
			{"label": "9090", "description": "A port of its own"},
		},
	}}})
}

// waitText waits for text in which only … is special: it stands for anything within the row.
func (s *session) waitText(text string) {
	s.t.Helper()
	s.Wait(literal(text))
}

func literal(text string) string { return strings.ReplaceAll(regexp.QuoteMeta(text), "…", ".*") }

// neverSaw fails the test if pattern has been on any screen since Forget.
func (s *session) neverSaw(pattern string) {
	s.t.Helper()
	if match := s.Seen(pattern); match != nil {
		s.t.Errorf("the screen showed %q", match[0])
	}
}

// The colours of the host's default theme.
const (
	green  = "#4eba65"
	yellow = "#ffc107"
	red    = "#ff6b80"
)

// wantColor checks the colour in which text starts.
func (s *session) wantColor(text, want string) {
	s.t.Helper()
	if _, cell := s.Find(text); hex(cell.Style.Fg) != want {
		s.t.Errorf("%q is drawn in %q, want %q", text, hex(cell.Style.Fg), want)
	}
}

// waitToast waits for a toast that starts with some words and, its rows joined, matches pattern.
func (s *session) waitToast(opening, pattern string) {
	s.t.Helper()
	ht.Eventually(s.t, "a toast like "+pattern, func() bool {
		return slices.ContainsFunc(s.Screens(), func(screen string) bool {
			return regexp.MustCompile(pattern).MatchString(toastOn(screen, opening))
		})
	})
}

// toastOn reads a toast out of the three rows of its box, which lies over other text.
func toastOn(screen, opening string) string {
	at := strings.Index(screen, opening)
	if at < 0 {
		return ""
	}
	rowStart := strings.LastIndex(screen[:at], "\n") + 1
	column := utf8.RuneCountInString(screen[rowStart:at])
	rows := strings.Split(screen[rowStart:], "\n")
	var words []string
	for _, row := range rows[:min(3, len(rows))] {
		if letters := []rune(row); len(letters) > column {
			words = append(words, strings.Fields(strings.Trim(string(letters[column:]), "│ "))...)
		}
	}
	return strings.Join(words, " ")
}

// receiptTotal waits for a receipt and returns the time that it gives.
func (s *session) receiptTotal() time.Duration {
	s.t.Helper()
	total, err := time.ParseDuration(strings.ReplaceAll(s.WaitSeen(anyReceipt)[1], " ", ""))
	if err != nil {
		s.t.Fatal(err)
	}
	return total
}
