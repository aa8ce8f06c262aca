package plan_test

import (
	"testing"
	"time"

	"github.com/headway/headway/plan"
)

func TestAFinishedListIsFinalWhenItsJoinWindowCloses(t *testing.T) {
	s := beginWith(t, plan.Options{Join: 3 * time.Second, Linger: 10 * time.Second})
	s.create(1)
	s.finish(time.Minute, 1)
	s.wait(2 * time.Second)
	s.create(2)
	s.shows("working 1/2")
	s.finish(time.Minute, 2)

	deadline, _ := s.tracker.Deadline()
	s.equal(deadline, s.now.Add(3*time.Second))
	s.wait(3*time.Second - time.Millisecond)
	s.equal(len(s.receipts), 0)
	s.wait(time.Millisecond)
	s.equal(s.receipt().Steps, 2)
	s.shows("done 2/2")

	s.wait(7 * time.Second)
	s.shows("nothing")
	_, pending := s.tracker.Deadline()
	s.equal(pending, false)
	s.equal(s.receipt().Seq, 1)
	s.equal(len(s.status().Receipts), 1)
}

func TestWithNoLingerAFinishedListIsFinalAtOnce(t *testing.T) {
	s := beginWith(t, plan.Options{Join: time.Minute})
	s.create(1)
	s.finish(time.Minute, 1)
	s.shows("nothing")
	s.equal(s.receipt().Total, time.Minute)
}

func TestTheEndOfASessionKeepsOnlyWhatWasFinished(t *testing.T) {
	s := begin(t)
	s.write("x A", "B", "C")
	s.create(1)
	s.finish(time.Minute, 1)
	s.do(plan.SessionEnded{})
	s.shows("nothing")
	s.equal(s.receipt().List, tasks)
}

func TestAPlanLeavesAfterTwoQuietTurnsAndComesBackWithAnUpdate(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3)
	s.finish(time.Minute, 1)
	s.stop()
	s.quietTurn()
	s.shows("idle 1/3")
	s.quietTurn()
	s.shows("nothing")

	s.prompt()
	s.look("x Task 1", "Task 2", "Task 3")
	s.shows("nothing")
	s.do(update(2, plan.InProgress))
	s.shows("working 1/3")
	s.equal(s.plan().Elapsed, time.Minute)
	s.equal(len(s.receipts), 0)
}

func TestOnlyThePersonsTurnsCountAndNoneWhileASubagentRuns(t *testing.T) {
	s := begin(t)
	s.write("> Research", "Decide")
	s.do(plan.JobStarted{ID: "a1", Kind: plan.Subagent, Background: true})
	s.stop()
	s.quietTurn()
	s.quietTurn()
	s.do(plan.JobEnded{ID: "a1"})
	for range 3 {
		s.do(plan.TurnStarted{}, plan.TurnEnded{})
	}
	s.quietTurn()
	s.shows("idle 0/2")
	s.quietTurn()
	s.shows("nothing")
}

func TestAgentsAreCountedFromStartToFinish(t *testing.T) {
	s := begin(t)
	s.do(plan.JobStarted{ID: "fore", Kind: plan.Subagent},
		plan.JobStarted{ID: "back", Kind: plan.Subagent, Background: true, Purpose: "Audit\nthe API"},
		plan.JobStarted{ID: "mate", Kind: plan.Teammate, Background: true, Name: "ada"})
	s.equal(s.status().Agents, 2)
	s.stop()
	s.equal(s.status().Agents, 1)

	s.wait(5 * time.Minute)
	s.equal(s.status().Jobs[0].Stalled(s.now), true)
	s.do(plan.JobActive{ID: "back", Doing: "Read api.go"})
	job := s.status().Jobs[0]
	s.equal([]any{job.Purpose, job.Doing, job.Stalled(s.now)}, []any{"Audit the API", "Read api.go", false})

	s.wait(time.Hour)
	s.equal(s.status().Agents, 0)
	s.equal(len(s.status().Jobs), 1)
}

func TestAListThatFollowsAnApprovedPlanTakesItsStages(t *testing.T) {
	s := begin(t)
	s.do(plan.PlanApproved{Markdown: stagedPlan})
	s.shows("approved 0/4")
	s.write("> Add the handler", "Wire the routes", "Write the tests", "Run the suite")
	s.equal(len(s.status().Plans), 1)
	s.equal(s.plan().Stage(), "Build")
	s.wait(2 * time.Minute)
	s.write("x Add the handler", "x Wire the routes", "> Write the tests", "Run the suite")
	s.equal(s.plan().Stage(), "Verify")
	s.wait(time.Minute)
	s.write("x Add the handler", "x Wire the routes", "x Write the tests", "x Run the suite")
	s.stop()
	s.wait(time.Minute)
	s.equal(s.receipt().Stages, []plan.StageTime{{Name: "Build", Time: 2 * time.Minute}, {Name: "Verify", Time: time.Minute}})
}

func TestWithNoListAnApprovedPlanFollowsItsFiles(t *testing.T) {
	s := begin(t)
	s.do(plan.PlanApproved{Markdown: stagedPlan}, plan.FileEdited{Path: "/repo/notes.txt"})
	s.shows("approved 0/4")
	s.equal(s.plan().Estimate.Known(), true)
	s.wait(time.Minute)
	s.do(plan.FileEdited{Path: "/repo/api/health.go"}, plan.FileEdited{Path: "/repo/api/health.go"})
	s.by("a1", plan.FileEdited{Path: "/repo/api/routes.go"})
	s.shows("working 0/4")
	p := s.plan()
	s.equal([]any{p.Files, p.Current, p.Estimate.Firm}, []any{plan.FileCount{Edited: 2, Named: 3}, 1, false})

	s.stop()
	s.shows("nothing")
	r := s.receipt()
	s.equal([]any{r.Finished(), r.Total, r.Files, len(r.StepTimes)}, []any{false, time.Minute, p.Files, 0})
}

func TestAPassedCheckCountsForAnApprovedPlanUntilItsNextFile(t *testing.T) {
	s := begin(t)
	passed, edited := plan.ChecksRan{Names: []string{"go test"}}, plan.FileEdited{Path: "/repo/api/health.go"}
	s.do(plan.PlanApproved{Markdown: stagedPlan}, passed, edited, plan.ChecksRan{Names: passed.Names, Failed: true})
	s.equal(s.plan().Progress.Checked, false)
	s.do(passed, edited)
	s.equal(s.plan().Progress.Checked, true)
	s.do(plan.FileEdited{Path: "/repo/api/routes.go"})
	s.equal(s.plan().Progress.Checked, false)
}

func TestAnApprovedPlanOutlivesItsTurnWhileASubagentWorks(t *testing.T) {
	s := begin(t)
	s.do(plan.PlanApproved{Markdown: stagedPlan}, plan.JobStarted{ID: "a1", Kind: plan.Subagent, Background: true}, plan.TurnEnded{})
	s.wait(time.Minute)
	s.shows("approved 0/4")
	s.do(plan.JobEnded{ID: "a1"}, plan.ActivityChanged{Activity: plan.Resting})
	s.equal(s.receipt().Total, time.Minute)
}

func TestAnInterruptedApprovedPlanEndsQuietlyAndKeepsItsStagesForTwoTurns(t *testing.T) {
	for turns, want := range []string{"Build", "Build", ""} {
		s := begin(t)
		s.do(plan.PlanApproved{Markdown: stagedPlan}, plan.TurnEnded{Interrupted: true})
		s.shows("nothing")
		s.equal(len(s.receipts), 0)
		for range turns {
			s.quietTurn()
		}
		s.write("> Add the handler", "Run the suite")
		s.equal(s.plan().Stage(), want)
	}
}

func TestANewTaskAfterAListLeftBeginsAnotherPlan(t *testing.T) {
	abandon := func() *session {
		s := begin(t)
		s.create(1, 2, 3)
		s.finish(time.Minute, 1)
		s.stop()
		s.quietTurn()
		s.quietTurn()
		s.prompt()
		s.create(4, 5)
		s.shows("working 0/2")
		return s
	}

	s := abandon()
	s.finish(time.Minute, 4, 5)
	s.wait(time.Minute)
	s.equal(s.receipt().Steps, 2)

	s = abandon() // unless Claude goes back to the old tasks too
	s.finish(time.Minute, 2)
	s.shows("working 2/5")
}

func TestTickingOffThePlanningDoesNotEndTheApprovedPlan(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.finish(time.Minute, 1)
	s.do(plan.PlanApproved{Markdown: stagedPlan})
	s.finish(time.Second, 2)
	s.wait(time.Minute)
	s.equal(s.plan().State, plan.Approved)
	s.equal(len(s.receipts), 0)
}

func TestMissedChangesTeachNothingAndEarnNoReceipt(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3)
	s.do(plan.Missed{Change: update(1, plan.Completed)})
	s.shows("working 1/3")
	s.finish(time.Minute, 2, 3)
	s.wait(time.Minute)
	s.equal(s.receipt().StepTimes, seconds(60)) // part of the second step was missed too

	s.create(4)
	s.do(plan.Missed{Change: update(4, plan.Completed)})
	s.shows("nothing")
	s.wait(time.Minute)
	s.equal(len(s.receipts), 1)
}
