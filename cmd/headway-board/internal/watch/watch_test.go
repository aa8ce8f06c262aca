//go:build linux

package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func setUp(t testing.TB) (*hosttest.Host, *boardtest.Board) {
	t.Helper()
	host := hosttest.New(t, hosttest.Config{Env: []string{hosttest.TaskTools, "USER=jo"}})
	return host, boardtest.Open(t, host.ConfigDir)
}

func TestSessions(t *testing.T) {
	host, board := setUp(t)
	term := host.Open(hosttest.Binary(t, "headway-board"), "watch")
	term.Wait(`No sessions yet`)

	now := time.Now()
	board.Transcript("old", "/code/docs", now.Add(-50*time.Hour)).Work(2, time.Minute, "Draft", "Edit").Say("Done")
	api := board.Transcript("api", "/code/api", now.Add(-time.Minute)).Todos("> Add the \x1b[31mhandler", "Wire 設定", "Test")
	board.Transcript("web", "/code/web", now.Add(-time.Minute)).Todos("> Pick a colour").Call("AskUserQuestion", map[string]any{})
	term.Wait(`❯ \? needs you +web .*Pick a colour \(0/1\).*\n  ● working +api .*Add the handler \(0/3\).*\n  · ended +docs +2 days ago +Plan done in 2m`)

	term.Type(hosttest.Down)
	term.Wait(`── api · /code/api · 2 of 3`)
	api.After(time.Minute).Todos("x Add the handler", "> Wire 設定", "Test").
		Call("Bash", map[string]any{"command": "npm run dev", "run_in_background": true}).
		Result("started", map[string]any{"backgroundTaskId": "b1"})
	term.Wait(`api .*Wire 設定 \(1/3\)`)
	term.Wait(`│.*npm run dev`)

	term.Resize(50, 24)
	term.Wait(`^❯ ● api +Wire.*\(1/3\)`)
	term.Wait(`^[^│]*npm run dev`)
	term.Resize(8, 3)
	term.Type("?")
	term.Resize(80, 40)
	term.Wait(`x +complete`)
	term.Type("q")
	term.WaitExit()
}

func TestProject(t *testing.T) {
	host, board := setUp(t)
	board.Transcript("api", "/code/api", time.Now()).Todos("> Add the handler")
	term := host.Open(hosttest.Binary(t, "headway-board"), "watch", "--project", "web")
	term.Wait(`there is no project "web"`)
	board.Transcript("web", "/code/web", time.Now()).Todos("> Pick a colour")
	term.Wait(`working +web .*Pick a colour`)
	term.Type(hosttest.Tab)
	term.Wait(`#\d Pick a colour`)
	if term.Seen(`handler`) != nil {
		t.Error("it showed another project")
	}
}

func TestTasksByKey(t *testing.T) {
	host, board := setUp(t)
	term := host.Open(hosttest.Binary(t, "headway-board"), "watch")
	term.Wait(`No sessions yet`)
	for _, step := range [][2]string{
		{"\t", `No tasks yet`},
		{"aDesign it\r", `❯ ☐ #1 Design it`},
		{"aquit smoking\r", `❯ ☐ #2 quit smoking`},
		{"?", `x +complete`},
		{"x?", `❯ ☐ #2 quit smoking`},
		{"e\x15" + strings.Repeat("long ", 40) + "\r", `❯ ☐ #2 long .*… +project$`},
		{"e\x15Build it\r", `❯ ☐ #2 Build it`},
		{"b1\r", `Blocked \(1\)\n❯ ⊘ #2 Build it +blocked by #1`},
		{"x", `#2 "Build it" is blocked by #1 "Design it"`},
		{"u\r", `❯ ☐ #2 Build it`},
		{"ptapi, go\rc\r", `❯ ◐ #2 Build it +high priority · @jo · \[api, go\]`},
		{"mHalf way\rnMind the cache\rr\r", `(?s)Notes\s+Mind the cache.*jo\s+Half way`},
		{"?", `x +complete`},
		{"\rAA part\rs", `❯ ◐ #3 A part`},
		{"x", `Done \(1\)\n❯ ✓ #3`},
		{"/cache\r", `(?s)search: cache.*❯ ◐ #2`},
		{hosttest.Escape + "Cy", `Cleared 1 finished task`},
		{"dn", `a add`},
		{"d", `Delete #2\? y/n`},
		{"y", `Deleted #2 "Build it"`},
	} {
		term.Type(step[0])
		term.Wait(step[1])
	}
	if tasks := fmt.Sprint(board.List(store.Filter{}).Tasks); tasks != `[#1 "Design it"]` {
		t.Errorf("the board has %s", tasks)
	}
	board.Add(store.Draft{Title: "From another process"})
	term.Wait(`#4 From another process`)
}

func TestASessionOfTheRealHost(t *testing.T) {
	host, board := setUp(t)
	term := host.Open(hosttest.Binary(t, "headway-board"), "watch")
	claude := host.Start()
	claude.Prompt("Add a health endpoint")
	host.Play(hosttest.CreateTasks("Add the handler", "Wire the routes", "Test it"), hosttest.SetTask(1, "in_progress"))
	term.Wait(`● working +project .*Add the handler \(0/3\)`)

	host.Reply(hosttest.SetTask(1, "completed"), hosttest.Shell("touch routes.go"))
	term.Wait(`\? needs you +project .*Wire the routes \(1/3\)`)
	claude.Choose("Yes")
	term.Wait(`● working +project`)
	if done := board.List(store.Filter{Statuses: []store.Status{store.Done}}).Tasks; fmt.Sprint(done) != `[#2 "Add the handler"]` {
		t.Errorf("done: %v", done)
	}

	files, _ := filepath.Glob(filepath.Join(host.ConfigDir, "sessions", "*.json"))
	if len(files) != 1 {
		t.Fatalf("the host's files are %v", files)
	}
	pid, err := strconv.Atoi(strings.TrimSuffix(filepath.Base(files[0]), ".json"))
	board.Must(err)
	board.Must(syscall.Kill(pid, syscall.SIGKILL))
	term.Wait(`· ended +project .*Wire the routes \(1/3\).*paused`)
	_, err = os.Stat(files[0])
	board.Must(err) // so it was the process that the board missed, not the file
}
