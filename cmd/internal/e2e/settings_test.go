package e2e

import (
	"strings"
	"testing"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestSettingsChangeTheLine(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		options map[string]any
		line    string
	}{
		"by default it gives a range": {nil, `Wire the routes \(1/3\) ▰▱▱ estimating\.\.\. \S*\dm`},
		"with range off it does not":  {map[string]any{"range": false}, `Wire the routes \(1/3\) ▰▱▱ estimating\.\.\.[^\d\n]*$`},
		"wide has a percent":          {map[string]any{"style": "wide"}, `Wire the routes.*1/3.* 33%`},
		"ascii has no other letters":  {map[string]any{"style": "ascii"}, `^ *Wire the routes \(1/3\) [ -~]+$`},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, setup{options: c.options})
			s.begin(threeSteps...)
			s.Play(advance(1).After(stepTime))
			s.Wait(c.line)
		})
	}
}

var noListTools = ht.Config{Env: []string{}}

func offersTaskTools(request ht.Request) bool { return strings.Contains(string(request), "TaskCreate") }

func TestButtonTurnsOnTaskToolsWithoutLosingThePlan(t *testing.T) {
	s := start(t, setup{Config: noListTools, args: inPlanMode})
	s.approve(healthPlan)
	s.waitText("Plan approved · 2 stages, 6 steps")
	if offersTaskTools(s.Play()) {
		t.Fatal("the model has the task tools before they were turned on")
	}

	s.Prompt("/headway")
	s.Wait("tokens")
	s.Click("Turn on")
	s.WaitGone("Turn on")
	ht.Eventually(t, "the model to be offered the task tools", func() bool {
		return offersTaskTools(s.Play(ht.Shell("true").After(stepTime / 5)))
	})
	s.list(healthSteps...)
	s.waitText("Build · Add the handler (0/6)")
}

func TestTaskToolsSettingOffersThemFromTheStart(t *testing.T) {
	s := start(t, setup{Config: noListTools, options: map[string]any{"taskTools": true}})
	s.Prompt("Add a health endpoint")
	if !offersTaskTools(s.Play()) {
		t.Error("the first request offers no task tools")
	}
}

func (s *session) reconfigure(values string) {
	s.t.Helper()
	configure := s.Command(s.Program(), "plugin", "configure", "headway@headway", "--values-stdin")
	configure.Stdin = strings.NewReader(values)
	if output, err := configure.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", configure, err, output)
	}
	s.Prompt("/reload-plugins")
	s.Wait("Reloaded")
}

func TestTurningTaskToolsOffWithdrawsThemEvenAfterClear(t *testing.T) {
	s := start(t, setup{Config: noListTools, options: map[string]any{"taskTools": true}})
	s.begin(threeSteps...)
	s.endTurn()
	s.Prompt("/clear")
	s.WaitGone(anyLine)

	s.reconfigure(`{"taskTools": "false"}`)
	s.Prompt("/headway")
	s.Press(ht.Escape, "Hide line") // The pane shows that the new core has started.
	s.Prompt("Fix the typo")
	if offersTaskTools(s.Play()) {
		t.Error("the model is still offered the task tools")
	}
}

func TestMissingListToolsAreMentionedOnceEver(t *testing.T) {
	const notice = `(?i)no list tools`
	s := start(t, setup{Config: noListTools})
	s.Prompt("Add a health endpoint")
	s.endTurn()
	s.WaitSeen(notice)
	s.Quit()

	s.launch().Prompt("Add a health endpoint")
	s.endTurn(ht.Shell("true").After(2 * stepTime))
	s.neverSaw(notice + "|" + anyLine)

	s.Prompt("/headway")
	s.Wait(notice + `(?s).*Turn on`)
}
