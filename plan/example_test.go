package plan_test

import (
	"fmt"
	"time"

	"github.com/headway/headway/plan"
)

func Example() {
	tracker := plan.New(plan.DefaultOptions())
	now := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	after := func(d time.Duration, change plan.Change) []plan.Receipt {
		now = now.Add(d)
		return tracker.Apply(plan.Event{At: now, Change: change})
	}

	list := plan.ListID{Source: plan.Tasks}
	after(0, plan.ActivityChanged{Activity: plan.Busy})
	after(0, plan.TaskAdded{List: list, Item: plan.Item{ID: "1", Title: "Add the handler"}})
	after(0, plan.TaskAdded{List: list, Item: plan.Item{ID: "2", Title: "Wire the routes"}})
	after(time.Minute, plan.TaskChanged{List: list, Item: plan.Item{ID: "1", State: plan.Completed}})

	p := tracker.Status(now).Plans[0]
	fmt.Printf("%s (%d/%d)\n", p.Steps[p.Current].Title, p.Done, len(p.Steps))

	after(30*time.Second, plan.TaskChanged{List: list, Item: plan.Item{ID: "2", State: plan.Completed}})
	for _, receipt := range after(0, plan.SessionEnded{}) {
		fmt.Println("done in", receipt.Total)
	}
	// Output:
	// Wire the routes (1/2)
	// done in 1m30s
}
