package boardtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Transcript writes a session's rows as Claude Code does. Each is on disk when
// its method returns.
type Transcript struct {
	Path string
	Now  time.Time // of the next row; each row adds 10 ms

	board       *Board
	id, project string
	rows        int
}

type object = map[string]any

// Transcript starts a session in a project's folder at a time, with a prompt.
func (b *Board) Transcript(id, project string, start time.Time) *Transcript {
	b.t.Helper()
	folder := filepath.Join(b.ClaudeDir, "projects", strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(project))
	b.Must(os.MkdirAll(folder, 0o700))
	t := &Transcript{Path: filepath.Join(folder, id+".jsonl"), Now: start, board: b, id: id, project: project}
	return t.Prompt("Please do the work")
}

func (t *Transcript) write(kind string, row object) *Transcript {
	t.rows++
	row["type"], row["sessionId"], row["cwd"], row["uuid"] = kind, t.id, t.project, fmt.Sprint("row-", t.rows)
	row["timestamp"], t.Now = t.Now.UTC().Format("2006-01-02T15:04:05.000Z"), t.Now.Add(10*time.Millisecond)
	file, err := os.OpenFile(t.Path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	t.board.Must(err)
	t.board.Must(json.NewEncoder(file).Encode(row))
	t.board.Must(file.Close())
	return t
}

// After lets time pass.
func (t *Transcript) After(d time.Duration) *Transcript {
	t.Now = t.Now.Add(d)
	return t
}

// Prompt starts a turn.
func (t *Transcript) Prompt(text string) *Transcript {
	return t.write("user", object{"message": object{"role": "user", "content": text}})
}

// Say ends the turn with a reply.
func (t *Transcript) Say(text string) *Transcript {
	content := []object{{"type": "text", "text": text}}
	return t.write("assistant", object{"message": object{"role": "assistant", "content": content, "stop_reason": "end_turn"}})
}

// Call calls a tool, and leaves the call open.
func (t *Transcript) Call(tool string, input map[string]any) *Transcript {
	content := []object{{"type": "tool_use", "id": fmt.Sprint("toolu_", t.rows+1), "name": tool, "input": input}}
	return t.write("assistant", object{"message": object{"role": "assistant", "content": content, "stop_reason": "tool_use"}})
}

// Result answers the call that was written last.
func (t *Transcript) Result(text string, result map[string]any) *Transcript {
	content := []object{{"type": "tool_result", "tool_use_id": fmt.Sprint("toolu_", t.rows), "content": text}}
	return t.write("user", object{"message": object{"role": "user", "content": content}, "toolUseResult": result})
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
	data, err := json.Marshal(object{"pid": pid, "sessionId": t.id, "status": status, "statusUpdatedAt": time.Now().UnixMilli()})
	t.board.Must(err)
	t.board.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	t.board.Must(os.WriteFile(path, data, 0o600))
	return path
}
