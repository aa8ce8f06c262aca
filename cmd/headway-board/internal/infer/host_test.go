package infer_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestMain(m *testing.M) { ht.Main(m) }

// A fixture is a board whose analyses go through the real claude to a scripted model.
type fixture struct {
	*boardtest.Board

	t      *testing.T
	host   *ht.Host
	model  *ht.Conversation
	binary string
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	host := ht.New(t, ht.Config{})
	f := fixture{boardtest.Open(t, host.ConfigDir), t, host, host.Other("a developer's task board"), ht.Binary(t, "headway-board")}
	f.set("analysisTimeout", "120000")
	return f
}

func (f fixture) set(name, value string) { f.host.Run(f.binary, "config", name, value) }

// session writes a turn that is long enough to be analysed.
func (f fixture) session(id, project string) *boardtest.Transcript {
	return turn(f.Transcript(id, project, time.Now().Add(-time.Hour)), "Add a login form")
}

func turn(t *boardtest.Transcript, prompt string) *boardtest.Transcript {
	return t.Prompt(prompt).Call("Edit", map[string]any{"file_path": "/app/login.go"}).Result("ok", nil).Say(strings.Repeat("It is written. ", 100))
}

func (f fixture) command(args ...string) *exec.Cmd {
	return f.host.Command(f.binary, append([]string{"analyze"}, args...)...)
}

// analyze runs the command, which must exit with a status and say something.
func (f fixture) analyze(status int, want string, args ...string) {
	f.t.Helper()
	cmd := f.command(args...)
	if said, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status || !strings.Contains(string(said), want) {
		f.t.Fatalf("analyze %v: %v, and said %s\nwant status %d and %q", args, cmd.ProcessState, said, status, want)
	}
}

func answer(updates, newTasks string) ht.Turn {
	return ht.Use("StructuredOutput", ht.Input{"updates": json.RawMessage("[" + updates + "]"), "newTasks": json.RawMessage("[" + newTasks + "]")})
}

const loginTask = `{"title":"Add a login form"}`

func (f fixture) wantTasks(want ...string) {
	f.t.Helper()
	var got []string
	for _, task := range f.List(store.Filter{}).Tasks {
		got = append(got, fmt.Sprint(task.Title, ": ", task.Status, " ", task.Origin, " ", task.Tags, " in ", task.ParentID))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Error(diff)
	}
}

func (f fixture) lastPrompt() string {
	requests := f.model.Requests()
	return requests[len(requests)-1].Get("messages.0").Raw
}

func (f fixture) wantRequests(n int) {
	f.t.Helper()
	if got := len(f.model.Requests()); got != n {
		f.t.Errorf("the model was asked %d times, want %d", got, n)
	}
}

func TestAGoodAnswer(t *testing.T) {
	f := newFixture(t)
	f.set("model", "haiku")
	secret := filepath.Join(f.host.Project, "secret.txt")
	f.host.WriteFile(secret, "swordfish")
	session := turn(f.session("front", f.host.Project), "Look at @"+secret+" too")
	f.model.Reply(answer("", `{"title":"Add login","status":"in_progress","tags":["auth"],
		"subtasks":[{"title":"Build the form","status":"done"},{"title":"Check passwords"}]}`))
	f.analyze(0, "Add a login form", "--dry-run")
	f.analyze(0, `Added #3 "Check passwords" (open)`)
	request := f.model.Requests()[0]
	tools := slices.DeleteFunc(request.Tools(), func(name string) bool { return name == "DeferredToolPlaceholder" })
	if !slices.Equal(tools, []string{"StructuredOutput"}) || !strings.Contains(request.Get("model").Str, "haiku") {
		t.Errorf("%s was given %v", request.Get("model"), tools)
	}
	if strings.Contains(string(request), "swordfish") {
		t.Error("a file that the transcript mentions was sent")
	}
	if transcripts := f.host.Transcripts(); len(transcripts) != 1 {
		t.Errorf("the analysis left a transcript: %v", transcripts)
	}
	f.analyze(0, "nothing is new")

	turn(session, "Now the styles")
	f.model.Reply(answer("", `{"title":"add LOGIN","subtasks":[{"title":"Build the form"}]}`))
	f.analyze(0, `Worked on #1 "Add login"`, session.Path)
	if prompt := f.lastPrompt(); !strings.Contains(prompt, "Now the styles") || strings.Contains(prompt, "Add a login form") {
		t.Errorf("the second digest is not of what is new: %s", prompt)
	}

	f.session("back", "/code/backend")
	f.model.Reply(answer(`{"id":3,"status":"done","addTags":["api"],"note":"With argon2"}`, ""))
	f.analyze(0, `Worked on #3 "Check passwords" (done)`, "back")
	f.wantTasks("Add login: in_progress inferred [auth] in 0", "Build the form: done inferred [] in 1", "Check passwords: done inferred [api] in 1")
	detail := f.Detail(3)
	if first, last := detail.Links[0], detail.Links[len(detail.Links)-1]; first.Project != f.host.Project || last.Project != "/code/backend" || len(detail.Comments) != 1 {
		t.Errorf("the task is %+v", detail)
	}
	if plans := boardtest.Query(f.Board, func(tx *store.Tx) ([]store.Plan, error) { return tx.Plans(store.PlanFilter{}) }); len(plans) > 0 {
		t.Errorf("the estimator has been given %+v", plans)
	}
}

func TestABadAnswerLosesAndDoublesNothing(t *testing.T) {
	f := newFixture(t)
	f.session("s1", f.host.Project)
	bad := []ht.Turn{
		ht.Say("Here are your tasks: {"),
		answer("", `{"title":"Fine"},{"title":"Odd","status":"nearly"}`),
		answer(`{"id":99,"status":"done"}`, loginTask),
		answer("", loginTask+`,{"title":" "}`),
	}
	for i, turn := range bad {
		f.model.Reply(turn)
		f.analyze(1, "no usable answer", "--force")
		f.analyze(0, "the last attempt failed")
		saved := boardtest.Query(f.Board, func(tx *store.Tx) (store.Analysis, error) { return tx.Analysis("s1") })
		if wait := time.Until(saved.RetryAt); saved.Offset != 0 || wait > time.Minute<<i || i > 1 && wait < time.Minute<<(i-1) {
			t.Errorf("after %d failures: %+v", i+1, saved)
		}
	}
	f.wantTasks()
	f.wantRequests(len(bad))
	f.model.Reply(answer("", loginTask))
	f.analyze(0, "Added #1", "--force")
	f.analyze(0, "nothing is new")
}

func TestALateAnswerLosesAndDoublesNothing(t *testing.T) {
	f := newFixture(t)
	f.session("s1", f.host.Project)
	// Each try waits longer, until claude has had the time to start and ask.
	f.model.Reply(answer("", `{"title":"Too late"}`).After(time.Hour))
	for timeout := 1000; len(f.model.Requests()) == 0; timeout *= 2 {
		f.set("analysisTimeout", fmt.Sprint(timeout))
		f.analyze(1, "no answer in time", "--force")
	}
	f.wantTasks()
	f.set("analysisTimeout", "120000")
	f.model.Reply(answer("", loginTask))
	f.analyze(0, "Added #1", "--force")
	if !strings.Contains(f.lastPrompt(), "Add a login form") {
		t.Error("the turn was lost")
	}
}

func TestWhatHappensMeanwhileStands(t *testing.T) {
	f := newFixture(t)
	f.session("s1", f.host.Project)
	for _, title := range []string{"Deleted", "Blocked", "Paused", "Blocker"} {
		f.Add(store.Draft{Title: title, Project: f.host.Project})
	}
	first, second := f.command(), f.command()
	f.Must(first.Start())
	f.Must(second.Start())
	f.model.Play()
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Delete(1) })
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Block(2, 4) })
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Update(3, store.Patch{Status: new(store.Blocked)}) })
	f.model.Reply(answer(`{"id":1,"status":"done"},{"id":2,"status":"done","addTags":["ui"]},{"id":3,"status":"done"}`,
		`{"title":"Orphan","parentId":1},`+loginTask+","+loginTask))
	f.Must(first.Wait())
	f.Must(second.Wait())
	f.wantRequests(1)
	f.wantTasks("Blocked: blocked person [ui] in 0", "Paused: blocked person [] in 0", "Blocker: open person [] in 0",
		"Add a login form: open inferred [] in 0")
}

func TestWhatIsNeverSent(t *testing.T) {
	f := newFixture(t)
	start := time.Now().Add(-time.Hour)
	f.Transcript("short", "/code/app", start).Say("Done.")
	f.analyze(0, "minDeltaChars is 2000", "short")
	f.set("minDeltaChars", "0")
	f.analyze(0, "minSummaryChars is 100", "short")

	f.session("listed", "/code/app").Work(1, time.Minute, "Build", "Ship")
	f.analyze(0, "keeps a list", "listed")
	f.analyze(0, "nothing is new", "listed")
	cut := f.session("cut", "/code/app").Todos("Build")
	f.analyze(0, "keeps a list", "cut")
	f.Must(os.Truncate(cut.Path, 0))
	f.analyze(0, "has become shorter", "cut")

	own := f.DataDir.Path("inference")
	f.Must(os.Mkdir(own, 0o700))
	f.analyze(0, "inference's own runs", "--force", f.session("own", own).Path)
	f.set("exclude", `["private"]`)
	f.analyze(0, "is excluded", "--force", f.session("excluded", "/code/private").Path)
	forgotten := f.session("forgotten", "/code/app")
	f.host.Run(f.binary, "index")
	f.host.Run(f.binary, "forget", "--session", "forgotten")
	f.analyze(0, "has been forgotten", "--force", forgotten.Path)

	outside := filepath.Join(f.host.Home, "elsewhere", "app", "outside.jsonl")
	rows, err := os.ReadFile(forgotten.Path)
	f.Must(err)
	f.host.WriteFile(outside, string(rows))
	link := filepath.Join(filepath.Dir(forgotten.Path), "link.jsonl")
	f.Must(os.Symlink(outside, link))
	for _, path := range []string{outside, link, filepath.Dir(link) + "/../../../elsewhere/app/outside.jsonl", filepath.Join(f.ClaudeDir, "settings.json")} {
		f.analyze(1, "is not a session's transcript", "--force", path)
	}
	f.wantRequests(0)
}

// serve starts the server, and returns a function that posts to /api/analyze.
func (f fixture) serve() func(body string) (status int, reply string) {
	server := f.host.Command(f.binary, "serve", "--port", "0")
	out, err := server.StdoutPipe()
	f.Must(err)
	f.Must(server.Start())
	f.t.Cleanup(func() { _ = server.Wait() })
	link, err := bufio.NewReader(out).ReadString('\n')
	f.Must(err)
	address, token, _ := strings.Cut(strings.TrimSpace(link), "/?token=")
	return func(body string) (int, string) {
		request, err := http.NewRequestWithContext(f.t.Context(), http.MethodPost, address+"/api/analyze", strings.NewReader(body))
		f.Must(err)
		request.Header.Set("Authorization", "Bearer "+token)
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		f.Must(err)
		defer response.Body.Close()
		reply, err := io.ReadAll(response.Body)
		f.Must(err)
		return response.StatusCode, string(reply)
	}
}

func TestTheAPI(t *testing.T) {
	f := newFixture(t)
	path := f.session("s1", f.host.Project).Path
	post := f.serve()
	f.model.Reply(ht.Say("No."), answer("", loginTask))
	for _, c := range []struct {
		body   string
		status int
		reply  string
	}{
		{`[]`, http.StatusBadRequest, "JSON object"},
		{`{}`, http.StatusBadRequest, "give a transcript_path"},
		{`{"session_id":"none"}`, http.StatusNotFound, "no session"},
		{fmt.Sprintf(`{"transcript_path":%q}`, f.host.Home), http.StatusBadRequest, "not a session's transcript"},
		{fmt.Sprintf(`{"transcript_path":%q,"hook_event_name":"Stop"}`, path), http.StatusBadGateway, "no usable answer"},
		{fmt.Sprintf(`{"transcript_path":%q}`, path), http.StatusOK, `"skipped":"the last attempt failed`},
		{fmt.Sprintf(`{"transcript_path":%q,"force":true}`, path), http.StatusOK, `"origin":"inferred"`},
	} {
		if status, reply := post(c.body); status != c.status || !strings.Contains(reply, c.reply) {
			t.Errorf("%s: %d %s, want %d and %q", c.body, status, reply, c.status, c.reply)
		}
	}
}

func TestATurnIsAnalysedOnlyWhileTheSettingIsOn(t *testing.T) {
	f := newFixture(t)
	f.serve()
	converse := func(prompt string, sessions int) {
		f.host.Reply(ht.Say(strings.Repeat("It is written. ", 20)))
		f.host.Claude("-p", prompt)
		ht.Eventually(t, "the turn's end to be indexed", func() bool {
			indexed := boardtest.Query(f.Board, func(tx *store.Tx) ([]store.Session, error) { return tx.Sessions(store.SessionFilter{}) })
			return len(indexed) == sessions && !indexed[0].TurnEndedAt.IsZero()
		})
	}
	converse("Rename the package", 1)
	f.set("infer", "true")
	f.model.Reply(answer("", loginTask))
	converse("Add a login form", 2)
	ht.Eventually(t, "the inferred task", func() bool { return f.List(store.Filter{}).Total == 1 })
	if f.wantRequests(1); !strings.Contains(f.lastPrompt(), "User: Add a login form") {
		t.Errorf("the model was sent %s", f.lastPrompt())
	}
}
