package claude

import (
	"time"

	"github.com/headway/headway/plan"
)

// Hooks is what a [Reader] remembers besides the [Transcript]. Keep its JSON
// with the transcript's.
type Hooks struct {
	Exited bool  `json:"exited,omitempty"` // the session ended, and no turn has begun since
	Asks   []ask `json:"asks,omitempty"`   // for the reader alone

	lastCall string
}

// LastCall returns the id of the call whose answer was read last. It is not saved.
func (h *Hooks) LastCall() string { return h.lastCall }

// WithHooks lets the reader have a file of [Payload.Row] lines among the subagents'
// transcripts. It carries on from what hooks remembers, and keeps that up to date.
//
// A hook hears of a call before the transcript has it, and knows what a transcript
// never says: that a permission prompt opened, and how long the tool then ran. A
// call that both report counts once.
func (r *Reader) WithHooks(hooks *Hooks) *Reader {
	r.hooks = hooks
	return r
}

// readRow reads a row of a transcript.
func (h *Hooks) readRow(t *Transcript, r *row) []plan.Event {
	if len(r.blocks) > 0 && r.blocks[0].isResult {
		h.lastCall = string(r.blocks[0].id)
	}
	var events []plan.Event
	if len(h.Asks) > 0 {
		events = h.readWhileAsking(t, r)
	} else {
		events = t.read(r)
	}
	h.Exited = h.Exited && !t.Memory.InTurn
	return events
}

func (h *Hooks) readHook(t *Transcript, r *row) []plan.Event {
	t.read(r) // for its folder: it is of no kind that a transcript has
	if r.at.IsZero() {
		return nil
	}
	switch event := string(r.subtype); {
	case event == hookStop && !r.sidechain:
		h.advance(t, r.at, replyGap)
		t.endTurn(r.at, false)
		t.emit("", plan.Settled{})
		h.dropAbandoned(t.events, t.hasSubagent())
	case event == hookSessionEnd:
		h.exit(t, r.at)
	case len(r.blocks) != 1:
		return nil
	case event == hookPermission:
		h.advance(t, r.at, replyGap)
		call, _ := hookedCall(r)
		h.ask(call, r.at)
	case event == hookToolDone, event == hookToolFailed:
		h.readCall(t, r)
	}
	h.settle(t)
	return t.events
}

// readCall finishes a call that may change the plan, after which its rows in the
// transcript change nothing. Any other call is left for those rows to close.
func (h *Hooks) readCall(t *Transcript, r *row) {
	m := &t.Memory
	call, ran := hookedCall(r)
	if m.Seen.has(call.ID) {
		return
	}
	h.advance(t, r.at, resultGap(call, true))
	if h.answered(call, m.Open) {
		t.setActivity(plan.Busy, ran)
	}
	if call.Failed || !mayChangePlan(call.Tool) {
		return
	}
	if call.Agent == "" && !m.InTurn {
		t.startTurn(r.at, false)
		h.Exited = false
	}
	h.lastCall = call.ID
	takeCall(&m.Open, call.ID)
	t.finishCall(call, r.at)
	m.Seen.first(call.ID, r.at)
}

// advance moves on to a hook's time. One that runs ahead of its turn's first rows
// must not take the person's time for work.
func (h *Hooks) advance(t *Transcript, at time.Time, before gap) {
	switch {
	case len(h.Asks) > 0:
		before = answerGap
	case t.Memory.Activity == plan.Resting:
		before = promptGap
	}
	t.advance(at, before)
}

// exit leaves the plans as they are, since the session may be resumed.
func (h *Hooks) exit(t *Transcript, at time.Time) {
	t.advance(at, promptGap)
	for _, j := range t.Memory.Jobs {
		t.emit("", plan.JobEnded{ID: j.ID})
	}
	t.Memory.Jobs, h.Asks, h.Exited = nil, nil, true
	t.endTurn(at, true)
	t.emit("", plan.Settled{})
}
