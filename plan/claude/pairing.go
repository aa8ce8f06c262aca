package claude

import (
	"slices"
	"time"

	"github.com/headway/headway/plan"
)

// How many calls wait for a result, and results for a call, before the oldest is dropped.
const (
	maxOpen    = 2 * plan.MaxSteps // one reply may create and link a whole list
	maxOrphans = 64
)

func (t *Transcript) readCall(r *row, b *block) {
	call := Call{ID: string(b.id), Tool: string(b.tool), Agent: agentOf(r)}
	m := &t.Memory
	if indexOfCall(m.Open, call.ID) >= 0 || m.Seen.has(call.ID) {
		return
	}
	if call.Agent != "" {
		t.noteActivity(call.Agent, Call{Tool: call.Tool, Input: pick(b.input, DoingFields())}.Doing())
	}
	call.Input = pick(b.input, fieldsOf(call.Tool).Input)
	if startsAgent(call.Tool) {
		t.startAgent(call)
	}
	if orphan, ok := takeCall(&m.Orphans, call.ID); ok {
		call.Result, call.Text, call.Failed = orphan.Result, orphan.Text, orphan.Failed
		t.finishCall(call, r.at)
		return
	}
	m.Open = append(m.Open[max(0, len(m.Open)-maxOpen+1):], call)
}

func (t *Transcript) readResults(r *row) {
	m := &t.Memory
	for i := range r.blocks {
		b := &r.blocks[i]
		if !b.isResult {
			continue
		}
		call, isOpen := takeCall(&m.Open, string(b.id))
		call.Text, call.Failed = b.text(), b.failed
		paths := fieldsOf(call.Tool).Result
		if !isOpen {
			paths = everyResultPath()
		}
		if len(r.blocks) == 1 { // a row has one typed result, whoever it belongs to
			call.Result = pick(r.result, paths)
		}
		t.advance(r.at, resultGap(call, r.stoppedWhileRunning))
		if isOpen {
			t.finishCall(call, r.at)
		} else if !m.Seen.has(call.ID) {
			m.Orphans = append(m.Orphans[max(0, len(m.Orphans)-maxOrphans+1):], call)
		}
	}
	t.settle()
}

// finishCall reports what an answered call did. Its events keep their own time,
// so that the tracker can tell when the clock was set back.
func (t *Transcript) finishCall(call Call, at time.Time) {
	changes := call.Changes()
	if startsAgent(call.Tool) {
		changes = agentAnswered(call)
	}
	harmlessTwice := durationOf(call.Tool) != asks && !startsAgent(call.Tool)
	for _, change := range changes {
		if _, isEdit := change.(plan.FileEdited); isEdit {
			t.emit(call.Agent, change)
			continue
		}
		harmlessTwice = false
		t.trackJob(change, call.ID)
		t.events = append(t.events, plan.Event{At: at, Agent: call.Agent, Change: change})
	}
	if !harmlessTwice {
		t.Memory.Seen.first(call.ID, at)
	}
}

// abandonCalls forgets the calls that a turn left unanswered, but for those of
// the subagents that outlive it.
func (t *Transcript) abandonCalls() {
	outlived := t.hasSubagent()
	t.Memory.Open = slices.DeleteFunc(t.Memory.Open, func(c Call) bool { return c.Agent == "" || !outlived })
}

func indexOfCall(calls []Call, id string) int {
	return slices.IndexFunc(calls, func(c Call) bool { return c.ID == id })
}

// takeCall removes a call from calls. If it is not there, the result has only its id.
func takeCall(calls *[]Call, id string) (Call, bool) {
	i := indexOfCall(*calls, id)
	if i < 0 {
		return Call{ID: id}, false
	}
	call := (*calls)[i]
	*calls = slices.Delete(*calls, i, i+1)
	return call, true
}

func fieldsOf(name string) FieldSet {
	if startsAgent(name) {
		return agentFields
	}
	if t := toolNamed(name); t != nil {
		return t.FieldSet
	}
	return FieldSet{}
}

// everyResultPath is what to keep of a result whose tool is not yet known.
func everyResultPath() []string {
	paths := slices.Clone(agentFields.Result)
	for i := range tools {
		paths = append(paths, tools[i].Result...)
	}
	return paths
}
