package e2e

import (
	"fmt"
	"testing"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

const anyStepRow = `\[[x> ]\] `

func TestPaneListsStepsUnderTheirStagesInMidTurn(t *testing.T) {
	s := start(t, setup{args: inPlanMode})
	s.approve(healthPlan)
	s.list(healthSteps...)
	s.Play(advance(1).After(stepTime))

	s.Prompt("/headway")
	s.Wait(`Build.*\n.*\[x\] Add the handler +\d+s.*\n.*\[>\] Wire the routes(?s:.*)Verify.*\n.*\[ \] Write the tests`)

	// Esc closes the pane and leaves Claude at work.
	s.Press(ht.Escape, anyStepRow)
	s.Play(advance(2))
	s.waitText("Build · Report the database's state (2/6)")
	s.neverSaw("Interrupted")
}

func TestHideAndShowInMidTurn(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Wait(anyLine)

	s.Prompt("/headway hide")
	s.WaitGone(anyLine)
	s.Forget()
	s.Play(advance(1))
	s.Prompt("/headway sideways")
	s.WaitSeen(`(?s)Usage.*hide.*show`)
	s.neverSaw(anyLine)

	s.Prompt("/headway show")
	s.waitText("Wire the routes (1/3)")
}

func TestPaneButtonHidesAndShowsTheLine(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Prompt("/headway")
	s.Click("Hide line")
	s.Wait("Show line")
	s.WaitGone(literal("Add the handler (0/3)"))
	s.Press("h", "Show line")
	s.waitText("Add the handler (0/3)")
}

func TestPaneShowsOwnersAndWhatBlocksAStep(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Play(
		ht.Use("TaskUpdate", ht.Input{"taskId": "1", "owner": "scout"}),
		ht.Use("TaskUpdate", ht.Input{"taskId": "3", "addBlockedBy": []string{"1"}}),
	)
	s.Prompt("/headway")
	s.waitText("[>] Add the handler…@scout")
	blocked := `\[ \] Report the.*(\n.*)?blocked by`
	s.Wait(blocked)

	s.Play(advance(1))
	s.waitText("[x] Add the handler")
	s.WaitGone(blocked)
}

func TestPaneNestsIndentedSteps(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Env: todoWrite}})
	s.Prompt("Add a health endpoint")
	s.Play(ht.WriteTodos(0, "Add the handler", "Wire the routes", "  Register the path"))
	s.Prompt("/headway")
	parent, _ := s.Find("[ ] Wire the routes")
	child, _ := s.Find("[ ] Register the path")
	if child.X <= parent.X {
		t.Errorf("the nested step starts in column %d, and its parent in %d", child.X, parent.X)
	}
}

func TestPaneFoldsALongList(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Env: todoWrite}})
	var titles []string
	for i := range 25 {
		titles = append(titles, fmt.Sprintf("Migrate table %d", i+1))
	}
	s.Prompt("Migrate the tables")
	s.Play(ht.WriteTodos(0, titles...))
	s.Prompt("/headway")
	s.Wait(`… and 15 more`)
	s.Click("Show all")
	s.waitText("[ ] Migrate table 25")
}

func TestPaneKeepsTheSessionsReceipts(t *testing.T) {
	s := start(t, setup{})
	s.begin("Add the handler")
	s.Play(ht.SetTask(1, "completed"))
	s.WaitSeen(anyReceipt)
	s.Play(ht.CreateTasks("Wire the routes"), ht.SetTask(2, "completed"))
	s.endTurn()
	s.WaitGone(anyLine)

	s.Prompt("/headway")
	s.Wait(`(?s)Finished.*` + anyReceipt + `.*` + anyReceipt)
}
