package outline_test

import (
	"fmt"
	"log"

	"github.com/headway/headway/plan/outline"
)

func Example() {
	plan, err := outline.Parse(`
## Context
- The API has no health check.

## Build
- Add the handler in api/health.go
- Wire the routes

## Verify
- Run the tests
`)
	if err != nil {
		log.Fatal(err)
	}
	for _, stage := range plan.Stages {
		fmt.Println(stage.Name, len(stage.Steps))
	}
	fmt.Println(plan.Place([]string{"Create the health handler", "Run all tests", "Open a pull request"}))
	fmt.Println(plan.Files[plan.FileIndex("/home/jo/shop/api/health.go")])
	// Output:
	// Build 2
	// Verify 1
	// [0 1 -1]
	// api/health.go
}
