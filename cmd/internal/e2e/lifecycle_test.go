package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestClearDropsThePlanAndResumeBringsItBack(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.endTurn(advance(1))
	s.waitText("Wire the routes (1/3)")
	ht.Eventually(t, "a transcript", func() bool { return len(s.Transcripts()) > 0 })
	id := strings.TrimSuffix(filepath.Base(s.Transcripts()[0]), ".jsonl")

	s.Prompt("/clear")
	s.WaitGone(anyLine)

	s.Prompt("/resume " + id)
	s.waitText("Wire the routes (1/3) ▰▱▱ paused")
	s.neverSaw(anyReceipt)
}

func TestPlanAfterClearStartsAfresh(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.endTurn(advance(1))
	s.Prompt("/clear")
	s.WaitGone(anyLine)
	s.begin("Fix the typo", "Publish")
	s.waitText("Fix the typo (0/2)")
}

func TestResumeInANewProcessLeavesOutTheTimeAway(t *testing.T) {
	s := start(t, setup{})
	began := time.Now()
	s.begin("Add the handler", "Wire the routes")
	s.endTurn(advance(1).After(stepTime))
	s.Quit()

	const away = 10 * time.Second
	time.Sleep(away)
	s.launch("--continue")
	s.waitText("Wire the routes (1/2) ▰▱ paused")
	s.Prompt("Go on")
	s.Play(ht.SetTask(2, "completed"))
	s.wantOffTheClock(began, away)
}

func TestResumedFinishedPlanGivesNoSecondReceipt(t *testing.T) {
	s := start(t, setup{})
	s.begin("Add the handler")
	s.endTurn(ht.SetTask(1, "completed"))
	s.Quit()

	s.launch("--continue").Prompt("One more thing")
	s.Play(ht.CreateTasks("Fix the typo").After(2 * stepTime))
	s.waitText("Fix the typo (0/1)")
	s.neverSaw(anyReceipt)
}

func TestRewindTakesThePlanBack(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.endTurn(advance(1))
	s.Prompt("Go on")
	s.endTurn(advance(2))
	s.waitText("(2/3)")

	s.rewindOneTurn()
	s.waitText("Wire the routes (1/3) ▰▱▱ paused")
}

func TestRewindToBeforeThePlanDropsIt(t *testing.T) {
	s := start(t, setup{})
	s.Prompt("Hello")
	s.endTurn()
	s.begin(threeSteps...)
	s.endTurn(advance(1))
	s.waitText("(1/3)")

	s.rewindOneTurn()
	s.WaitGone(anyLine)
}

func (s *session) rewindOneTurn() {
	s.t.Helper()
	s.Prompt("/rewind")
	s.Press(ht.Up, `❯ \(current\)`)
	s.Press(ht.Enter, `Restore the code and/or conversation`)
	s.Choose("Restore conversation")
	s.WaitGone("Restore conversation")
}

// The host keeps a mod's state only when a turn ends.
func TestResumeCatchesUpOnATurnThatWasCutShort(t *testing.T) {
	s := start(t, setup{})
	s.begin(healthSteps...)
	s.Play(advance(1))
	s.Quit()
	s.launch("--continue").waitText("Wire the routes (1/6) ▰▱▱▱▱▱ paused")

	s.Prompt("Go on")
	s.endTurn(advance(2))
	s.Prompt("And on")
	s.Play(advance(3), advance(4))
	s.Quit()
	s.launch("--continue").waitText("Write the tests (4/6) ▰▰▰▰▱▱ paused")

	s.Prompt("Finish it")
	s.endTurn(advance(5), ht.SetTask(6, "completed"))
	s.WaitSeen(anyReceipt)
}

func TestBackgroundWorkOutlastsClear(t *testing.T) {
	s := start(t, setup{})
	s.fakeProgram("serve", "exec sleep 600")
	s.begin(threeSteps...)
	s.endTurn(ht.Use("Bash", ht.Input{"command": "serve", "run_in_background": true}))
	s.Prompt("/clear")
	s.WaitGone(anyLine)
	s.Prompt("/headway")
	s.waitText("Background commands (1)")
}

func TestReloadKeepsThePlan(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.endTurn(advance(1))
	s.waitText("Wire the routes (1/3) ▰▱▱")

	// The new style proves that the mod was really loaded again.
	s.reconfigure(`{"style": "ascii"}`)
	s.Wait(`Wire the routes \(1/3\) [ -~]+ paused`)

	s.Prompt("Go on")
	s.Play(advance(2))
	s.waitText("Report the database's state (2/3)")
}

func TestHistoryIsUsedByASecondSession(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.endTurn(advance(1).After(stepTime), advance(2).After(stepTime), ht.SetTask(3, "completed").After(stepTime))
	s.Quit() // Sooner than the list would become final by itself.

	s.launch().begin(threeSteps...)
	s.Prompt("/headway")
	s.Wait(`3 steps(?s:.*)history`)

	stores, _ := filepath.Glob(filepath.Join(s.ConfigDir, "plugins", "store", "*"))
	if len(stores) == 0 {
		t.Fatal("the mod has no store")
	}
	for _, path := range stores {
		stored, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, private := range append([]string{filepath.Base(s.Home)}, threeSteps...) {
			if strings.Contains(string(stored), private) {
				t.Errorf("the store holds %q:\n%s", private, stored)
			}
		}
	}
}
