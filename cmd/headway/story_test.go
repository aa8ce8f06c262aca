package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// story is "story FILE...": it writes FILE.jsonl, the transcript of the session
// that FILE tells. A line is the time since the last one, and then one of:
//
//	prompt TEXT                 the person types
//	stop                        Claude ends its turn
//	compact                     the conversation is compacted
//	create ID TITLE             TaskCreate
//	update ID STATUS            TaskUpdate
//	call TOOL INPUT -> RESULT   any tool, with both as JSON
//	fail TOOL INPUT -> TEXT     a call that is answered with an error
//	cd FOLDER                   later rows have this cwd
//
// "subagent" before one of these makes it a subagent's.
func story(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		transcript, err := tell(strings.ReplaceAll(ts.ReadFile(file), "$WORK", ts.Getenv("WORK")))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(file+".jsonl"), []byte(transcript), 0o600))
	}
}

type object = map[string]any

// A teller writes the rows of a story.
type teller struct {
	rows     strings.Builder
	now      time.Time
	cwd      string
	subagent bool
}

func tell(story string) (string, error) {
	t := teller{now: time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC), cwd: "/src/shop"}
	for line := range strings.Lines(story) {
		gap, rest := firstWord(line)
		wait, err := time.ParseDuration(gap)
		if err != nil {
			return "", err
		}
		t.now = t.now.Add(wait)
		rest, t.subagent = strings.CutPrefix(rest, "subagent ")
		if err := t.act(firstWord(rest)); err != nil {
			return "", fmt.Errorf("%q: %w", line, err)
		}
	}
	return t.rows.String(), nil
}

func firstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.TrimSpace(text), " ")
	return word, strings.TrimSpace(rest)
}

func (t *teller) act(verb, text string) error {
	subject, rest := firstWord(text)
	input, result, _ := strings.Cut(rest, " -> ")
	switch verb {
	case "prompt":
		return t.row("user", object{"content": text}, nil)
	case "stop":
		return t.row("assistant", object{"content": []object{{"type": "text", "text": "Done."}}, "stop_reason": "end_turn"}, nil)
	case "compact":
		return t.row("user", object{"content": "A summary."}, object{"isCompactSummary": true})
	case "create":
		return t.call("TaskCreate", object{"subject": rest}, object{"task": object{"id": subject, "subject": rest}}, "")
	case "update":
		return t.call("TaskUpdate", object{"taskId": subject, "status": rest}, object{"success": true, "taskId": subject}, "")
	case "call":
		return t.call(subject, json.RawMessage(input), json.RawMessage(result), "")
	case "fail":
		return t.call(subject, json.RawMessage(input), "Error: "+result, result)
	case "cd":
		t.cwd = text
		return nil
	default:
		return fmt.Errorf("unknown verb %q", verb)
	}
}

func (t *teller) call(tool string, input, result any, failure string) error {
	id := fmt.Sprint("call-", t.rows.Len())
	use := object{"type": "tool_use", "id": id, "name": tool, "input": input}
	if err := t.row("assistant", object{"content": []object{use}}, nil); err != nil {
		return err
	}
	answer := object{"type": "tool_result", "tool_use_id": id, "content": failure, "is_error": failure != ""}
	return t.row("user", object{"content": []object{answer}}, object{"toolUseResult": result})
}

func (t *teller) row(kind string, message, more object) error {
	row := object{
		"type": kind, "uuid": fmt.Sprint("row-", t.rows.Len()), "timestamp": t.now,
		"cwd": t.cwd, "isSidechain": t.subagent, "message": message,
	}
	maps.Copy(row, more)
	return json.NewEncoder(&t.rows).Encode(row)
}
