package plan_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/plan"
)

func TestTasksAreKnownByTheirIDs(t *testing.T) {
	s := begin(t)
	s.create(10, 11)
	s.do(update(1, plan.Completed), update(10, plan.Completed))
	s.shows("working 1/2")
}

func TestTheCurrentStepIsTheFirstInProgressElseTheFirstPending(t *testing.T) {
	s := begin(t)
	s.write("x Read", "Design", "> Build", "> Test")
	s.equal(s.plan().Current, 2)
	s.write("x Read", "Design", "x Build", "Test")
	s.equal(s.plan().Current, 1)
}

func TestAStrayUpdateRevivesNoOldTask(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3)
	s.finish(time.Minute, 1, 2, 3)
	s.wait(time.Minute)
	s.create(9, 10, 11)
	s.do(update(9, plan.InProgress), update(1, plan.InProgress))
	s.do(plan.TaskChanged{List: tasks, Item: plan.Item{ID: "9", Title: "Renamed"}})
	s.shows("working 0/3")
	s.equal(s.plan().Steps[0].Title, "Renamed")
	s.equal(s.plan().Steps[0].State, plan.InProgress)
}

func TestAReusedIDBeginsANewPlan(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3)
	s.finish(time.Minute, 1)
	s.create(1)
	s.shows("working 0/1")
	s.equal(len(s.receipts), 0)
}

func TestAListMetHalfWayTeachesOnlyWhatWasSeen(t *testing.T) {
	s := begin(t)
	s.wait(time.Minute)
	s.look("x A", "x B", "C", "D", "E")
	s.shows("working 2/5")
	s.equal(s.plan().Estimate.Firm, false)
	s.finish(time.Minute, 3, 4, 5)
	s.do(plan.Settled{})
	s.equal(s.receipt().StepTimes, seconds(60, 60, 60))
}

func TestTheHostDeletingAFinishedListLeavesOneReceipt(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3, 4)
	s.finish(time.Minute, 1, 2, 3, 4)
	s.look()
	s.shows("done 4/4")
	s.wait(time.Minute)
	s.create(5)
	s.shows("working 0/1")
	s.equal(s.receipt().Steps, 4)
}

func TestALookLeavesOutTheTasksOfAFinishedPlan(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.finish(time.Minute, 1, 2)
	s.wait(time.Minute)
	s.create(3)
	s.look("x Task 1", "x Task 2", "Task 3")
	s.shows("working 0/1")
}

func TestASubagentUpdatesTasksButAddsNone(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3)
	s.by("a1", plan.TaskAdded{List: tasks, Item: plan.Item{ID: "4", Title: "Its own"}}, update(2, plan.Completed),
		plan.ListWritten{List: todos, Items: items("Its todo")}, plan.PlanApproved{Markdown: stagedPlan})
	s.shows("working 1/3")
	s.look("Task 1", "x Task 2", "Task 3", "Its own")
	s.shows("working 1/3")
}

func TestARewordedFinishedStepStaysFinished(t *testing.T) {
	s := begin(t)
	s.write("> Add the request handler", "Write tests for the API", "Update the docs")
	s.wait(time.Minute)
	s.write("x Add the request handler", "x Write tests for the API", "> Update the docs")
	for range 2 {
		s.write("Add the HTTP request handler", "Write tests for the UI", "> Update the docs", "Tag a release")
		s.shows("working 1/4")
		s.equal(s.plan().Steps[0].Time, 30*time.Second)
		s.equal(s.plan().Revision, plan.Revision{Added: 2, Removed: 1})
	}
	s.wait(4 * time.Second)
	s.equal(s.plan().Revision, plan.Revision{})
}

func TestAChangeOfStateAloneIsTakenAtItsWord(t *testing.T) {
	s := begin(t)
	s.write("x Build", "> Test")
	s.write("Build", "> Test")
	s.shows("working 0/2")
}

func TestAnUnrelatedListIsANewPlan(t *testing.T) {
	s := begin(t)
	s.write("> Add the handler", "Wire the routes")
	s.wait(time.Minute)
	s.write("> Bump dependencies")
	s.equal(s.plan().Seq, 2)
	s.equal(s.plan().Elapsed, time.Duration(0))
	s.equal(s.plan().Revision, plan.Revision{})
}

func TestNoRevisionShowsWhileAListIsBeingWritten(t *testing.T) {
	s := begin(t)
	for id := 1; id <= 3; id++ {
		s.create(id)
		s.equal(s.plan().Revision, plan.Revision{})
		s.wait(10 * time.Second)
	}
	s.do(update(1, plan.InProgress))
	s.create(4, 5)
	s.do(plan.TaskRemoved{List: tasks, ID: "3"})
	s.equal(s.plan().Revision, plan.Revision{Added: 2, Removed: 1})
}

func TestIndentsOwnersAndBlockers(t *testing.T) {
	s := begin(t)
	s.create(1, 2, 3)
	s.do(plan.TaskChanged{
		List: tasks, Blocks: []string{"3", "404"},
		Item: plan.Item{ID: "2", Title: "\t  Nested", Owner: "ada", BlockedBy: []string{"1", "2", "3", "404"}},
	})
	blockers := func(i int) int { return len(s.plan().Blockers(s.plan().Steps[i])) }
	step := s.plan().Steps[1]
	s.equal([]any{step.Title, step.Depth, step.Owner}, []any{"Nested", 2, "ada"})
	s.equal([]int{blockers(0), blockers(1), blockers(2)}, []int{0, 2, 1})
	s.finish(time.Minute, 1, 2)
	s.equal(blockers(2), 0)
}

func named(list, task string, state plan.StepState) plan.Change {
	return plan.TaskChanged{
		List: plan.ListID{Source: plan.Named, Name: list}, Upsert: true,
		Item: plan.Item{ID: task, Title: task, State: state},
	}
}

func TestNamedListsShowNewestFirstUntilClosed(t *testing.T) {
	s := begin(t)
	s.do(named("api", "Routes", plan.InProgress), named("api", "Tests", ""), named("ui", "Form", ""))
	s.equal(s.plan().List.Name, "ui")
	s.do(plan.ListClosed{List: s.plan().List})
	s.shows("working 0/2")
	s.equal(s.plan().Revision, plan.Revision{})
	s.equal(len(s.receipts), 0)
}

func TestADismissedListComesBackWhenItChanges(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.do(plan.ListDismissed{List: tasks})
	s.equal(s.plan().Dismissed, true)
	s.finish(time.Second, 1)
	s.equal(s.plan().Dismissed, false)
}

func TestInputPastALimitIsLeftOutAndNamed(t *testing.T) {
	s := begin(t)
	s.write("> Kept")
	s.write(make([]string, plan.MaxSteps+1)...)
	s.do(plan.PlanApproved{Markdown: strings.Repeat("x", 1<<20+1)})
	s.shows("working 0/1")
	for i := range plan.MaxLists {
		s.do(named(strconv.Itoa(i), "Task", ""))
	}
	s.equal(len(s.status().Plans), plan.MaxLists)
	for i, limit := range []string{"500 steps", "1 MiB", "20 unfinished lists"} {
		if skipped := s.status().Skipped; !strings.Contains(skipped[i], limit) {
			t.Errorf("%q does not name %s", skipped[i], limit)
		}
	}
}

func TestAFailedCheckShowsUntilItPassesOrTheListMoves(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.by("a1", plan.ChecksRan{Names: []string{"npm test"}, Failed: true})
	s.shows("working 0/2")

	s.do(plan.ChecksRan{Names: []string{"npm test"}, Failed: true}, plan.ChecksRan{Names: []string{"tsc"}})
	s.equal(s.plan().Failure, "npm test")
	s.do(plan.ActivityChanged{Activity: plan.Blocked})
	s.shows("waiting 0/2")
	s.do(plan.ActivityChanged{Activity: plan.Busy}, plan.ChecksRan{Names: []string{"tsc", "npm test"}})
	s.shows("working 0/2")

	s.do(plan.ChecksRan{Names: []string{"tsc", "npm test"}, Failed: true}, plan.ChecksRan{Names: []string{"tsc"}})
	s.equal(s.plan().Failure, "check")
	s.finish(time.Second, 1)
	s.shows("working 1/2")

	s.finish(time.Second, 2)
	s.do(plan.ChecksRan{Names: []string{"tsc"}, Failed: true})
	s.shows("done 2/2")
}
