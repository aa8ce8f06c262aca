package e2e

import (
	"regexp"
	"testing"
	"time"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

// asksFirst makes Claude ask before it runs a command.
var asksFirst = ht.Config{Settings: map[string]any{"permissions": map[string]any{"defaultMode": "default"}}}

func TestQuestionNeedsYou(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Reply(askForPort())
	s.Wait(literal("? Add the handler (0/3) ▱▱▱ needs you") + `(?s).*Which port`)
	s.wantColor("needs you", yellow)

	s.Choose("8080")
	s.waitText("Add the handler (0/3) ▱▱▱ estimating...")
}

func TestWaitAtAPermissionPromptIsOffTheClock(t *testing.T) {
	s := start(t, setup{Config: asksFirst})
	began := time.Now()
	s.begin("Add the handler")
	s.Reply(ht.Shell("touch health.go").After(stepTime))
	s.Wait(literal("? Add the handler (0/1) ▱ needs you") + `(?s).*Do you want to proceed`)

	const away = 10 * time.Second
	time.Sleep(away)
	s.Choose("Yes")
	s.Play(ht.SetTask(1, "completed"))
	s.wantOffTheClock(began, away)
}

// wantOffTheClock checks the receipt of a plan, just finished, that took at
// least stepTime of work. Both bounds hold however slow the machine is.
func (s *session) wantOffTheClock(began time.Time, away time.Duration) {
	s.t.Helper()
	const rounding = time.Second
	atMost := time.Since(began) - away + rounding
	if total := s.receiptTotal(); total < stepTime-rounding || total > atMost {
		s.t.Errorf("the receipt says %v; want %v to %v, which leaves out %v of waiting", total, stepTime, atMost, away)
	}
}

func TestFailedCheckIsRedUntilItPasses(t *testing.T) {
	s := start(t, setup{})
	s.fakeProgram("npm", "test -e fixed")
	s.begin(threeSteps...)

	s.Play(ht.Shell("CI=1 npm test # once more"))
	s.waitText("✕ Add the handler (0/3) ▱▱▱ npm test failed")
	s.wantColor("npm test failed", red)

	s.Reply(askForPort())
	s.waitText("? Add the handler (0/3) ▱▱▱ needs you")
	s.Choose("8080")
	s.waitText("npm test failed")

	s.Play(ht.Shell("touch fixed && npm test"))
	s.waitText("Add the handler (0/3) ▱▱▱ estimating...")
}

func TestOtherFailingCommandsAreNotRed(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Play(ht.Shell(`echo "npm test" && false`), advance(1).After(stepTime))
	s.waitText("Wire the routes (1/3)")
	s.neverSaw(`✕ Add`)
}

func TestNotifyRingsForAQuestionAndAReceipt(t *testing.T) {
	s := start(t, setup{
		options: map[string]any{"notify": true},
		Config:  ht.Config{Settings: map[string]any{"preferredNotifChannel": "iterm2"}},
	})
	notified := func(words string) func() bool {
		return func() bool { return compileNotice(words).MatchString(s.Output()) }
	}
	s.begin("Add the handler")
	s.Reply(askForPort())
	ht.Eventually(t, "a notification of the question", notified(`needs you\b`))
	s.Choose("8080")
	s.endTurn(ht.SetTask(1, "completed"))
	ht.Eventually(t, "a notification of the receipt", notified("Plan done"))
}

// compileNotice matches the escape sequence that asks iTerm2 for a notification.
func compileNotice(words string) *regexp.Regexp {
	return regexp.MustCompile("\x1b]9;[^\a\x1b]*" + words)
}
