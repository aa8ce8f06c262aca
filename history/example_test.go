package history_test

import (
	"fmt"
	"time"

	"github.com/headway/headway/history"
)

func Example() {
	project := history.Key("/src/shop")

	var h history.History
	h.Add(project, []time.Duration{40 * time.Second, 2 * time.Minute})
	saved := h.Encode()

	next, err := history.Decode(saved)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(next.Steps(project))
	// Output: [40s 2m0s]
}
