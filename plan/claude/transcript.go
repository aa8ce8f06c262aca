package claude

import (
	"cmp"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

// A Transcript is what a [Reader] remembers of the rows it has read. To read a
// growing file in pieces, keep its JSON between them. The zero value is a
// transcript of which nothing has been read.
type Transcript struct {
	Cwd    string `json:"cwd,omitempty"`    // the folder that the session began in
	Title  string `json:"title,omitempty"`  // the conversation's latest name, safe to draw
	Broken int    `json:"broken,omitempty"` // lines that were not JSON objects, and were skipped

	Memory memory `json:"memory"` // for the reader alone

	events []plan.Event // of the row being read
}

type memory struct {
	Last     time.Time     `json:"last,omitzero"` // the latest time of any message
	Activity plan.Activity `json:"activity,omitempty"`

	InTurn   bool      `json:"inTurn,omitempty"`
	TurnAt   time.Time `json:"turnAt,omitzero"`
	Prompted bool      `json:"prompted,omitempty"` // a slash command was typed, which may start a turn

	Open    []Call `json:"open,omitempty"`    // calls with no result yet
	Orphans []Call `json:"orphans,omitempty"` // results that came before their calls
	Jobs    []job  `json:"jobs,omitempty"`
	Seen    seen   `json:"seen,omitzero"`
}

// read turns a row into events, which stay valid until the next one is read.
func (t *Transcript) read(r *row) []plan.Event {
	t.events = t.events[:0]
	if t.Cwd == "" && !r.sidechain {
		t.Cwd = value(r.cwd).text()
	}
	if r.title != nil {
		t.Title = plan.Clean(value(r.title).text())
	}
	if r.at.IsZero() || t.Memory.Seen.forgot(r.at) {
		return nil
	}
	switch string(r.kind) {
	case "assistant":
		t.readReply(r)
	case "user":
		if len(r.blocks) > 0 && r.blocks[0].isResult {
			t.readResults(r)
		} else {
			t.readPrompt(r)
		}
	case "system":
		if subtype := string(r.subtype); !r.sidechain && (subtype == "turn_duration" || subtype == "stop_hook_summary") {
			t.endTurn(r.at, false)
			t.settle()
		}
	case "queue-operation": // the only trace of a notification that arrives mid-turn
		if strings.HasPrefix(startOf(r.text), notificationTag) {
			t.endJobs(value(r.text).text(), false)
		}
	}
	return t.events
}

func (t *Transcript) emit(agent string, changes ...plan.Change) {
	for _, change := range changes {
		t.events = append(t.events, plan.Event{At: t.Memory.Last, Agent: agent, Change: change})
	}
}

// agentOf returns "" for the main conversation. Old subagents' rows have no id.
func agentOf(r *row) string {
	if !r.sidechain {
		return ""
	}
	return cmp.Or(string(r.agent), "subagent")
}

func (t *Transcript) readReply(r *row) {
	m, agent := &t.Memory, agentOf(r)
	isNew := r.at.After(m.Last)
	t.advance(r.at, replyGap)
	if agent == "" && !m.InTurn && (isNew || m.Prompted) {
		t.startTurn(r.at, m.Prompted)
	}
	for i := range r.blocks {
		if b := &r.blocks[i]; !b.isResult {
			t.readCall(r, b)
		}
	}
	// Each block of a reply has a row, and a thought is never the last.
	if agent == "" && r.endsTurn && r.text != nil && len(r.blocks) == 0 {
		t.endTurn(r.at, false)
	}
	t.settle()
}

func (t *Transcript) readPrompt(r *row) {
	start := startOf(r.text)
	switch {
	case r.sidechain, r.compactSummary:
		t.advance(r.at, workGap)
	case !t.Memory.Seen.first(r.identity(), r.at):
		return
	case strings.HasPrefix(start, interruptionNote):
		t.advance(r.at, workGap)
		t.endTurn(r.at, true)
	case strings.HasPrefix(start, notificationTag), strings.HasPrefix(start, teammateTag):
		t.advance(r.at, workGap)
		t.endJobs(value(r.text).text(), true)
		if !t.Memory.InTurn {
			t.startTurn(r.at, false)
		}
	case r.meta:
		t.advance(r.at, promptGap)
	default:
		t.readTyped(r, start)
	}
	t.settle()
}

// readTyped reads what the person typed: a prompt, or a command and its output.
func (t *Transcript) readTyped(r *row, start string) {
	t.endTurn(r.at, false)
	t.advance(r.at, promptGap)
	switch {
	case strings.Contains(start, "<command-name>/clear<"):
		t.emit("", plan.SessionEnded{})
		t.Memory = memory{Last: t.Memory.Last, Seen: t.Memory.Seen}
	case strings.HasPrefix(start, "<command-"), strings.HasPrefix(start, "<local-command-"), strings.HasPrefix(start, "<bash-"):
		t.Memory.Prompted = true
	default:
		t.startTurn(r.at, true)
		if r.plan != nil {
			t.emit("", approval(value(r.plan).text())...)
		} else if strings.HasPrefix(start, planOpening) {
			t.emit("", Prompt(value(r.text).text())...)
		}
	}
}

// identity is the same for a row and its repeats.
func (r *row) identity() string {
	return r.at.String() + string(r.uuid) + startOf(r.text)
}

func (t *Transcript) startTurn(at time.Time, byPerson bool) {
	t.Memory.InTurn, t.Memory.TurnAt, t.Memory.Prompted = true, at, false
	t.emit("", plan.TurnStarted{ByPerson: byPerson})
}

// endTurn ignores an end from before the turn began, which is a repeat.
func (t *Transcript) endTurn(at time.Time, interrupted bool) {
	m := &t.Memory
	if !m.InTurn || at.Before(m.TurnAt) {
		return
	}
	m.InTurn, m.Orphans = false, nil
	t.abandonCalls()
	t.emit("", plan.TurnEnded{Interrupted: interrupted})
}
