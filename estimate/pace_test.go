package estimate_test

import (
	"slices"
	"testing"
	"time"

	"github.com/headway/headway/estimate"
)

func seconds(values ...float64) []time.Duration {
	times := make([]time.Duration, len(values))
	for i, v := range values {
		times[i] = time.Duration(v * float64(time.Second))
	}
	return times
}

// underWay is a list with one step in progress.
func underWay(done, total int) estimate.Progress {
	return estimate.Progress{Left: total - done, Total: total, Active: 1, LeadIn: time.Minute}
}

func TestThePaceIsTheSessionsMedianBlendedWithHistory(t *testing.T) {
	for name, c := range map[string]struct {
		plan, session, history []time.Duration
		want                   time.Duration
	}{
		"nothing timed":                  {},
		"the middle of an odd number":    {plan: seconds(10, 500, 30), want: 30 * time.Second},
		"the mean of the middle two":     {plan: seconds(10, 20), session: seconds(40, 500), want: 30 * time.Second},
		"history alone":                  {history: seconds(80, 100, 900), want: 100 * time.Second},
		"history counts as its one step": {plan: seconds(20), history: seconds(100), want: time.Minute},
		"and as three steps at most":     {plan: seconds(20), history: slices.Repeat(seconds(100), 40), want: 80 * time.Second},
	} {
		if got := estimate.NewPace(c.plan, c.session, c.history).Step; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAFigureIsFirmAfterTwoStepsWhileTheGateIsOpen(t *testing.T) {
	quick := slices.Repeat(seconds(10), 8)
	for name, c := range map[string]struct {
		plan, session []time.Duration
		firm, varied  bool
	}{
		"one step, however long the session": {plan: seconds(10), session: quick},
		"two steps":                          {plan: seconds(10, 50), firm: true},
		"one six times the other":            {plan: seconds(10, 60), varied: true},
		"a long step in the last plan":       {plan: seconds(10, 10), session: seconds(600), varied: true},
		"seven steps after a long one":       {plan: append(seconds(600), quick[:7]...), varied: true},
		"eight steps after a long one":       {plan: append(seconds(600), quick...), firm: true},
	} {
		pace := estimate.NewPace(c.plan, c.session, quick[:5])
		got := pace.TimeLeft(underWay(len(c.plan), 12))
		want := estimate.Basis{PlanSteps: len(c.plan), SessionSteps: len(c.session), HistorySteps: 5, Varied: c.varied}
		if got.Firm != c.firm || got.Basis != want {
			t.Errorf("%s: firm %v on %+v, want %v on %+v", name, got.Firm, got.Basis, c.firm, want)
		}
		if _, answers := pace.PlainTimeLeft(underWay(len(c.plan), 12)); answers != c.firm {
			t.Errorf("%s: the plain rule answers: %v", name, answers)
		}
	}
}

func TestThePlainRuleCountsDownOneStepAtMost(t *testing.T) {
	pace := estimate.NewPace(seconds(50, 70), nil, nil)
	for onStep, want := range map[time.Duration]time.Duration{
		0: 4 * time.Minute, 20 * time.Second: 220 * time.Second, time.Hour: 3 * time.Minute,
	} {
		if got, _ := pace.PlainTimeLeft(underWay(2, 6).After(onStep)); got != want {
			t.Errorf("after %v: got %v, want %v", onStep, got, want)
		}
	}
}

func TestHistoryCanBeGivenLater(t *testing.T) {
	plan, session, history := seconds(30, 10), seconds(5), seconds(200, 100, 400)
	want := estimate.NewPace(plan, session, history)
	if got := estimate.NewPace(plan, session, seconds(1, 2)).WithHistory(history); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if !slices.Equal(history, seconds(200, 100, 400)) || !slices.Equal(plan, seconds(30, 10)) {
		t.Errorf("the caller's times were changed, to %v and %v", plan, history)
	}
}

func BenchmarkNewPace(b *testing.B) {
	for b.Loop() {
		estimate.NewPace(uneven[:6], uneven[:12], uneven)
	}
}
