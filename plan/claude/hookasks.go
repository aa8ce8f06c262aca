package claude

import (
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

const maxAsks = 20

// An ask is a permission prompt. The host says neither which call it is about nor
// when it closes, so it lasts until a call like it has been answered.
type ask struct {
	Call

	At time.Time `json:"at"`
}

// sameTool allows for hosts that do not say which subagent asks.
func (a ask) sameTool(c Call) bool { return c.Tool == a.Tool && (c.Agent == a.Agent || a.Agent == "") }

// unspaced makes JSON comparable whichever of a hook and a transcript laid it out.
func unspaced(json string) string { return strings.Join(strings.Fields(json), "") }

// Asking returns when the latest permission prompt opened, if any is not known to
// have closed. The working clock stands still meanwhile.
func (h *Hooks) Asking() (since time.Time, asking bool) {
	if n := len(h.Asks); n > 0 {
		return h.Asks[n-1].At, true
	}
	return time.Time{}, false
}

func (h *Hooks) ask(call Call, at time.Time) {
	h.Asks = append(h.Asks[max(0, len(h.Asks)-maxAsks+1):], ask{call, at})
}

// answered closes the prompts that a call was the last of the open ones to fit, and
// reports whether there were any.
func (h *Hooks) answered(call Call, open []Call) bool {
	before := len(h.Asks)
	h.Asks = slices.DeleteFunc(h.Asks, func(a ask) bool {
		fitsAnother := func(c Call) bool { return c.ID != call.ID && a.sameTool(c) && unspaced(c.Input) == unspaced(a.Input) }
		return a.sameTool(call) && !slices.ContainsFunc(open, fitsAnother)
	})
	return len(h.Asks) < before
}

// readWhileAsking reads a transcript's row but keeps the clock stopped, whatever the
// row would make of the gap before it.
func (h *Hooks) readWhileAsking(t *Transcript, r *row) []plan.Event {
	m := &t.Memory
	for _, b := range r.blocks {
		if i := indexOfCall(m.Open, string(b.id)); i >= 0 && b.isResult {
			h.answered(m.Open[i], m.Open)
		}
	}
	t.events = slices.DeleteFunc(t.read(r), func(event plan.Event) bool {
		_, movesClock := event.Change.(plan.ActivityChanged)
		return movesClock
	})
	m.Activity = plan.Blocked
	if string(r.kind) == "assistant" { // its agent has moved on from any prompt that no open call fits
		h.Asks = slices.DeleteFunc(h.Asks, func(a ask) bool {
			return a.Agent == agentOf(r) && a.At.Before(r.at) && !slices.ContainsFunc(m.Open, a.sameTool)
		})
	}
	h.dropAbandoned(t.events, t.hasSubagent())
	h.settle(t)
	return t.events
}

// dropAbandoned lets go of the prompts whose turn or subagent has ended.
func (h *Hooks) dropAbandoned(events []plan.Event, subagentsWork bool) {
	for _, event := range events {
		h.Asks = slices.DeleteFunc(h.Asks, func(a ask) bool {
			switch change := event.Change.(type) {
			case plan.TurnEnded:
				return a.Agent == "" || !subagentsWork
			case plan.TurnStarted: // nothing can be typed while a prompt is open
				return change.ByPerson && a.At.Before(event.At)
			case plan.JobEnded:
				return a.Agent == change.ID
			default:
				return false
			}
		})
	}
}

func (h *Hooks) settle(t *Transcript) {
	switch {
	case len(h.Asks) == 0:
		t.settle()
	case t.Memory.Activity != plan.Blocked:
		t.setActivity(plan.Blocked, 0)
	}
}
