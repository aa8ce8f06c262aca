package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/web"
	"github.com/headway/headway/cmd/internal/hosttest"
)

var steps = []string{"Add the handler", "Wire the routes", "Write the tests", "Update the docs"}

func TestTasksAreFilteredAndPaged(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Rotate the keys", Project: "/code/api", Priority: store.High, Tags: []string{"ops"}})
	s.Add(store.Draft{Title: "設定画面を直す", Project: "/code/app", Status: store.InProgress})
	s.Add(store.Draft{Title: "Résumé upload", ParentID: 2, Status: store.Done, Notes: "Загрузка файлов"})
	s.Add(store.Draft{Title: "Plan the offsite", Board: "team"})
	for query, want := range map[string]string{
		"":                               "[1,2,3,4]",
		"status=open":                    "[1,4]",
		"status=done,in_progress":        "[2,3]",
		"status=done&status=in_progress": "[2,3]",
		"priority=high":                  "[1]",
		"project=/code/app":              "[2,3]",
		"project=api":                    "[1]",
		"project=unheard-of":             "[]",
		"tag=ops":                        "[1]",
		"board=team":                     "[4]",
		"top=true":                       "[1,2,4]",
		"recent=true&status=open":        "[4,1]",
		"limit=2&offset=1":               "[2,3]",
		"q=resume":                       "[3]",
		"q=" + url.QueryEscape("画面"):     "[2]",
		"q=" + url.QueryEscape("загруз"): "[3]",
		"q=" + url.QueryEscape(`"keys*`): "[1]",
	} {
		s.has(s.get("/api/tasks?"+query), "tasks.#.id", want)
	}
	s.has(s.get("/api/tasks?status=open&limit=1"), "[total,counts.done]", "[2,1]")
	s.has(s.get("/api/facets"), "[projects.#.name,boards.#.name,tags.#.name]", `[["api","app"],["default","team"],["ops"]]`)
}

func TestEveryOperation(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.has(s.want(201, "POST /api/tasks", `{"title": "Ship it", "project": "/code/api", "board": "team"}`), "[id,origin]", `[1,"person"]`)
	s.has(s.want(201, "POST /api/tasks", "\ufeff"+`{"title": "Tag it", "parentId": 1}`+"\r\n"), "board", `"team"`)
	s.has(s.want(201, "POST /api/tasks", `{"title": "Test it", "project": "api"}`), "project", `"/code/api"`)
	for _, step := range []struct{ call, body, path, want string }{
		{"PATCH /api/tasks/1", `{"title": "Ship 2.0", "tags": ["release"]}`, "[title,tags]", `["Ship 2.0",["release"]]`},
		{"POST /api/tasks/1/block", `{"blocker": 3}`, "status", `"blocked"`},
		{"GET /api/tasks/1", "", "[related.#.title,children.#.title]", `[["Test it"],["Tag it"]]`},
		{"POST /api/tasks/1/unblock", `{"blocker": 3}`, "status", `"open"`},
		{"POST /api/tasks/1/start", "", "status", `"in_progress"`},
		{"POST /api/tasks/3/claim", `{"owner": "ada"}`, "[status,owner]", `["in_progress","ada"]`},
		{"POST /api/tasks/3/comment?as=ada", `{"text": "Half done"}`, "id", "3"},
		{"GET /api/tasks/3", "", "comments.0.[author,text]", `["ada","Half done"]`},
		{"POST /api/tasks/3/complete", "", "status", `"done"`},
		{"GET /api/activity?task=3", "", "activity.#.action", `["completed","commented","claimed","added"]`},
		{"POST /api/tasks/clear", `{"board": "team"}`, "cleared", "0"},
		{"POST /api/tasks/clear", `{"project": "api"}`, "cleared", "1"},
		{"DELETE /api/tasks/1", "", "title", `"Ship 2.0"`},
		{"GET /api/tasks", "", "total", "0"},
	} {
		s.has(s.want(200, step.call, step.body), step.path, step.want)
	}
}

func TestARefusalNamesItsCauseAndChangesNothing(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "First"})
	s.Add(store.Draft{Title: "Second", BlockedBy: []store.ID{1}})
	s.Add(store.Draft{Title: "Third", Status: store.Done})
	before := s.get("/api/tasks").body + s.get("/api/config").body
	for _, c := range []struct {
		status            int
		call, body, cause string
	}{
		{400, "GET /api/tasks?status=finished", "", "finished"},
		{400, "GET /api/tasks?limit=1001", "", "from 1 to 1000"},
		{400, "GET /api/tasks?offset=x", "", "offset"},
		{400, "GET /api/tasks?top=maybe", "", "top"},
		{400, "GET /api/tasks/one", "", "one"},
		{404, "GET /api/tasks/9", "", "#9"},
		{404, "GET /api/plans/9", "", "plan 9"},
		{400, "POST /api/tasks", "", "title"},
		{400, "POST /api/tasks", `{"title": "A"`, "not valid"},
		{400, "POST /api/tasks", `{"title": "A"} {}`, "one JSON object"},
		{400, "POST /api/tasks", `["A"]`, "one JSON object"},
		{400, "POST /api/tasks", `{"titel": "A"}`, "titel"},
		{400, "POST /api/tasks", `{"title": 7}`, "title cannot be a JSON number"},
		{400, "POST /api/tasks", "{\"title\": \"caf\xe9\"}", "UTF-8"},
		{404, "POST /api/tasks", `{"title": "A", "project": "nowhere"}`, "nowhere"},
		{413, "POST /api/tasks", `{"title": "` + strings.Repeat("a", 1<<20) + `"}`, "1 MiB"},
		{409, "POST /api/tasks/2/complete", "", "First"},
		{409, "POST /api/tasks/1/block", `{"blocker": 2}`, "Second"},
		{400, "POST /api/tasks/1/block", "", "blocker"},
		{400, "POST /api/tasks/clear?board=team", "", "in the body"},
		{400, "POST /api/config", `{"host": "0.0.0.0"}`, "only a flag"},
		{400, "POST /api/config", `{"infer": true, "port": -1}`, "port"},
	} {
		if got := s.want(c.status, c.call, c.body).Get("error").Str; !strings.Contains(got, c.cause) {
			t.Errorf("%s: %q does not name %q", c.call, got, c.cause)
		}
	}
	if after := s.get("/api/tasks").body + s.get("/api/config").body; after != before {
		t.Errorf("the board was %s and is %s", before, after)
	}
}

func TestTheManualHasEveryRoute(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(hosttest.Root(t), "docs", "dashboard.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range web.Patterns() {
		if route := "`" + strings.Replace(pattern, "{id}", "ID", 1) + "`"; !strings.Contains(string(manual), route) {
			t.Errorf("it lacks %s", route)
		}
	}
}

func TestOneClaimWins(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Wanted"})
	statuses := make([]int, 4)
	var claims sync.WaitGroup
	for i := range statuses {
		claims.Go(func() {
			statuses[i] = s.bare("POST /api/tasks/1/claim", fmt.Sprintf(`{"owner": "agent%d"}`, i), s.bearer()).status
		})
	}
	claims.Wait()
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 409, 409, 409}) {
		t.Error(statuses)
	}
}

func TestContextHasAProjectsUnfinishedTasks(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Rotate the keys", Project: "/code/api"})
	s.Add(store.Draft{Title: "Finished", Project: "/code/api", Status: store.Done})
	s.Add(store.Draft{Title: "Elsewhere", Project: "/code/app"})
	got := s.get("/api/context?project=api")
	s.has(got, "tasks.#.title", `["Rotate the keys"]`)
	if told := got.Get("context").Str; !strings.Contains(told, "Rotate the keys") || strings.Contains(told, "Elsewhere") {
		t.Error(told)
	}
	if told := s.get("/api/context").Get("context").Str; !strings.Contains(told, "Elsewhere") {
		t.Error(told)
	}
}

func TestSettings(t *testing.T) {
	t.Setenv("HEADWAY_BOARD_MAX_TURNS", "2")
	s := serve(t, boardtest.New(t))
	s.has(s.get("/api/config"), "[port,infer,maxTurns]", "[37778,false,2]")
	s.has(s.want(200, "POST /api/config", `{"model": "haiku"}`), "model", `"haiku"`)
	panel := s.get("/api/settings")
	s.has(panel, "[values.model,defaults.model,overridden.maxTurns]", `["haiku","sonnet","HEADWAY_BOARD_MAX_TURNS"]`)
	for key := range panel.Get("values").Map() {
		if !panel.Get(fmt.Sprintf("groups.#.settings|@flatten|#(key==%q)", key)).Exists() {
			t.Errorf("the panel lacks %s", key)
		}
	}
}

func TestAFinishedPlanHasATimelineAndAPace(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Transcript("one", "/code/api", time.Now().Add(-3*time.Hour)).Work(4, time.Minute, steps...).Say("Done.")
	plan := s.indexed("/api/plans?project=api", "plans.0.finishedAt")
	s.has(plan, "plans.0.bars.#.time", `["1m","1m","1m","1m"]`)
	s.has(plan, "plans.0.bars.1.fromMs", plan.Get("plans.0.bars.0.toMs").Raw)
	s.has(plan, "plans.0.guesses.#.when", `["At the start","After 1 of 4","After 2 of 4","After 3 of 4"]`)
	s.has(plan, "plans.0.guesses.#.outcome", `["took 4m","took 3m","took 2m","took 1m"]`)
	s.has(s.get("/api/plans/1"), "summary", plan.Get("plans.0.summary").Raw)
	s.has(s.get("/api/plans?session=other"), "plans", "[]")

	pace := s.get("/api/pace")
	s.has(pace, "projects.0.[stepText,planText,verdict]", `["1m","4m","Too few plans to judge by"]`)
	s.has(pace, "projects.0.inRange", plan.Get("plans.0.guesses.#(missed==false)#|#").Raw)
	s.has(s.get("/api/pace?project=/code/app"), "projects", "[]")

	s.want(200, "POST /api/config", `{"recentLinksLimit": 2}`)
	s.has(s.get("/api/links"), "links.#.session", `["one","one"]`)
}

func TestAnUnfinishedPlanIsNotJudged(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Transcript("one", "/code/api", time.Now().Add(-time.Hour)).Work(1, time.Minute, steps...).Say("Stopping.").
		Prompt("Something else").Say("Yes.").Prompt("And again").Say("Yes.").Prompt("And more").Say("Yes.")
	got := s.indexed("/api/plans", "plans.#(running==false)")
	s.has(got, "plans.0.summary", `"1 of 4 steps done after 1m of work. The session left it unfinished."`)
	s.has(got, "plans.0.guesses.#.outcome", `["",""]`)
}

func TestEventsFollowSessionsAndOtherProcesses(t *testing.T) {
	s := serve(t, boardtest.New(t))
	await := s.events("?project=/code/api")
	await("sessions", `{"sessions":[]}`)
	await("change", `{"seq":1}`)
	boardtest.Open(t, s.ClaudeDir).Add(store.Draft{Title: "From the command line"})
	await("change", "seq")

	session := s.Transcript("one", "/code/api", time.Now()).Work(1, 0, steps...)
	await("sessions", "Wire the routes (1/4) ▰▱▱▱")
	await("sessions", `"time":"2s"`) // with no write, the clock runs on
	session.Host(os.Getpid(), "waiting")
	await("sessions", `"label":"needs you"`)
	s.has(s.get("/api/sessions"), "sessions.0.line.[filled,bar.#,tail.0.text]", `[1,4," needs you"]`)
}

func TestShutdownEndsTheServerAndItsStreams(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.events("")("change", "seq")
	s.want(http.StatusMethodNotAllowed, "GET /shutdown", "")
	s.want(http.StatusOK, "POST /shutdown", "")
	s.Eventually("the server has gone", func() bool {
		_, err := os.Stat(s.DataDir.Path("serve.url"))
		return os.IsNotExist(err)
	})
}
