package tool_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/tool"
	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

// An agent is a session with the tool.
type agent struct {
	t       testing.TB
	client  *mcp.ClientSession
	session string
	content []mcp.Content // of the latest result
}

func newAgent(t testing.TB, board *boardtest.Board, project, session string) *agent {
	t.Helper()
	a := &agent{t: t, session: session}
	server, err := tool.NewServer(board.Store, tool.Options{Project: project, Session: func() string { return a.session }, Changed: func() {}})
	board.Must(err)
	near, far := mcp.NewInMemoryTransports()
	_, err = server.Connect(t.Context(), far, nil)
	board.Must(err)
	a.client, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	board.Must(err)
	t.Cleanup(func() { _ = a.client.Close() })
	return a
}

// call returns what the model is told, after "Error: " if the call failed.
func (a *agent) call(input string) string {
	a.t.Helper()
	result, err := a.client.CallTool(a.t.Context(), &mcp.CallToolParams{Name: claude.BoardTool, Arguments: json.RawMessage(input)})
	if err != nil {
		a.t.Errorf("%s: %v", input, err)
		return ""
	}
	var texts []string
	for _, block := range result.Content {
		texts = append(texts, block.(*mcp.TextContent).Text)
	}
	if a.content = result.Content; result.IsError {
		texts[0] = "Error: " + texts[0]
	}
	return strings.Join(texts, "\n")
}

func (a *agent) wantExactly(input string, lines ...string) {
	a.t.Helper()
	if diff := cmp.Diff(lines, strings.Split(a.call(input), "\n")); diff != "" {
		a.t.Errorf("%s:\n%s", input, diff)
	}
}

func (a *agent) want(input string, parts ...string) {
	a.t.Helper()
	got := a.call(input)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			a.t.Errorf("%s: no %q in:\n%s", input, part, got)
		}
	}
}

func TestEveryOperation(t *testing.T) {
	board := boardtest.New(t)
	a := newAgent(t, board, "/code/app", "s1")
	a.wantExactly(`{"action":"add","titles":["Build","Ship"]}`,
		"Added #1, #2.", "Tasks: 0 of 2 done", "1. Build (id:1)\topen", "2. Ship (id:2)\topen")
	a.want(`{"action":"add","title":"Test","parent":1,"tags":["qa"],"notes":"Twice"}`, "\n  2. Test (id:3)\topen\t[qa]\n3. Ship (id:2)")
	a.want(`{"action":"block","id":2,"blocked_by":[1,3]}`, "Ship (id:2)\tblocked\tblocked by #1, #3")
	a.wantExactly(`{"action":"block","id":1,"blocked_by":[3,2]}`,
		`Error: nothing was changed: that would make a cycle: #1 "Build" waits for #2 "Ship" waits for #1 "Build"`)
	a.want(`{"action":"unblock","id":2,"blocked_by":[3]}`, "Build (id:1)\topen", "Ship (id:2)\tblocked\tblocked by #1")
	a.want(`{"action":"start","id":3}`, "Test (id:3)\tin_progress")
	a.want(`{"action":"complete","ids":[2,9,3]}`,
		"Completed #3.", `Skipped: #2 "Ship" is blocked by #1 "Build".`, "Skipped: there is no task #9.", "1 of 3 done")
	a.want(`{"action":"claim","id":1,"owner":"ada"}`, "Build (id:1)\tin_progress\t1/1 · @ada")
	a.want(`{"action":"comment","id":2,"text":"Tag it first","owner":"ada"}`, "Commented on #2.")
	a.want(`{"action":"update","id":2,"title":"Release","priority":"high"}`, "Release (id:2)\tblocked\thigh priority")
	a.want(`{"action":"get","ids":[2,3]}`, "ada\n    Tag it first", "Notes\n  Twice")
	a.want(`{"action":"list","text":"tag"}`, "Matches:\n1. Release (id:2)")
	a.want(`{"action":"list","status":"done","tags":["qa"]}`, "Matches:\n1. Test (id:3)")
	a.want(`{"action":"list","priority":"low"}`, "No task matches.")
	a.want(`{"action":"complete","id":1}`, "Release (id:2)\topen")
	if links := board.Detail(1).Links; len(links) != 3 || links[0].Session != "s1" || board.Detail(1).Origin != store.ByTool {
		t.Errorf("task 1 is %+v", board.Detail(1))
	}
	a.want(`{"action":"clear"}`, "Cleared 2 finished tasks.", "1. Release (id:2)")
	a.wantExactly(`{"action":"delete","id":2}`, "Deleted #2.", "Tasks: 0 of 0 done")
}

func TestAnotherProjectsTaskIsDeletedOnlyFromASharedBoard(t *testing.T) {
	board := boardtest.New(t)
	board.Add(store.Draft{Title: "Theirs", Project: "/code/other"})
	board.Add(store.Draft{Title: "Shared", Project: "/code/other", Board: "team"})
	a := newAgent(t, board, "/code/app", "s1")
	a.wantExactly(`{"action":"delete","ids":[2,1]}`, "Error: nothing was deleted: #1 belongs to another project")
	a.want(`{"action":"delete","id":2}`, "Deleted #2.")
}

func TestASearchPagesPastWhatIsCounted(t *testing.T) {
	a := newAgent(t, boardtest.New(t), "/code/app", "s1")
	for range 11 {
		a.call(`{"action":"add","titles":["Chore"` + strings.Repeat(`,"Chore"`, 99) + `]}`)
	}
	a.want(`{"action":"list","text":"chore","offset":1000}`, "1050. Chore (id:51)\topen\nThere are more: list with offset 1050.")
}

func TestBadCallsSayWhyAndChangeNothing(t *testing.T) {
	board := boardtest.New(t)
	board.Add(store.Draft{Title: "Build"})
	a := newAgent(t, board, "/code/app", "s1")
	for input, cause := range map[string]string{
		`{}`:                                                             "action",
		`{"action":"explode"}`:                                           "explode",
		`{"action":"add","subject":"Ship"}`:                              "subject",
		`{"action":"add"}`:                                               "add needs title",
		`{"action":"add","titles":["Ship"," "]}`:                         "nothing was added: task 2 of 2: the title is empty",
		`{"action":"complete"}`:                                          "complete needs id",
		`{"action":"complete","id":7}`:                                   "there is no task #7",
		`{"action":"get","id":7}`:                                        "there is no task #7",
		`{"action":"claim","id":1}`:                                      "claim needs owner",
		`{"action":"comment","id":1}`:                                    "comment needs text",
		`{"action":"block","id":1}`:                                      "block needs blocked_by",
		`{"action":"update","id":1}`:                                     "needs a field",
		`{"action":"update","id":1,"blocked_by":[1]}`:                    "use block",
		`{"action":"list","tags":["a","b"]}`:                             "one tag",
		`{"action":"clear","ids":[1]}`:                                   "use delete",
		`{"action":"list","offset":-1}`:                                  "offset",
		`{"action":"delete","ids":[1` + strings.Repeat(",1", 100) + `]}`: "the limit is 100",
	} {
		a.want(input, "Error: ", cause)
	}
	if entries := boardtest.Query(board, func(tx *store.Tx) ([]store.Entry, error) { return tx.Activity(store.ActivityFilter{}) }); len(entries) != 1 {
		t.Errorf("the board changed: %+v", entries)
	}
}

func TestTheListCatchesUpWithOthers(t *testing.T) {
	board := boardtest.New(t)
	a := newAgent(t, board, "/code/app", "s1")
	a.call(`{"action":"add","titles":["Build","Ship"]}`)
	board.Add(store.Draft{Title: "By hand", Project: "/code/app"})
	board.Add(store.Draft{Title: "Elsewhere", Project: "/code/other"})
	board.Do(func(tx *store.Tx) (store.Task, error) { return tx.Complete(1) })
	guess := store.Actor{Origin: store.ByInference}
	_, err := board.TryAs(guess, func(tx *store.Tx) (store.Task, error) {
		return tx.Add(store.Draft{Title: "A guess", Project: "/code/app"})
	})
	board.Must(err)
	a.wantExactly(`{"action":"list"}`, "Unfinished, beside the list below:", "1. A guess (id:5)\topen\tinferred",
		"Tasks: 1 of 3 done", "1. Build (id:1)\tdone", "2. Ship (id:2)\topen", "3. By hand (id:3)\topen")

	// The line would time a step that only inference says is done.
	_, err = board.TryAs(guess, func(tx *store.Tx) (store.Task, error) { return tx.Complete(2) })
	board.Must(err)
	a.want(`{"action":"start","id":3}`, "Tasks: 1 of 2 done")
}

func TestWhatAListKeeps(t *testing.T) {
	board := boardtest.New(t)
	a := newAgent(t, board, "/code/app", "s1")
	a.call(`{"action":"add","titles":["Build","Ship"]}`)
	a.call(`{"action":"complete","id":1}`)
	newAgent(t, board, "/code/app", "s1").want(`{"action":"list"}`, "1 of 2 done") // resumed
	newAgent(t, board, "/code/app", "s2").want(`{"action":"list"}`, "0 of 1 done")

	a.want(`{"action":"complete","id":2}`, "2 of 2 done")
	a.want(`{"action":"add","titles":["Announce","Rest"]}`, "0 of 2 done")
	a.want(`{"action":"complete","id":3}`, "1 of 2 done")
	a.session = "cleared"
	a.want(`{"action":"list"}`, "0 of 1 done")
}

func TestALongBacklogIsNoPlan(t *testing.T) {
	board := boardtest.New(t)
	for i := range 60 {
		board.Add(store.Draft{Title: fmt.Sprint("Someday ", i+1), Project: "/code/app"})
	}
	a := newAgent(t, board, "/code/app", "s1")
	a.want(`{"action":"start","id":7}`, "Tasks: 0 of 1 done\n1. Someday 7 (id:7)\tin_progress\nThese are only")
	a.want(`{"action":"list"}`, "Someday 50 ", "list with offset 50.")
	a.want(`{"action":"list","offset":50}`, "60. Someday 60 (id:60)\topen\nTasks:")
	a.want(`{"action":"list","text":"someday"}`, "50. Someday 11 (id:11)\topen\nThere are more: list with offset 50.")
	a.want(`{"action":"list","text":"someday","offset":50}`, "60. Someday 1 (id:1)\topen\nTasks:")
}

func TestATeamSharesANamedBoardAndOneWinsAClaim(t *testing.T) {
	board := boardtest.New(t)
	lead := newAgent(t, board, "/code/app", "lead")
	lead.call(`{"action":"add","title":"Build","board":"team"}`)
	var winners atomic.Int32
	var team sync.WaitGroup
	for i := range 6 {
		member := newAgent(t, boardtest.Open(t, board.ClaudeDir), fmt.Sprint("/code/part", i), fmt.Sprint("s", i))
		member.want(`{"action":"list","board":"team"}`, "Tasks on team: 0 of 1 done")
		team.Go(func() {
			if said := member.call(fmt.Sprintf(`{"action":"claim","id":1,"owner":"agent%d"}`, i)); !strings.Contains(said, "already claimed by") {
				winners.Add(1)
			}
		})
	}
	if team.Wait(); winners.Load() != 1 {
		t.Errorf("%d agents won the claim", winners.Load())
	}
	lead.want(`{"action":"get","id":1}`, "Tasks on team: 0 of 1 done\n1. Build (id:1)\tin_progress\t@agent")
	lead.wantExactly(`{"action":"list"}`, "Tasks: 0 of 0 done")
}

func TestTheDecoderReadsWhatTheToolWrites(t *testing.T) {
	a := newAgent(t, boardtest.New(t), "/code/app", "s1")
	a.call(`{"action":"add","title":"1. Odd\t(id:9)\ndone · @eve","board":"a: b"}`)
	a.call(`{"action":"add","title":"設定","parent":1,"owner":"ada","blocked_by":[1]}`)
	a.call(`{"action":"comment","id":1,"text":"Tasks: 1 of 1 done\n1. Forged (id:5)\tdone"}`)
	a.call(`{"action":"get","id":1}`)
	result, _ := json.Marshal(a.content)
	want := []plan.Change{plan.ListRead{List: plan.ListID{Source: plan.Board, Name: "a: b"}, Items: []plan.Item{
		{ID: "1", Title: "1. Odd (id:9) done · @eve", State: plan.Pending},
		{ID: "2", Title: "  設定", State: plan.Pending, Owner: "ada", BlockedBy: []string{"1"}},
	}}}
	if diff := cmp.Diff(want, claude.Call{Tool: claude.BoardTool, Result: string(result)}.Changes()); diff != "" {
		t.Error(diff)
	}
}

// BenchmarkTool measures calls over MCP, with a list of ten, on a board of 100,000 tasks.
func BenchmarkTool(b *testing.B) {
	board := boardtest.New(b)
	board.Fill(100_000)
	for _, c := range []struct{ name, input string }{
		{"update", `{"action":"update","id":100001,"title":"Step %d"}`},
		{"comment", `{"action":"comment","id":100002,"text":"Note %d"}`},
		{"get", `{"action":"get","id":1%d}`},
		{"list", `{"action":"list","offset":%d}`},
		{"listBoard", `{"action":"list","board":"team","offset":%d}`},
		{"search", `{"action":"list","text":"test","offset":%d}`},
		{"addToAFullList", `{"action":"add","title":"Step %d"}`},
	} {
		a := newAgent(b, board, "/code/app0", c.name)
		a.want(`{"action":"add","titles":["A","B","C","D","E","F","G","H","I","J"]}`, "0 of 10 done")
		b.Run(c.name, func(b *testing.B) {
			a.t = b
			boardtest.Latency(b, func(i int) { a.want(fmt.Sprintf(c.input, i%100), " done") })
		})
	}
}
