package claude

import (
	"bytes"
	"slices"
	"time"
)

// hookKind is the type of a hook's row. It ends in the version of their format.
const hookKind = "headway-hook-1"

// Row returns a hook's event as a line for the file that a [Reader] merges with
// the transcript. It is nil for an event of no interest. It holds only those fields
// of a call that [Fields] names.
func (p Payload) Row(at time.Time) []byte {
	if !slices.Contains(HookEvents(), p.Event) {
		return nil
	}
	row := append(make([]byte, 0, 512), `{"type":"`+hookKind+`","subtype":"`+p.Event+`","timestamp":"`...)
	row = append(at.UTC().AppendFormat(row, time.RFC3339Nano), '"')
	add := func(name string, member value) {
		if len(member) > 0 {
			row = append(append(row, `,"`+name+`":`...), member...)
		}
	}
	add("cwd", p.raw.cwd)
	if p.raw.agent.text() != "" {
		add("isSidechain", value("true"))
		add("agentId", p.raw.agent)
	}
	if tool := p.raw.tool.text(); tool != "" {
		fields := fieldsOf(tool)
		add("toolUseResult", value(pick(p.raw.result, fields.Result)))
		row = append(row, `,"message":{"content":[{"type":"tool_use"`...)
		add("id", p.raw.id)
		add("name", p.raw.tool)
		add("input", value(pick(p.raw.input, fields.Input)))
		if len(p.raw.duration) > 0 {
			add("content", slices.Concat(value(`{"durationMs":`), p.raw.duration, value("}")))
		}
		row = append(row, "}]}"...)
	}
	return append(bytes.ReplaceAll(row, []byte("\n"), []byte(" ")), "}\n"...)
}

// hookedCall returns the call in a hook's row, and how long its tool ran for.
func hookedCall(r *row) (call Call, ran time.Duration) {
	b := &r.blocks[0]
	call = Call{
		ID: string(b.id), Tool: string(b.tool), Agent: agentOf(r), Input: string(b.input), Result: string(r.result),
		Failed: string(r.subtype) == hookToolFailed,
	}
	ran, _ = time.ParseDuration(string(value(b.content).get("durationMs")) + "ms") // anything else reads as 0
	return call, ran
}
