package datadir

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// ProblemsFile is the log of what went wrong in commands that must stay quiet.
const ProblemsFile = "errors.jsonl"

const (
	problemVersion = 1
	maxProblems    = 50
	maxCause       = 500 // bytes
	// sameProblem keeps a fault that every tick meets from being written at every tick.
	sameProblem = time.Minute
	noteWait    = 100 * time.Millisecond
)

// A Problem is something that went wrong, noted for "headway doctor".
type Problem struct {
	Version int       `json:"version"`
	At      time.Time `json:"at"`      // when it last happened
	Command string    `json:"command"` // such as "hook"
	Cause   string    `json:"cause"`   // may quote any input: not safe to draw as it is
}

// Problems returns the latest problems, each cause once, oldest first.
func (d Dir) Problems() ([]Problem, error) {
	data, err := d.Read(ProblemsFile)
	var problems []Problem
	for line := range bytes.Lines(data) {
		if problem, ok := decodeProblem(line); ok {
			problems = append(problems, problem)
		}
	}
	return problems, err
}

// Note adds a problem to the log, in place of an earlier one with its cause. Lines
// that it cannot read stay until they are the oldest.
func (d Dir) Note(command string, cause error, now time.Time) error {
	unlock, err := d.Lock("errors.lock", time.Now().Add(noteWait))
	if err != nil {
		return err
	}
	defer unlock()
	data, err := d.Read(ProblemsFile)
	if err != nil {
		return err
	}
	text := cause.Error()
	problem := Problem{problemVersion, now.UTC(), command, strings.ToValidUTF8(text[:min(len(text), maxCause)], "")}
	var lines [][]byte
	for line := range bytes.Lines(data) {
		switch old, _ := decodeProblem(line); {
		case old.Command != command || old.Cause != problem.Cause:
			lines = append(lines, bytes.TrimSpace(line))
		case now.Sub(old.At).Abs() < sameProblem:
			return nil
		}
	}
	line, err := json.Marshal(problem)
	if err != nil {
		return err
	}
	lines = slices.Concat(lines[max(0, len(lines)-maxProblems+1):], [][]byte{line, nil})
	return d.Write(ProblemsFile, bytes.Join(lines, []byte("\n")))
}

func decodeProblem(line []byte) (problem Problem, ok bool) {
	if json.Unmarshal(line, &problem) != nil || problem.Version != problemVersion {
		return Problem{}, false
	}
	return problem, true
}
