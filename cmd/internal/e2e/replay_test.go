package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

// The mod hears the host's events, and replay reads the transcript that the host wrote of them.
func TestModAndReplayShowTheSameSteps(t *testing.T) {
	const step = `^ *(?:[?✕] )?(\S.* \(\d/\d\) [▰▱]+)`
	s := start(t, setup{args: inPlanMode, Config: ht.Config{Env: []string{ht.TaskTools, ht.ForegroundAgents}}})
	helper := s.Other("Take the next step")
	s.approve(healthPlan)
	s.Play(ht.CreateTasks(healthSteps...))

	live := []string{s.Wait(`^ *(\S.* \(0/6\) ▱+)`)[1]}
	noteNextStep := func() {
		ht.Eventually(t, "the line to move on from "+live[len(live)-1], func() bool { return s.Wait(step)[1] != live[len(live)-1] })
		live = append(live, s.Wait(step)[1])
	}
	for _, turn := range []ht.Turn{
		ht.SetTask(1, "completed"),
		ht.Together(ht.SetTask(99, "completed"), ht.Use("TaskUpdate", ht.Input{"taskId": "2", "subject": "Wire up the routes"})),
		ht.SetTask(4, "deleted"),
		ht.SetTask(5, "in_progress"),
		ht.CreateTasks("Run the linter"),
		ht.SetTask(1, "pending"),
	} {
		s.Play(turn)
		noteNextStep()
	}
	s.Reply(ht.Spawn("Lend a hand", "Take the next step"))
	helper.Play(ht.CreateTasks("A note to self"), ht.SetTask(5, "completed"))
	noteNextStep()
	helper.Reply(ht.Say("Taken."))
	s.endTurn()
	s.Quit()

	var replayed []string
	frames := s.Run(ht.Binary(t, "headway"), append([]string{"replay", "--json"}, s.Transcripts()...)...)
	for frame := range strings.Lines(frames) {
		if match := regexp.MustCompile(step).FindStringSubmatch(gjson.Get(frame, "line").Str); match != nil {
			replayed = append(replayed, match[1])
		}
	}
	// Replay also shows the list being written, one task at a time.
	replayed = slices.Compact(replayed[max(0, slices.Index(replayed, live[0])):])
	if diff := cmp.Diff(live, replayed); diff != "" {
		t.Errorf("the steps differ (-mod +replay):\n%s", diff)
	}
}
