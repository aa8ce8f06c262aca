package match_test

import (
	"fmt"

	"github.com/headway/headway/match"
)

func ExamplePair() {
	before := []string{"Add the handler", "Wire the routes", "Write tests for the API"}
	after := []string{"Wire up the routes", "Add the handler", "Write tests for the UI"}
	fmt.Println(match.Pair(before, after))
	// Output: [1 0 -1]
}

func ExampleSame() {
	fmt.Println(match.Same("Add retries to the client", "Implement client retry"))
	fmt.Println(match.Same("Migrate shard 1", "Migrate shard 2"))
	// Output:
	// true
	// false
}
