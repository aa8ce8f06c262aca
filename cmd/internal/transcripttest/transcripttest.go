// Package transcripttest writes transcripts for tests and benchmarks, with rows of
// the shape and size that Claude Code writes.
package transcripttest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

// An Object is a JSON object.
type Object = map[string]any

// A Session appends rows to a transcript. They reach the file at [Session.Flush].
type Session struct {
	Path, ID, Cwd string
	Now           time.Time // of the next row

	tb    testing.TB
	out   *bufio.Writer
	size  int64
	rows  int
	tasks int
}

// New starts the transcript of a session that begins in cwd at a time, as
// folder/id.jsonl. Any failure ends the test.
func New(tb testing.TB, folder, id, cwd string, start time.Time) *Session {
	tb.Helper()
	s := &Session{Path: filepath.Join(folder, id+".jsonl"), ID: id, Cwd: cwd, Now: start, tb: tb}
	s.must(os.MkdirAll(folder, 0o700))
	file, err := os.OpenFile(s.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	s.must(err)
	tb.Cleanup(func() { s.must(file.Close()) })
	s.out = bufio.NewWriterSize(file, 1<<20)
	return s
}

// Flush writes out the rows so far.
func (s *Session) Flush() { s.must(s.out.Flush()) }

// After lets time pass before the next row.
func (s *Session) After(d time.Duration) *Session {
	s.Now = s.Now.Add(d)
	return s
}

// Prompt is the person starting a turn.
func (s *Session) Prompt(text string) {
	s.row("user", Object{"message": Object{"role": "user", "content": text}, "permissionMode": "default"})
}

// Answer is Claude ending its turn.
func (s *Session) Answer(text string) {
	s.reply(Object{"type": "text", "text": text}, "end_turn")
	s.row("system", Object{"subtype": "turn_duration", "isMeta": false})
}

// Call is Claude calling a tool. It returns the call's id.
func (s *Session) Call(tool string, input Object) string {
	id := fmt.Sprintf("toolu_%.8s%016d", s.ID, s.rows)
	s.reply(Object{"type": "tool_use", "id": id, "name": tool, "input": input}, "tool_use")
	return id
}

// Result answers a call, with a text for the model and a typed result.
func (s *Session) Result(id, text string, result Object) {
	block := Object{"type": "tool_result", "tool_use_id": id, "content": text}
	s.row("user", Object{
		"message": Object{"role": "user", "content": []Object{block}}, "toolUseResult": result,
		"promptId": uuid(0), "sourceToolAssistantUUID": uuid(s.rows - 1),
	})
}

// Create adds tasks. A session numbers them from 1.
func (s *Session) Create(subjects ...string) {
	for _, subject := range subjects {
		s.tasks++
		id := strconv.Itoa(s.tasks)
		call := s.Call("TaskCreate", Object{"subject": subject, "description": subject + ", with tests", "activeForm": subject})
		s.Result(call, "Task #"+id+" created successfully: "+subject, Object{"task": Object{"id": id, "subject": subject}})
	}
}

// Update gives a task a status.
func (s *Session) Update(task int, status string) {
	id := strconv.Itoa(task)
	call := s.Call("TaskUpdate", Object{"taskId": id, "status": status})
	s.Result(call, "Updated task #"+id+" status", Object{"success": true, "taskId": id, "statusChange": Object{"to": status}})
}

func (s *Session) reply(block Object, stopReason string) {
	s.row("assistant", Object{"requestRef": uuid(s.rows), "requestedModel": "claude-opus", "effort": "medium", "message": Object{
		"id": fmt.Sprintf("msg_%024d", s.rows), "type": "message", "role": "assistant", "model": "claude-opus",
		"content": []Object{block}, "stop_reason": stopReason, "stop_details": nil,
		"usage": Object{
			"input_tokens": 100, "output_tokens": 240, "cache_creation_input_tokens": 1800, "cache_read_input_tokens": 64000,
			"server_tool_use": Object{"web_search_requests": 0, "web_fetch_requests": 0},
			"cache_creation":  Object{"ephemeral_1h_input_tokens": 0, "ephemeral_5m_input_tokens": 1800},
			"service_tier":    "standard", "speed": "standard", "inference_geo": "", "iterations": []Object{},
		},
	}})
}

func (s *Session) row(kind string, fields Object) {
	row := Object{
		"type": kind, "uuid": uuid(s.rows), "parentUuid": uuid(s.rows - 1), "isSidechain": false,
		"timestamp": s.Now.UTC().Format("2006-01-02T15:04:05.000Z"), "cwd": s.Cwd, "sessionId": s.ID, "session_id": s.ID,
		"userType": "external", "entrypoint": "cli", "version": "2.1.358", "gitBranch": "main",
	}
	maps.Copy(row, fields)
	line, err := json.Marshal(row)
	s.must(err)
	_, err = s.out.Write(append(line, '\n'))
	s.must(err)
	s.rows++
	s.size += int64(len(line)) + 1
}

func uuid(n int) string { return fmt.Sprintf("5eed0000-0000-4000-8000-%012x", n+1) }

func (s *Session) must(err error) {
	if err != nil {
		s.tb.Helper()
		s.tb.Fatal(err)
	}
}
