package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

// withListTool serves a work_state_write tool over MCP, and returns the arguments that give it to Claude.
func withListTool(t *testing.T) []string {
	server := mcp.NewServer(&mcp.Implementation{Name: "memory"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "work_state_write"},
		func(context.Context, *mcp.CallToolRequest, map[string]any) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "Saved."}}}, nil, nil
		})
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(web.Close)
	return []string{"--mcp-config", fmt.Sprintf(`{"mcpServers":{"memory":{"type":"http","url":%q,"alwaysLoad":true}}}`, web.URL)}
}

func writeList(list, task, status string) ht.Turn {
	fields := ht.Input{"status": status}
	if task != "" {
		fields["task"] = task
	}
	return ht.Use("mcp__memory__work_state_write", ht.Input{"list": list, "fields": fields})
}

func TestTheTwoNewestNamedListsAreDrawn(t *testing.T) {
	s := start(t, setup{args: withListTool(t)})
	s.Prompt("Work on three fronts")
	s.Play(
		writeList("docs", "Draft the guide", "in_progress"),
		writeList("server", "Add the handler", "in_progress"),
		writeList("client", "Poll the endpoint", "in_progress"),
		writeList("client", "Show its state", "pending"),
	)
	s.waitText("Poll the endpoint (0/2)")
	s.waitText("Add the handler (0/1)")
	s.WaitGone(literal("Draft the guide (0/1)"))

	s.Play(writeList("client", "", "done"))
	s.waitText("Draft the guide (0/1)")
	s.WaitGone(literal("Poll the endpoint (0/2)"))
}

func TestCrossHidesAListUntilItChanges(t *testing.T) {
	s := start(t, setup{})
	s.begin(threeSteps...)
	s.Click("×")
	s.WaitGone(anyLine)
	s.Play(advance(1))
	s.waitText("Wire the routes (1/3)")
}

func TestNewTaskJoinsAListThatHasJustFinished(t *testing.T) {
	s := start(t, setup{options: map[string]any{"joinSeconds": 120, "lingerSeconds": 120}})
	s.begin("Add the handler")
	s.Play(ht.SetTask(1, "completed"), ht.CreateTasks("Wire the routes"))
	s.waitText("Wire the routes (1/2)")
	s.neverSaw(anyReceipt)
}

func TestListMetHalfWay(t *testing.T) {
	s := start(t, setup{Config: ht.Config{Env: []string{ht.TaskTools, "CLAUDE_CODE_TASK_LIST_ID=shared"}}})
	s.begin(threeSteps...)
	s.endTurn(advance(1))
	s.Quit()

	s.launch().Prompt("Pick up the shared list")
	s.Play(ht.Use("TaskList", ht.Input{}))
	s.waitText("Wire the routes (1/3)")
}
