package tool_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/tool"
	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestMain(m *testing.M) { ht.Main(m) }

const (
	toolName = "mcp__headway__manage_tasks"
	stepTime = 2500 * time.Millisecond // too long for two steps to count as finished together
)

func newHost(t *testing.T) (host *ht.Host, binary string) {
	t.Parallel()
	return ht.New(t, ht.Config{Settings: map[string]any{
		"permissions": map[string]any{"defaultMode": "default", "allow": []string{toolName}},
	}}), ht.Binary(t, "headway-board")
}

func manage(action string, input ht.Input) ht.Turn {
	input["action"] = action
	return ht.Use(toolName, input)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestOneSessionHandsItsTasksToTheNext(t *testing.T) {
	host, binary := newHost(t)
	host.InstallMod()
	host.Run(binary, "install", "--tool", "--context")

	first := host.Start()
	first.Prompt("Add a health endpoint")
	if strings.Contains(string(host.Play()), "open-tasks") {
		t.Error("a project with no task got a hand-off")
	}
	host.Play(manage("add", ht.Input{"titles": []string{"Add the handler", "Wire the routes", "Write the tests"}}))
	first.Wait(`Add the handler \(0/3\)`)
	host.Run(binary, "task", "add", "Document it")
	host.Play(manage("complete", ht.Input{"id": 1}).After(stepTime))
	first.Wait(`Wire the routes \(1/4\)`)
	host.Play(manage("complete", ht.Input{"id": 2}).After(stepTime))
	first.Wait(`Write the tests \(2/4\).* left`)
	host.Reply(manage("comment", ht.Input{"id": 3, "text": "The fixture is in testdata"}), ht.Say("Stopping here."))
	first.Wait("Stopping here.")
	first.Quit()
	wantText(t, host.Run(ht.Binary(t, "headway"), "replay", host.Transcripts()[0]), "Write the tests (2/4)")

	second := host.Start()
	second.Prompt("Carry on")
	wantText(t, host.Play().Get("messages").Raw, "open-tasks", "Write the tests", "The fixture is in testdata", "Document it")
	host.Play(manage("start", ht.Input{"id": 3}), manage("complete", ht.Input{"id": 3}))
	second.Wait(`Document it \(1/2\)`)
	host.Reply(ht.Say("One is left."))
	second.Wait("One is left.")
	second.Quit()

	wantText(t, host.Run(binary, "index"), "2 sessions and 4 tasks")
	detail := boardtest.Open(t, host.ConfigDir).Detail(3)
	created, finished := detail.Links[0], detail.Links[len(detail.Links)-1]
	if detail.Status != store.Done || created.Session == finished.Session || created.Project != host.Project || finished.Project != host.Project {
		t.Errorf("the task is %+v", detail)
	}
}

func TestTheStatusLineFollowsTheTool(t *testing.T) {
	host, binary := newHost(t)
	host.Run(binary, "install", "--tool")
	host.Run(ht.Binary(t, "headway"), "install", "--statusline")
	term := host.Start()
	term.Prompt("Add a health endpoint")
	host.Play(manage("add", ht.Input{"titles": []string{"Add the handler", "Wire the routes", "Write the tests"}}))
	term.Wait(`Add the handler \(0/3\)`)
	host.Run(binary, "task", "add", "Document it")
	host.Play(manage("complete", ht.Input{"id": 1}).After(stepTime), manage("complete", ht.Input{"id": 2}).After(stepTime))
	term.Wait(`Write the tests \(2/4\).* left`)
	host.Reply(manage("complete", ht.Input{"ids": []int{3, 4}}), ht.Say("It is in."))
	term.WaitSeen(`Stop says: Plan done in`)
}

func TestTasksAfterClearBelongToTheNewSession(t *testing.T) {
	host, binary := newHost(t)
	host.Run(binary, "install", "--tool")
	term := host.Start()
	for _, title := range []string{"Before", "After"} {
		term.Prompt("Note a task")
		host.Reply(manage("add", ht.Input{"title": title}), ht.Say("Noted "+title))
		term.Wait("Noted " + title)
		term.Prompt("/clear")
		term.WaitGone("Noted " + title)
	}
	board := boardtest.Open(t, host.ConfigDir)
	for id, said := range map[store.ID]string{1: "Noted Before", 2: "Noted After"} {
		transcript := filepath.Join(filepath.Dir(host.Transcripts()[0]), board.Detail(id).Links[0].Session+".jsonl")
		ht.Eventually(t, said+" in "+transcript, func() bool {
			rows, _ := os.ReadFile(transcript)
			return strings.Contains(string(rows), said)
		})
	}
}

func TestUninstallTakesBackAllThatClaudeIsSent(t *testing.T) {
	host, binary := newHost(t)
	host.Run(binary, "task", "add", "Write the notes")
	request := func() ht.Request {
		host.Reply(ht.Say("Hello."))
		host.Claude("-p", "Hello")
		return host.Requests()[len(host.Requests())-1]
	}
	settings := func() string {
		text, _ := os.ReadFile(filepath.Join(host.ConfigDir, "settings.json"))
		return string(text)
	}
	request() // Claude Code's first run may edit the settings
	before := settings()

	wantText(t, host.Run(binary, "install", "--tool", "--context"), "tokens to every request", "tokens, when a session starts")
	wantText(t, host.Run(binary, "install", "--tool", "--context"), "Nothing to change.")
	sent := request()
	wantText(t, string(sent), "Write the notes")
	// JSON takes about a token for each three or four bytes.
	if size := len(sent.Get(`tools.#(name=="` + toolName + `")`).Raw); size < 3*tool.DefinitionTokens || size > 4*tool.DefinitionTokens {
		t.Errorf("the tool's definition has %d bytes, and is said to cost %d tokens", size, tool.DefinitionTokens)
	}

	wantText(t, host.Run(binary, "uninstall"), "Removed the manage_tasks tool.", "Removed the hand-off.")
	if after := settings(); after != before {
		t.Errorf("the settings were\n%s\nand are\n%s", before, after)
	}
	if sent := string(request()); strings.Contains(sent, "manage_tasks") || strings.Contains(sent, "Write the notes") {
		t.Error("Claude is still sent the tool or the tasks")
	}
}
