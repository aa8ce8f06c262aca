package plan_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/headway/headway/plan"
)

// halfDone returns a working tracker and the list that it follows.
func halfDone(steps int) (*plan.Tracker, []plan.Item) {
	tracker, list := plan.New(plan.DefaultOptions()), make([]plan.Item, steps)
	for i := range list {
		list[i] = plan.Item{Title: fmt.Sprintf("Move the handlers of service %d to the new router", i), State: plan.Pending}
	}
	tracker.Apply(plan.Event{At: morning, Change: plan.ActivityChanged{Activity: plan.Busy}})
	for i := range steps / 2 {
		list[i].State = plan.Completed
		tracker.Apply(plan.Event{At: morning.Add(time.Duration(i) * time.Minute), Change: plan.ListWritten{List: todos, Items: list}})
	}
	return tracker, list
}

func BenchmarkTracker(b *testing.B) {
	for _, steps := range []int{30, 300} {
		tracker, list := halfDone(steps)
		now := tracker.Status(morning).At
		reworded := append([]plan.Item(nil), list...)
		for i := range 5 {
			reworded[i].Title = fmt.Sprintf("Move all the handlers of service %d over to the new router", i)
		}
		b.Run(fmt.Sprintf("status/steps=%d", steps), func(b *testing.B) {
			for b.Loop() {
				tracker.Status(now)
			}
		})
		b.Run(fmt.Sprintf("reword/steps=%d", steps), func(b *testing.B) {
			for b.Loop() {
				list, reworded = reworded, list
				tracker.Apply(plan.Event{At: now, Change: plan.ListWritten{List: todos, Items: list}})
			}
		})
		b.Run(fmt.Sprintf("snapshot/steps=%d", steps), func(b *testing.B) {
			for b.Loop() {
				tracker.Snapshot()
			}
		})
	}
}
