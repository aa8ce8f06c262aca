package claude_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

func TestCallChanges(t *testing.T) {
	todos, tasks := plan.ListID{Source: plan.Todos}, plan.ListID{Source: plan.Tasks}
	named := plan.ListID{Source: plan.Named, Name: "api"}
	const write, test = "mcp__memory__work_state_write", `{"command":"cd app && npm test"}`
	for name, c := range map[string]struct {
		call claude.Call
		want plan.Change
	}{
		"old todos lose their ids": {
			claude.Call{Tool: "TodoWrite", Input: `{"todos":[{"id":"7","priority":"high","content":"A","status":"in_progress"},3]}`},
			plan.ListWritten{List: todos, Items: []plan.Item{{Title: "A", State: plan.InProgress}}},
		},
		"a call that failed": {call: claude.Call{Tool: "TodoWrite", Input: `{"todos":"[]"}`, Failed: true}},
		"no todos at all":    {call: claude.Call{Tool: "TodoWrite", Input: `{}`}},
		"a task's id is in its result": {
			claude.Call{Tool: "TaskCreate", Input: `{"subject":"A"}`, Result: `{"task":{"id":"10"}}`},
			plan.TaskAdded{List: tasks, Item: plan.Item{ID: "10", Title: "A"}},
		},
		"or in its text": {
			claude.Call{Tool: "TaskCreate", Input: `{"subject":"A"}`, Text: "Task #11 created successfully: A"},
			plan.TaskAdded{List: tasks, Item: plan.Item{ID: "11", Title: "A"}},
		},
		"an update with no status": {
			claude.Call{Tool: "TaskUpdate", Input: `{"taskId":2,"owner":"ada","addBlockedBy":["1"],"addBlocks":["3"]}`},
			plan.TaskChanged{List: tasks, Item: plan.Item{ID: "2", Owner: "ada", BlockedBy: []string{"1"}}, Blocks: []string{"3"}},
		},
		"an update that failed with no error": {
			call: claude.Call{Tool: "TaskUpdate", Input: `{"taskId":"99","status":"completed"}`, Result: `{"success":false}`},
		},
		"a deletion": {
			claude.Call{Tool: "TaskUpdate", Input: `{"taskId":"2","status":"deleted"}`}, plan.TaskRemoved{List: tasks, ID: "2"},
		},
		"a listing": {
			claude.Call{Tool: "TaskList", Result: `{"tasks":[{"id":"4","subject":"A","status":"completed","blockedBy":[]}]}`},
			plan.ListRead{List: tasks, Items: []plan.Item{{ID: "4", Title: "A", State: plan.Completed}}},
		},
		"a listing whose result was not kept": {call: claude.Call{Tool: "TaskList"}},
		"the approved plan has the person's edits": {
			claude.Call{Tool: "ExitPlanMode", Input: `{"plan":"draft"}`, Result: `{"plan":"edited"}`}, plan.PlanApproved{Markdown: "edited"},
		},
		"a task of a named list": {
			claude.Call{Tool: write, Input: `{"list":"api","fields":{"task":"A","status":"doing"}}`},
			plan.TaskChanged{List: named, Item: plan.Item{ID: "A", Title: "A", State: plan.InProgress}, Upsert: true},
		},
		"a named list closed": {
			claude.Call{Tool: write, Input: `{"list":"api","fields":{"status":"done"}}`}, plan.ListClosed{List: named},
		},
		"another server's Edit": {call: claude.Call{Tool: "mcp__notes__Edit", Input: `{"file_path":"a.go"}`}},
		"an edit":               {claude.Call{Tool: "Write", Input: `{"file_path":"/a.go"}`}, plan.FileEdited{Path: "/a.go"}},
		"a check that passed":   {claude.Call{Tool: "Bash", Input: test}, plan.ChecksRan{Names: []string{"npm test"}}},
		"a check that failed": {
			claude.Call{Tool: "Bash", Input: test, Failed: true, Text: "Exit code 1\nFAIL"},
			plan.ChecksRan{Names: []string{"npm test"}, Failed: true},
		},
		"a check that was refused":     {call: claude.Call{Tool: "Bash", Input: test, Failed: true, Text: "The user doesn't want to"}},
		"a check that was interrupted": {call: claude.Call{Tool: "Bash", Input: test, Failed: true, Text: "Exit code 137\n"}},
		"a subagent's check":           {call: claude.Call{Tool: "Bash", Input: test, Agent: "a1"}},
		"a check sent to the background": {
			claude.Call{Tool: "Bash", Input: test, Result: `{"backgroundTaskId":"b1"}`},
			plan.JobStarted{ID: "b1", Kind: plan.Command, Background: true, Purpose: "cd app && npm test"},
		},
		"a job stopped": {claude.Call{Tool: "TaskStop", Input: `{"task_id":"b1"}`}, plan.JobEnded{ID: "b1"}},
	} {
		var want []plan.Change
		if c.want != nil {
			want = append(want, c.want)
		}
		if diff := cmp.Diff(want, c.call.Changes()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestPrompt(t *testing.T) {
	const closing = "If you need specific details from before exiting plan mode, read the transcript."
	for text, want := range map[string][]plan.Change{
		"Implement the following plan:\n# Plan\n" + closing:                           {plan.PlanApproved{Markdown: "\n# Plan\n"}},
		"Implement the following plan: my own, typed out":                             nil,
		"<task-notification><task-id>a1</task-id><status>failed</status>":             {plan.JobEnded{ID: "a1"}},
		"<task-notification><task-id>m1</task-id><event>a line</event>":               nil,
		"What is <task-notification><task-id>a1</task-id><status>completed</status>?": nil,
	} {
		if diff := cmp.Diff(want, claude.Prompt(text)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestDoing(t *testing.T) {
	for want, call := range map[string]claude.Call{
		"Edit routes.go": {Tool: "Edit", Input: `{"file_path":"C:\\api\\routes.go"}`},
		"Run the suite":  {Tool: "Bash", Input: `{"description":"Run the suite"}`},
		"search":         {Tool: "mcp__docs__search"},
	} {
		if got := call.Doing(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
