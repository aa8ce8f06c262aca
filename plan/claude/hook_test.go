package claude_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

// A hookedScript writes hooks' rows beside a transcript.
type hookedScript struct {
	*script

	t     *testing.T
	hooks bytes.Buffer
}

// newHookedScript starts a list of two tasks.
func newHookedScript(t *testing.T) *hookedScript {
	s := &hookedScript{script: newScript(), t: t}
	s.create("1", "2")
	return s
}

func (s *hookedScript) hook(after time.Duration, event string, fields object) {
	s.now = s.now.Add(after)
	fields["hook_event_name"] = event
	data, _ := json.MarshalIndent(fields, "", "\t")
	payload, err := claude.ReadPayload(bytes.NewReader(data))
	if err != nil {
		s.t.Fatal(err)
	}
	s.hooks.Write(payload.Row(s.now))
	s.now = s.now.Add(time.Millisecond)
}

// ask calls Bash, and opens a permission prompt for it.
func (s *hookedScript) ask(command string) (id string) {
	id = s.call(0, "Bash", object{"command": command})
	s.hook(0, "PermissionRequest", object{"tool_name": "Bash", "tool_input": object{"command": command}})
	return id
}

func (s *hookedScript) ran(after, duration time.Duration, id, command string) {
	s.hook(after, "PostToolUse", object{
		"tool_use_id": id, "tool_name": "Bash", "tool_input": object{"command": command}, "duration_ms": duration.Milliseconds(),
	})
	s.result(0, id, object{})
}

func (s *hookedScript) read() (got reading, hooks claude.Hooks) {
	tracker := plan.New(plan.DefaultOptions())
	reader := claude.NewReader(&got.transcript, strings.NewReader(s.String()), bytes.NewReader(s.hooks.Bytes())).WithHooks(&hooks)
	for reader.Scan() {
		got.Receipts = append(got.Receipts, tracker.Apply(reader.Event())...)
	}
	got.Status = tracker.Status(time.Time{})
	for i := range got.Status.Plans {
		got.Status.Plans[i].Elapsed = got.Status.Plans[i].Elapsed.Round(time.Second)
	}
	return got, hooks
}

func (s *hookedScript) want(summary string) {
	s.t.Helper()
	got, _ := s.read()
	equal(s.t, got.summary(), summary)
}

func TestOnlyTheToolsOwnTimeCountsAfterAPermissionPrompt(t *testing.T) {
	s := newHookedScript(t)
	id := s.ask("make")
	s.want("waiting 0/2 after 0s")
	s.ran(10*time.Minute, 7*time.Second, id, "make")
	s.want("working 0/2 after 7s")
}

func TestAPromptStaysOpenWhileOtherCallsAreAnswered(t *testing.T) {
	s := newHookedScript(t)
	other := s.call(0, "Bash", object{"command": "ls"})
	id := s.ask("make")
	s.ran(time.Minute, time.Second, other, "ls")
	s.want("waiting 0/2 after 0s")
	s.ran(time.Minute, 2*time.Second, id, "make")
	s.want("working 0/2 after 2s")
}

func TestAPromptClosesWithNoHookToSaySo(t *testing.T) {
	for name, test := range map[string]struct {
		then func(s *hookedScript, id string)
		want string
	}{
		"refused":     {func(s *hookedScript, id string) { s.result(time.Hour, id, object{"error": "The user doesn't want to"}) }, "working"},
		"interrupted": {func(s *hookedScript, _ string) { s.user(time.Hour, "[Request interrupted by user]") }, "idle"},
		"killed":      {func(s *hookedScript, _ string) { s.user(time.Hour, "Carry on") }, "working"},
		"exited":      {func(s *hookedScript, _ string) { s.hook(time.Hour, "SessionEnd", object{}) }, "idle"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newHookedScript(t)
			test.then(s, s.ask("make"))
			s.want(test.want + " 0/2 after 0s")
		})
	}
}

func TestAPromptThatFitsNoCallEndsAtTheNextReply(t *testing.T) {
	s := newHookedScript(t)
	s.hook(0, "PermissionRequest", object{"tool_name": "WebFetch"})
	s.call(time.Minute, "Read", object{})
	s.want("working 0/2 after 0s")
}

func TestACallCountsOnceWhicheverReportsItFirst(t *testing.T) {
	for _, hookFirst := range []bool{true, false} {
		s := newHookedScript(t)
		input := object{"todos": []object{{"content": "Tidy up", "status": "pending"}}}
		id := s.call(time.Second, "TodoWrite", input)
		if !hookFirst {
			s.result(time.Millisecond, id, object{})
			s.use(0, "TodoWrite", object{"todos": []object{{"content": "Tidy up", "status": "in_progress"}}}, object{})
		}
		s.hook(time.Millisecond, "PostToolUse", object{"tool_use_id": id, "tool_name": "TodoWrite", "tool_input": input})
		if hookFirst {
			s.want("working 0/1 after 0s")
			s.use(0, "TodoWrite", object{"todos": []object{{"content": "Tidy up", "status": "in_progress"}}}, object{})
			s.result(0, id, object{})
		}
		got, _ := s.read()
		equal(t, got.Status.Plans[0].Steps[0].State, plan.InProgress)
	}
}

func TestStopClosesTheJoinWindowButASubagentsDoesNot(t *testing.T) {
	s := newHookedScript(t)
	s.complete(time.Minute, "1")
	s.complete(time.Minute, "2")
	s.hook(0, "Stop", object{"agent_id": "a1"})
	got, _ := s.read()
	equal(t, len(got.Receipts), 0)
	s.hook(0, "Stop", object{})
	got, _ = s.read()
	equal(t, len(got.Receipts), 1)
}

func TestASessionThatExitedComesBackWithItsNextTurn(t *testing.T) {
	s := newHookedScript(t)
	s.hook(time.Second, "SessionEnd", object{})
	_, hooks := s.read()
	equal(t, hooks.Exited, true)
	s.user(time.Hour, "Carry on")
	_, hooks = s.read()
	equal(t, hooks.Exited, false)
}

func TestARowKeepsNoContents(t *testing.T) {
	s := newHookedScript(t)
	s.hook(0, "PostToolUse", object{
		"tool_name": "Write", "tool_input": object{"file_path": "a.go", "content": "secret"}, "tool_response": object{"content": "secret"},
	})
	s.hook(0, "UserPromptSubmit", object{"prompt": "secret"})
	if row := s.hooks.String(); strings.Contains(row, "secret") || !strings.Contains(row, "a.go") || !json.Valid([]byte(row)) {
		t.Errorf("the rows are %s", row)
	}
}

func TestReadPayloadStopsAtTheEndOfOneObject(t *testing.T) {
	const payload = "\ufeff{\r\n \"model\": {\"id\": \"}\"},\r\n \"session_id\": \"a\\u0062c\"\r\n}"
	stillOpen := iotest.ErrReader(errors.New("read past the object"))
	got, err := claude.ReadPayload(io.MultiReader(iotest.OneByteReader(strings.NewReader(payload)), stillOpen))
	if err != nil || got.SessionID != "abc" {
		t.Errorf("got %q, %v", got.SessionID, err)
	}
}

func TestReadPayloadRefuses(t *testing.T) {
	for input, want := range map[string]string{
		"":                                   "not a whole JSON object",
		"[]":                                 "not a whole JSON object",
		`{"cwd": {}`:                         "not a whole JSON object",
		`{"a":` + strings.Repeat("[", 1<<20): "not a whole JSON object",
		`{"a":"` + strings.Repeat("x", claude.MaxLine): "64 MiB",
	} {
		if _, err := claude.ReadPayload(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", input, err, want)
		}
	}
}

// FuzzHookPayload wants any payload that is accepted to make one row that reads back.
func FuzzHookPayload(f *testing.F) {
	f.Add(`{"hook_event_name":"Stop","cwd":"/repo"}`)
	f.Add(`{"hook_event_name":"PermissionRequest","agent_id":"a1","tool_name":"Bash","tool_input":{"command":"make"}}`)
	f.Add(`{"hook_event_name":"PostToolUse","tool_name":"TaskUpdate","tool_use_id":"t1","duration_ms":4,` +
		`"tool_input":{"taskId":"1","status":"completed"},"tool_response":{"success":true}}`)
	f.Fuzz(func(t *testing.T, input string) {
		payload, err := claude.ReadPayload(strings.NewReader(input))
		if err != nil {
			return
		}
		s := newHookedScript(t)
		row := payload.Row(s.now.Add(time.Second))
		s.hooks.Write(row)
		if got, _ := s.read(); got.transcript.Broken > 0 || row != nil && bytes.IndexByte(row, '\n') != len(row)-1 {
			t.Errorf("the row is %q", row)
		}
	})
}

func TestHookedCallsWithNoIDEachCount(t *testing.T) {
	s := newHookedScript(t)
	for _, id := range []string{"1", "2"} {
		s.hook(time.Second, "PostToolUse", object{"tool_name": "TaskUpdate", "tool_input": object{"taskId": id, "status": "completed"}})
	}
	s.want("done 2/2 after 2s")
}
