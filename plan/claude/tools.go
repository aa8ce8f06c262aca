package claude

import (
	"strings"

	"github.com/headway/headway/plan"
)

// A FieldSet names the parts of a tool's call that its decoder reads, so that a
// source need not copy the rest.
type FieldSet struct {
	Tool   string   `json:"tool"`
	MCP    bool     `json:"mcp,omitempty"`    // any server may offer it, as mcp__SERVER__Tool
	Plans  bool     `json:"plans,omitempty"`  // it keeps a list or approves a plan
	Input  []string `json:"input,omitempty"`  // paths of keys joined by dots, which pass through arrays
	Result []string `json:"result,omitempty"` // likewise
}

// A tool is what Headway knows about one of Claude's tools.
type tool struct {
	FieldSet

	decode        func(Call) []plan.Change
	readsFailures bool
	duration      duration
}

// A duration says what the time between a call and its result was spent on.
type duration int

const (
	works   duration = iota // the tool ran
	instant                 // it takes no time, so the rest was a permission prompt
	asks                    // the person answered
)

// Fields lists the tools whose calls can change a plan, and what is read of each.
func Fields() []FieldSet {
	var fields []FieldSet
	for i := range tools {
		if tools[i].decode != nil {
			fields = append(fields, tools[i].FieldSet)
		}
	}
	return fields
}

// DoingFields lists the keys of any tool's input that [Call.Doing] reads.
func DoingFields() []string { return []string{"file_path", "notebook_path", "description"} }

var tools = [...]tool{
	{FieldSet: FieldSet{Tool: "Bash", Input: []string{"command"}, Result: []string{"backgroundTaskId", "interrupted"}},
		decode: decodeShell, readsFailures: true},
	{FieldSet: FieldSet{Tool: "Edit", Input: []string{"file_path"}}, decode: decodeEdit, duration: instant},
	{FieldSet: FieldSet{Tool: "Read"}, duration: instant},
	{FieldSet: FieldSet{Tool: "Write", Input: []string{"file_path"}}, decode: decodeEdit, duration: instant},
	{FieldSet: FieldSet{Tool: "MultiEdit", Input: []string{"file_path"}}, decode: decodeEdit, duration: instant},
	{FieldSet: FieldSet{Tool: "NotebookEdit", Input: []string{"notebook_path"}}, decode: decodeEdit, duration: instant},

	{FieldSet: FieldSet{Tool: "TodoWrite", Plans: true, Input: []string{"todos.content", "todos.status"}}, decode: decodeTodoWrite, duration: instant},
	{FieldSet: FieldSet{Tool: "TaskCreate", Plans: true, Input: []string{"subject"}, Result: []string{"task.id"}},
		decode: decodeTaskCreate, duration: instant},
	{FieldSet: FieldSet{
		Tool:   "TaskUpdate",
		Plans:  true,
		Input:  []string{"taskId", "status", "subject", "owner", "addBlockedBy", "addBlocks"},
		Result: []string{"success", "taskId", "statusChange.to"},
	}, decode: decodeTaskUpdate, duration: instant},
	{FieldSet: FieldSet{Tool: "TaskList", Plans: true, Result: []string{"tasks"}}, decode: decodeTaskList, duration: instant},
	{FieldSet: FieldSet{Tool: "TaskGet"}, duration: instant},
	{FieldSet: FieldSet{Tool: "work_state_write", Plans: true, MCP: true, Input: []string{"list", "fields.task", "fields.status"}}, decode: decodeNamedList},
	{FieldSet: FieldSet{Tool: BoardTool, Plans: true, MCP: true, Result: []string{"text"}}, decode: decodeBoard, duration: instant},

	{FieldSet: FieldSet{Tool: "ExitPlanMode", Plans: true, Input: []string{"plan"}, Result: []string{"plan"}},
		decode: decodeApproval, duration: asks},
	{FieldSet: FieldSet{Tool: "EnterPlanMode"}, duration: asks},
	{FieldSet: FieldSet{Tool: "AskUserQuestion"}, duration: asks},

	{FieldSet: FieldSet{Tool: "TaskStop", Input: []string{"task_id", "shell_id"}}, decode: decodeStop},
	{FieldSet: FieldSet{Tool: "KillShell", Input: []string{"shell_id"}}, decode: decodeStop},
	{FieldSet: FieldSet{Tool: "TaskOutput", Result: []string{"task.task_id", "task.status"}}, decode: decodeOutput},
}

// toolNamed returns nil for a tool that Headway knows nothing about.
func toolNamed(name string) *tool {
	short := shortName(name)
	for i := range tools {
		if t := &tools[i]; t.Tool == name || t.MCP && t.Tool == short {
			return t
		}
	}
	return nil
}

func durationOf(name string) duration {
	if t := toolNamed(name); t != nil {
		return t.duration
	}
	return works
}

// shortName drops the server from the name of an MCP tool.
func shortName(name string) string {
	if i := strings.LastIndex(name, "__"); i >= 0 {
		return name[i+len("__"):]
	}
	return name
}
