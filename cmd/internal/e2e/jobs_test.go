package e2e

import (
	"strings"
	"testing"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

// sideBySide matches a row that has both the plan and the first lane.
const sideBySide = `of work.*Background subagents`

// openFullPane ends the test on the oldest host, which docks every pane.
func (s *session) openFullPane() {
	s.t.Helper()
	s.Prompt("/headway full")
	if s.Wait(anyStepRow); strings.HasPrefix(s.Claude("--version"), "2.1.333 ") {
		s.t.Skip("this host has no pane across the window")
	}
}

// startBackgroundWork leaves two subagents and a command running, and returns the subagents.
func (s *session) startBackgroundWork() (auditor, surveyor *ht.Conversation) {
	s.t.Helper()
	auditor, surveyor = s.Other("Check every route"), s.Other("Read the balancer's manual")
	s.fakeProgram("serve", "exec sleep 600")
	s.Play(
		ht.Spawn("Audit the routes", "Check every route"),
		ht.Spawn("Study the balancer", "Read the balancer's manual"),
		ht.Use("Bash", ht.Input{"command": "serve", "description": "Run the dev server", "run_in_background": true}),
	)
	auditor.Play(s.write("routes.go"))
	surveyor.Play()
	return auditor, surveyor
}

func TestChipCountsSubagents(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	auditor, surveyor := s.startBackgroundWork()
	s.waitText("(0/3) ▱▱▱ … · 2 agents")

	auditor.Reply(ht.Say("All sound."))
	s.Wait(`\(0/3\) ▱▱▱ .* · 1 agent\b`)
	surveyor.Reply(ht.Say("It asks every ten seconds."))
	s.WaitGone(`▱.*agent`)
	s.waitText("Add the handler (0/3)")
}

func TestLanesAreStackedWhenDockedAndSideBySideWhenFull(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Columns: 140}})
	s.begin(threeSteps...)
	s.startBackgroundWork()

	s.Prompt("/headway")
	s.Wait(`(?s)\[>\] Add the handler.*subagents \(2 running\).*Audit the routes.*routes\.go.*Study the balancer.*commands \(1\).*serve`)
	steps, _ := s.Find("[ ] Report")
	agents, _ := s.Find("Background subagents")
	if agents.Y <= steps.Y {
		t.Errorf("docked, the agents' lane is at %v and the last step at %v; want the lane below", agents, steps)
	}
	s.Press(ht.Escape, anyStepRow)

	s.openFullPane()
	s.Wait(sideBySide)
	s.Resize(100, 40)
	s.WaitGone(sideBySide)
	s.Wait("Background subagents")
}

func TestForegroundSubagentWorksOnTheListButHasNoLane(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Env: []string{ht.TaskTools, ht.ForegroundAgents}}})
	helper := s.Other("Take the first step")
	s.begin(threeSteps...)
	s.Reply(ht.Spawn("Lend a hand", "Take the first step"))
	helper.Play(ht.CreateTasks("A note to self"), ht.SetTask(1, "completed"))
	s.waitText("Wire the routes (1/3) ▰▱▱ … · 1 agent")

	s.Prompt("/headway")
	s.waitText("[x] Add the handler")
	s.neverSaw(`Background subagents|` + anyStepRow + `A note to self`)
}
