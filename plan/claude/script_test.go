package claude_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

type object = map[string]any

// A script writes the rows of a transcript.
type script struct {
	now   time.Time
	agent string
	rows  []string
}

func newScript() *script {
	s := &script{now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	s.user(0, "Add a health endpoint")
	return s
}

func (s *script) row(after time.Duration, row object) {
	s.now = s.now.Add(after)
	row["timestamp"], row["uuid"], row["cwd"] = s.now, fmt.Sprint(s.agent, len(s.rows)), "/repo"
	if s.agent != "" {
		row["isSidechain"], row["agentId"] = true, s.agent
	}
	line, err := json.Marshal(row)
	if err != nil {
		panic(err)
	}
	s.rows = append(s.rows, string(line)+"\n")
}

func (s *script) user(after time.Duration, text string) {
	s.row(after, object{"type": "user", "message": object{"content": text}})
}

func (s *script) answer(after time.Duration) {
	s.row(after, object{"type": "assistant", "message": object{
		"stop_reason": "end_turn", "content": []object{{"type": "text", "text": `Done with "C:\".`}},
	}})
}

func (s *script) call(after time.Duration, tool string, input object) (id string) {
	id = fmt.Sprint("toolu_", s.agent, len(s.rows))
	s.row(after, object{"type": "assistant", "message": object{
		"content": []object{{"type": "tool_use", "id": id, "name": tool, "input": input}},
	}})
	return id
}

func (s *script) result(after time.Duration, id string, result object) {
	text, failed := result["error"]
	s.row(after, object{"type": "user", "toolUseResult": result, "message": object{
		"content": []object{{"type": "tool_result", "tool_use_id": id, "content": text, "is_error": failed}},
	}})
}

// use is a call that takes a while to be answered.
func (s *script) use(takes time.Duration, tool string, input, result object) {
	s.result(takes, s.call(0, tool, input), result)
}

func (s *script) create(ids ...string) {
	for _, id := range ids {
		s.use(0, "TaskCreate", object{"subject": "Task " + id}, object{"task": object{"id": id}})
	}
}

func (s *script) complete(after time.Duration, id string) {
	s.result(0, s.call(after, "TaskUpdate", object{"taskId": id, "status": "completed"}), object{"success": true})
}

func (s *script) String() string { return strings.Join(s.rows, "") }

// A reading is what a tracker makes of a transcript.
type reading struct {
	Status     plan.Status
	Receipts   []plan.Receipt
	transcript claude.Transcript
}

func read(tb testing.TB, main string, subagents ...string) reading {
	tb.Helper()
	var got reading
	var others []io.Reader
	for _, text := range subagents {
		others = append(others, strings.NewReader(text))
	}
	tracker, reader := plan.New(plan.DefaultOptions()), claude.NewReader(&got.transcript, strings.NewReader(main), others...)
	for reader.Scan() {
		got.Receipts = append(got.Receipts, tracker.Apply(reader.Event())...)
	}
	if err := reader.Err(); err != nil {
		tb.Fatal(err)
	}
	got.Status = tracker.Status(time.Time{})
	return got
}

func (r reading) summary() string {
	if len(r.Status.Plans) == 0 {
		return "nothing"
	}
	p := r.Status.Plans[0]
	return fmt.Sprintf("%s %d/%d after %v", p.State, p.Done, len(p.Steps), p.Elapsed)
}

// outcome is all that a reader's user can see.
func (r reading) outcome() string {
	return fmt.Sprintf("%+v %+v", r.Status, r.Receipts)
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
