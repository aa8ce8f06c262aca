package e2e

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

var picturesFolder = flag.String("pictures", "", "play the manual's scenes at a lifelike pace, and draw them into this folder")

// lifelike is how long the model takes over a step. Every time in a picture was really measured.
func lifelike(seconds int) time.Duration {
	if *picturesFolder == "" {
		return stepTime
	}
	return time.Duration(seconds) * time.Second
}

const handlerSource = `package api

func health(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprintln(w, "ok")
}
`

const routesSource = `package api

func routes(mux *http.ServeMux) {
	mux.HandleFunc("GET /health", health)
}
`

// playTwoSteps is the work that the pictures show.
func (s *session) playTwoSteps() {
	s.t.Helper()
	s.Play(
		ht.Together(ht.Say("The handler comes first."), s.writeText("health.go", handlerSource), advance(1)).After(lifelike(52)),
		ht.Together(ht.Say("Now it needs a route."), s.writeText("routes.go", routesSource), advance(2)).After(lifelike(44)),
	)
}

// hideHostsList puts away Claude Code's own list of tasks, until it next changes.
func (s *session) hideHostsList() {
	s.t.Helper()
	const ctrlT = "\x14"
	s.Press(ctrlT, "ctrl.t to hide tasks")
	s.WaitGone("◻")
}

func TestPicturesOfTheLine(t *testing.T) {
	t.Parallel()
	window := ht.Config{Columns: 96, Rows: 29}

	// This one runs long in the background while the other plays.
	slow := install(t, setup{Config: window}).launch(inPlanMode...)
	slow.approve(healthPlan)
	slow.list(healthSteps...)
	slow.Play(advance(1).After(lifelike(20)), advance(2).After(lifelike(20)))

	s := install(t, setup{Config: window, options: map[string]any{"lingerSeconds": 8}}).launch(inPlanMode...)
	s.fakeProgram("npm", "test -e health_test.go")
	var states []uv.Line
	state := func(from *session, caption, text string) {
		at, _ := from.Find(text)
		if len(states) > 0 {
			states = append(states, nil)
		}
		states = append(states, append(captionCells(caption), trimRight(from.Cells()[at.Y])...))
	}

	s.approve(healthPlan)
	state(s, "approved", "Plan approved · 2 stages")
	s.list(healthSteps...)
	state(s, "starting", "(0/6) ▱▱▱▱▱▱ estimating")
	s.playTwoSteps()
	s.Wait(`\(2/6\).* left`)
	s.hideHostsList()
	state(s, "under way", "(2/6)")
	s.picture("hero", "Headway's line above Claude Code's prompt", s.Cells())

	s.Play(ht.Together(ht.SetTask(4, "deleted"), ht.CreateTasks("Write the tests for timeouts", "Run the linter")))
	state(s, "revised", "plan revised +2 −1")
	s.Reply(askForPort())
	state(s, "waiting", "needs you")
	s.Choose("8080")
	s.Play(ht.Shell("npm test"))
	state(s, "failing", "npm test failed")
	state(slow, "running long", "on this step")
	s.endTurn(s.write("health_test.go"), ht.SetTask(3, "completed").After(lifelike(38)))
	state(s, "idle", "paused")

	s.Prompt("Go on")
	s.endTurn(ht.Together(
		ht.SetTask(5, "completed"), ht.SetTask(6, "completed"), ht.SetTask(7, "completed"), ht.SetTask(8, "completed"),
		ht.Say("The endpoint is in, and the suite passes."),
	).After(lifelike(75)))
	state(s, "done", "(7/7)")
	s.picture("line", "The states of Headway's line", states)
}

func TestPicturesOfThePane(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Columns: 132, Rows: 36}, args: inPlanMode})
	s.approve(healthPlan)
	s.list(healthSteps...)
	s.playTwoSteps()
	s.Play(
		ht.Use("TaskUpdate", ht.Input{"taskId": "4", "owner": "scribe"}),
		ht.Use("TaskUpdate", ht.Input{"taskId": "6", "addBlockedBy": []string{"5"}}),
	)
	s.startBackgroundWork()
	s.Play(s.writeText("db.go", "package api\n").After(lifelike(20)))
	s.hideHostsList()

	s.Prompt("/headway")
	s.Wait(`Background commands(?s:.*)Hide line`)
	s.picture("pane", "The pane, docked beside the conversation", s.Cells())
	s.Press(ht.Escape, anyStepRow)

	s.openFullPane()
	s.Wait(sideBySide + `(?s:.*)Hide line`)
	s.picture("pane-full", "The pane across the window", s.Cells()[:strings.Count(strings.TrimSpace(s.Screen()), "\n")+1])
}

func (s *session) picture(name, title string, rows []uv.Line) {
	s.t.Helper()
	if text := uv.Lines(rows).String(); strings.Contains(text, filepath.Base(s.Home)) {
		s.t.Errorf("the picture %q shows a path of this machine:\n%s", name, text)
	} else if *picturesFolder != "" {
		s.WriteFile(filepath.Join(*picturesFolder, name+".svg"), drawSVG(title, rows))
	}
}

func captionCells(caption string) uv.Line {
	cells := uv.NewLine(14)
	for i, letter := range caption {
		cells[i] = uv.Cell{Content: string(letter), Width: 1, Style: uv.Style{Attrs: uv.AttrFaint}}
	}
	return cells
}

// trimRight drops what follows the line: the gap, and whatever the host has put beyond it.
func trimRight(row uv.Line) uv.Line {
	for x := range len(row) - 3 {
		if !slices.ContainsFunc(row[x:x+3], func(c uv.Cell) bool { return c.Content != " " }) {
			return row[:x]
		}
	}
	return row
}
