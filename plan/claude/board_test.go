package claude_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

const (
	boardTool   = "mcp__headway__" + claude.BoardTool
	teamListing = "Tasks on a: team: 1 of 3 done\n" +
		"1. Add it. Twice (id:3) (id:7)\tdone\n" +
		"2. Wire the routes (id:8)\tin_progress\thigh priority · @alice · [api]\n" +
		"  3. Test them (id:9)\tblocked\tblocked by #7, #8"
)

var (
	teamBoard = plan.ListID{Source: plan.Board, Name: "a: team"}
	teamItems = []plan.Item{
		{ID: "7", Title: "Add it. Twice (id:3)", State: plan.Completed},
		{ID: "8", Title: "Wire the routes", State: plan.InProgress, Owner: "alice"},
		{ID: "9", Title: "  Test them", State: plan.Pending, BlockedBy: []string{"7", "8"}},
	}
)

func textBlocks(texts ...string) string {
	var blocks []map[string]string
	for _, text := range texts {
		blocks = append(blocks, map[string]string{"type": "text", "text": text})
	}
	data, _ := json.Marshal(blocks)
	return string(data)
}

func TestBoardResults(t *testing.T) {
	for name, c := range map[string]struct {
		agent, result string
		want          []plan.Change
	}{
		"a named board": {"", textBlocks("Started #8", teamListing), []plan.Change{plan.ListRead{List: teamBoard, Items: teamItems}}},
		"the project's board, emptied": {
			"", textBlocks("Tasks: 0 of 0 done"), []plan.Change{plan.ListRead{List: plan.ListID{Source: plan.Board}}},
		},
		"a subagent moves tasks on": {"a1", textBlocks(teamListing), []plan.Change{
			plan.TaskChanged{List: teamBoard, Item: teamItems[0]}, plan.TaskChanged{List: teamBoard, Item: teamItems[1]},
		}},
		"a comment that looks like a listing": {result: textBlocks(teamListing, "Nothing else")},
		"another server's tool of that name":  {result: textBlocks("Tasks: buy milk")},
		"a result that the host cut short":    {result: `"Output too large"`},
	} {
		t.Run(name, func(t *testing.T) {
			got := claude.Call{Tool: boardTool, Agent: c.agent, Result: c.result}.Changes()
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBoardResultInATranscript(t *testing.T) {
	rows := `{"type":"assistant","timestamp":"2027-01-04T10:00:00Z","message":{"content":[{"type":"tool_use","id":"t1","name":"` + boardTool + `"}]}}
{"type":"user","timestamp":"2027-01-04T10:00:01Z","message":{"content":[{"type":"tool_result","tool_use_id":"t1"}]},"toolUseResult":` +
		textBlocks("Started #8", teamListing) + "}\n"
	var got plan.Change
	for reader := claude.NewReader(new(claude.Transcript), strings.NewReader(rows)); reader.Scan(); {
		if read, ok := reader.Event().Change.(plan.ListRead); ok {
			got = read
		}
	}
	if diff := cmp.Diff(plan.ListRead{List: teamBoard, Items: teamItems}, got); diff != "" {
		t.Error(diff)
	}
}
