package plan_test

import (
	"testing"
	"time"

	"github.com/headway/headway/plan"
)

func TestWaitingForThePersonIsOffTheClock(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.wait(10 * time.Second)
	s.do(plan.ActivityChanged{Activity: plan.Blocked})
	s.shows("waiting 0/2")
	s.wait(time.Hour)
	s.do(plan.ActivityChanged{Activity: plan.Busy})
	s.finish(20*time.Second, 1)
	s.stop()
	s.shows("idle 1/2")
	s.wait(time.Hour)
	s.prompt()
	s.finish(40*time.Second, 2)
	s.wait(3 * time.Second)

	s.equal(s.receipt().Total, 70*time.Second)
	s.equal(s.receipt().StepTimes, seconds(30, 40))
	s.equal(s.receipt().Stages, []plan.StageTime{{Time: 70 * time.Second}})
}

func TestAPauseThatWasBackgroundWorkCounts(t *testing.T) {
	s := begin(t)
	s.create(1)
	s.stop()
	s.wait(time.Minute)
	s.do(plan.ActivityChanged{Activity: plan.Busy, Missed: time.Hour})
	s.equal(s.plan().Elapsed, time.Minute)
}

func TestASilentSessionStopsCounting(t *testing.T) {
	s := begin(t)
	s.create(1)
	s.now = s.now.Add(9 * time.Hour)
	s.shows("idle 0/1")
	s.equal(s.plan().Elapsed, plan.MaxSilence)
}

func TestAClockSetBackTeachesNothing(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3)
	s.finish(time.Minute, 1)
	s.finish(-time.Hour, 2)
	s.equal(s.status().At, morning.Add(time.Minute))
	s.now = morning.Add(time.Minute)
	s.finish(30*time.Second, 3)
	s.do(plan.Settled{})
	s.equal(s.receipt().StepTimes, seconds(60, 30))
}

func TestStepsFinishedTogetherShareTheirSpan(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3, 4)
	s.finish(88*time.Second, 1)
	s.finish(time.Second, 2, 3)
	s.finish(10*time.Second, 4)
	s.equal(s.plan().Steps[0].Time, 30*time.Second)
	s.do(plan.Settled{})
	s.equal(s.receipt().StepTimes, seconds(30, 30, 30, 10))
}

func TestAReopenedStepKeepsItsTime(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.finish(time.Minute, 1)
	s.do(update(1, plan.InProgress))
	s.shows("working 0/2")
	s.finish(30*time.Second, 1, 2)
	s.do(plan.Settled{})
	s.equal(s.receipt().StepTimes, seconds(90, 30))
}

func TestTheReceiptComparesWithTheFirstFirmFigure(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3, 4)
	s.finish(time.Minute, 1)
	s.equal(s.plan().Estimate.Firm, false)
	s.finish(time.Minute, 2)
	first := s.plan().Estimate
	s.equal(first.Firm, true)
	s.finish(45*time.Second, 3, 4)
	s.do(plan.Settled{})
	s.equal(s.receipt().Estimate, 2*time.Minute+first.Left)
}

func TestWithNoFirmFigureTheReceiptHasNoEstimate(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.finish(time.Minute, 1, 2)
	s.do(plan.Settled{})
	s.equal(s.receipt().Estimate, time.Duration(0))
}

func TestAStepIsOverdueAtThreeTimesThePaceAndThirtySeconds(t *testing.T) {
	for pace, limit := range map[time.Duration]time.Duration{time.Minute: 3 * time.Minute, 4 * time.Second: 30 * time.Second} {
		s := begin(t)
		s.create(1, 2, 3)
		s.finish(pace, 1, 2)
		s.wait(limit - time.Second)
		s.equal(s.plan().Overdue, false)
		s.wait(time.Second)
		s.equal(s.plan().Overdue, true)
	}
}

func TestACountdownNeverRunsOut(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3, 4, 5)
	s.finish(100*time.Second, 1, 2)
	before := s.plan().Estimate
	for range 60 {
		s.wait(10 * time.Second)
		if left := s.plan().Estimate.Left; left < time.Minute {
			t.Fatalf("%v left after %v on one step", left, s.plan().OnStep)
		}
	}
	if p := s.plan(); !p.Overdue || p.Estimate.High <= before.High {
		t.Errorf("overdue %v, and the range went from %v to %v", p.Overdue, before.High, p.Estimate.High)
	}
}

func TestOneOddStepDoesNotSetThePace(t *testing.T) {
	s := begin(t)
	s.do(plan.HistoryLoaded{Steps: seconds(230, 250, 240, 200, 280, 240, 235, 260, 245, 220, 240, 250)})
	s.create(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
	s.finish(5*time.Second, 1)
	if left := s.plan().Estimate.Left; left < 18*time.Minute || left > 72*time.Minute {
		t.Errorf("%v left, want within 2x of nine steps of four minutes", left)
	}
}
