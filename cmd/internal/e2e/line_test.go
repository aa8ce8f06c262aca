package e2e

import (
	"strconv"
	"strings"
	"testing"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestLineFollowsTasksToAReceipt(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.waitText("Add the handler (0/3) ▱▱▱ estimating...")

	s.Play(advance(1).After(stepTime))
	s.waitText("Wire the routes (1/3) ▰▱▱ estimating...")
	s.Play(advance(2).After(stepTime))
	s.Wait(`Report the database's state \(2/3\) ▰▰▱ [<~]\d+m left`)

	s.endTurn(ht.SetTask(3, "completed").After(stepTime))
	s.WaitSeen(literal("(3/3) ▰▰▰"))
	s.waitToast("Plan done", anyReceipt+`, .* estimate\.`)
	s.WaitGone(anyLine)
	s.neverSaw("plan revised")
}

func TestFinishedLineIsGreen(t *testing.T) {
	s := start(t, setup{options: map[string]any{"lingerSeconds": 120}})
	s.begin("Add the handler")
	s.endTurn(ht.SetTask(1, "completed"))
	s.waitText("(1/1) ▰")
	s.wantColor("▰", green)
}

func TestApprovedPlanGivesStages(t *testing.T) {
	s := start(t, setup{args: inPlanMode})
	s.approve(healthPlan)
	s.waitText("Plan approved · 2 stages, 6 steps")

	s.list(healthSteps...)
	s.waitText("Build · Add the handler (0/6) ▱▱▱▱▱▱")
	s.Play(advance(1), advance(2), advance(3), advance(4).After(stepTime))
	s.waitText("Verify · Write the tests (4/6) ▰▰▰▰▱▱")

	s.endTurn(advance(5).After(stepTime), ht.SetTask(6, "completed"))
	s.waitToast("Plan done", anyReceipt+`.*\. Build [\dms ]+ · Verify [\dms ]+`)
}

func TestRejectedPlanShowsNothing(t *testing.T) {
	s := start(t, setup{args: inPlanMode})
	s.propose(healthPlan)
	s.Press(ht.Escape, "Would you like to proceed")
	s.WaitGone(busy)

	// Once a later list shows, the mod has heard the rejection too.
	s.begin(threeSteps...)
	s.waitText("Add the handler (0/3)")
	s.neverSaw("Plan approved|Build ·")
}

func TestPlanApprovedWithClearedContextKeepsItsStages(t *testing.T) {
	s := start(t, setup{args: inPlanMode, Config: ht.Config{Settings: map[string]any{"showClearContextOnPlanAccept": true}}})
	s.propose(healthPlan)
	s.Choose("Yes, clear context")
	s.waitText("Plan approved · 2 stages, 6 steps")
	s.list(healthSteps...)
	s.waitText("Build · Add the handler (0/6)")
}

const planWithFiles = "# Add a health endpoint\n\n" +
	"## Build\n1. Add the handler in `health.go`\n2. Wire the routes in `routes.go`\n\n" +
	"## Verify\n1. Write the tests in `health_test.go`\n"

func TestPlanWithNoListIsFollowedByItsFiles(t *testing.T) {
	s := start(t, setup{args: inPlanMode, Config: ht.Config{Env: []string{}}})
	s.approve(planWithFiles)
	s.Play(s.write("health.go"), s.write("unplanned.go"), s.write("routes.go"))
	s.waitText("Build · Wire the routes… · 2 of 3 files ▰▰▱")

	s.endTurn()
	s.WaitSeen(`Turn ended after \d+s · 2 of 3 files`)
	s.WaitGone(anyLine)
	s.neverSaw(anyReceipt)
}

func TestRevisionFlashesAndKeepsFinishedSteps(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Env: todoWrite}})
	s.Prompt("Add a health endpoint")
	s.Play(ht.WriteTodos(0, threeSteps...), ht.WriteTodos(1, threeSteps...))
	s.waitText("Wire the routes (1/3) ▰▱▱")

	// The rewrite rewords the finished step and lists it as unfinished.
	s.Play(ht.Use("TodoWrite", ht.Input{"todos": []ht.Input{
		todo("Add the handlers", "pending"), todo("Wire the routes", "in_progress"),
		todo("Cache the answer", "pending"), todo("Update the changelog", "pending"),
	}}))
	s.WaitSeen(literal("Wire the routes (1/4) ▰▱▱▱ plan revised +2 −1"))
	s.waitText("Wire the routes (1/4) ▰▱▱▱ estimating...")
}

func todo(title, status string) ht.Input {
	return ht.Input{"content": title, "activeForm": title, "status": status}
}

func TestFailedCallChangesNothing(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Play(ht.SetTask(99, "completed"), ht.Use("TaskCreate", ht.Input{"subject": 7}), advance(1))
	s.waitText("Wire the routes (1/3)")
	s.neverSaw(`\(\d/4\)|\(2/3\)`)
}

func TestLongStepTurnsAmber(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Play(advance(1).After(stepTime), advance(2).After(stepTime))
	s.Wait(`\(2/3\) ▰▰▱ \d+s on this step`)
	s.wantColor("on this step", yellow)
}

func TestForgottenPlanPausesThenLeaves(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.endTurn(advance(1))
	s.waitText("Wire the routes (1/3) ▰▱▱ paused")

	s.Prompt("/compact")
	s.Wait("Compacted")
	s.Prompt("What does the load balancer expect?")
	s.endTurn()
	s.waitText("Wire the routes (1/3) ▰▱▱ paused")

	s.Prompt("And how often does it ask?")
	s.endTurn()
	s.WaitGone(anyLine)
	s.neverSaw(anyReceipt)
}

func TestNarrowLineKeepsItsCountAndBarOnOneRow(t *testing.T) {
	s := start(t, setup{})
	s.begin("設定を読む "+strings.Repeat("and then go on ", 10), "Wire the routes")
	for _, columns := range []int{120, 60, 40} {
		s.Resize(columns, 40)
		s.Wait(`^ *設定.*… \(0/2\) ▱▱.*\n(.*\n)?─{` + strconv.Itoa(columns) + `}\n❯`)
	}
}

func TestTitleIsDrawnAsPlainText(t *testing.T) {
	s := start(t, setup{})
	s.begin("Add \x1b[31mthe\u202e\u200b handler\a", "Wire the routes")
	s.waitText("Add the handler (0/2)")
}

func TestLineShowsInTheInlineLayout(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Settings: map[string]any{"tui": "default"}}})
	s.begin("Add the handler")
	s.waitText("Add the handler (0/1) ▱")
	s.endTurn(ht.SetTask(1, "completed"))
	s.WaitSeen(anyReceipt)
}
