package claude_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

func ExampleReader() {
	file := strings.NewReader(`
{"type":"user","timestamp":"2026-03-02T09:00:00Z","message":{"content":"Add a health endpoint"}}
{"type":"assistant","timestamp":"2026-03-02T09:00:05Z","message":{"content":[{"type":"tool_use","id":"t1","name":"TaskCreate","input":{"subject":"Add the handler"}}]}}
{"type":"user","timestamp":"2026-03-02T09:00:05Z","message":{"content":[{"type":"tool_result","tool_use_id":"t1"}]},"toolUseResult":{"task":{"id":"1"}}}
{"type":"assistant","timestamp":"2026-03-02T09:00:45Z","message":{"content":[{"type":"tool_use","id":"t2","name":"AskUserQuestion","input":{}}]}}
`)
	tracker := plan.New(plan.DefaultOptions())
	reader := claude.NewReader(&claude.Transcript{}, file)
	for reader.Scan() {
		tracker.Apply(reader.Event())
	}
	if err := reader.Err(); err != nil {
		log.Fatal(err)
	}

	p := tracker.Status(reader.Event().At).Plans[0]
	fmt.Println(p.Steps[p.Current].Title, p.State, p.Elapsed)
	// Output: Add the handler waiting 40s
}

func ExampleCall_Changes() {
	call := claude.Call{Tool: "Bash", Input: `{"command":"cd web && npm test"}`, Failed: true, Text: "Exit code 1"}
	fmt.Printf("%+v\n", call.Changes())
	// Output: [{Names:[npm test] Failed:true}]
}
