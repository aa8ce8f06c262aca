package boardtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/transcripttest"
)

// A Transcript writes a session's story in a chain of calls. Each row is on disk
// when its method returns.
type Transcript struct {
	Path string
	Rows *transcripttest.Session // for other rows, which need its Flush

	board *Board
	call  string // the id of the latest
}

type object = transcripttest.Object

// Transcript starts a session in a project's folder at a time, with a prompt.
func (b *Board) Transcript(id, project string, start time.Time) *Transcript {
	b.t.Helper()
	folder := filepath.Join(b.ClaudeDir, "projects", strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(project))
	rows := transcripttest.New(b.t, folder, id, project, start)
	return (&Transcript{Path: rows.Path, Rows: rows, board: b}).Prompt("Please do the work")
}

func (t *Transcript) written() *Transcript {
	t.Rows.Flush()
	return t.After(10 * time.Millisecond)
}

// After lets time pass. Each row takes 10 ms by itself.
func (t *Transcript) After(d time.Duration) *Transcript {
	t.Rows.After(d)
	return t
}

// Prompt starts a turn.
func (t *Transcript) Prompt(text string) *Transcript {
	t.Rows.Prompt(text)
	return t.written()
}

// Say ends the turn with a reply.
func (t *Transcript) Say(text string) *Transcript {
	t.Rows.Answer(text)
	return t.written()
}

// Call calls a tool, and leaves the call open.
func (t *Transcript) Call(tool string, input map[string]any) *Transcript {
	t.call = t.Rows.Call(tool, input)
	return t.written()
}

// Result answers the call that was written last.
func (t *Transcript) Result(text string, result map[string]any) *Transcript {
	t.Rows.Result(t.call, text, result)
	return t.written()
}

// Todos writes a whole list. A title that starts with "x " is done, and one
// that starts with "> " is in progress.
func (t *Transcript) Todos(titles ...string) *Transcript {
	todos := make([]object, len(titles))
	for i, title := range titles {
		status := "pending"
		if rest, ok := strings.CutPrefix(title, "x "); ok {
			title, status = rest, "completed"
		} else if rest, ok := strings.CutPrefix(title, "> "); ok {
			title, status = rest, "in_progress"
		}
		todos[i] = object{"content": title, "status": status, "activeForm": title}
	}
	return t.Call("TodoWrite", object{"todos": todos}).Result("ok", object{"newTodos": todos})
}

// Work writes a list and finishes so many of its steps, each after the same time.
func (t *Transcript) Work(done int, each time.Duration, titles ...string) *Transcript {
	list := append([]string(nil), titles...)
	for i := range done + 1 {
		if i > 0 {
			list[i-1] = "x " + titles[i-1]
			t.After(each)
		}
		if i < len(titles) {
			list[i] = "> " + titles[i]
		}
		t.Todos(list...)
	}
	return t
}

// Approve has the person approve a plan-mode plan.
func (t *Transcript) Approve(markdown string) *Transcript {
	return t.Call("ExitPlanMode", object{"plan": markdown}).Result("approved", object{"plan": markdown})
}

// Host says, as the process with a PID, that the session is "busy", "waiting" or
// "idle". It returns the file, which Claude Code removes when it exits.
func (t *Transcript) Host(pid int, status string) (path string) {
	path = filepath.Join(t.board.ClaudeDir, "sessions", fmt.Sprint(pid, ".json"))
	data, err := json.Marshal(object{"pid": pid, "sessionId": t.Rows.ID, "status": status, "statusUpdatedAt": time.Now().UnixMilli()})
	t.board.Must(err)
	t.board.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	t.board.Must(os.WriteFile(path, data, 0o600))
	return path
}
