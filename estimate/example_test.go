package estimate_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/headway/headway/estimate"
)

func Example() {
	history := slices.Repeat([]time.Duration{50 * time.Second, 70 * time.Second}, 20)
	finished := []time.Duration{55 * time.Second, 65 * time.Second}
	pace := estimate.NewPace(finished, nil, history)

	e := pace.TimeLeft(estimate.Progress{Left: 4, Total: 6, Active: 1})
	fmt.Println(pace.Step, "a step, so about", e.Left.Round(time.Minute), "left; firm:", e.Firm)
	// Output: 1m0s a step, so about 4m0s left; firm: true
}
