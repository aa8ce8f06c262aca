package claude

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

var (
	errLongPayload   = errors.New("a payload of more than 64 MiB")
	errBrokenPayload = errors.New("the payload is not a whole JSON object")
)

// A Payload is what Claude Code sends to a settings hook or a status line command.
// Its text is as it came, and may be anything.
type Payload struct {
	JSON           []byte // all of it
	SessionID      string
	TranscriptPath string
	Cwd            string
	Event          string // a hook's, such as "Stop"

	raw struct{ cwd, agent, id, tool, input, result, duration value }
}

// ReadPayload reads one JSON object of [MaxLine] bytes at most. It does not wait
// for the end of the input, as the sender may leave its pipe open.
func ReadPayload(source io.Reader) (Payload, error) {
	data := make([]byte, 0, 4<<10)
	for len(data) <= MaxLine {
		if len(data) == cap(data) {
			data = slices.Grow(data, min(len(data), MaxLine+1-len(data)))
		}
		n, err := source.Read(data[len(data):min(cap(data), MaxLine+1)])
		data = data[:len(data)+n]
		if bytes.HasSuffix(bytes.TrimSpace(data[len(data)-n:]), []byte("}")) || err != nil {
			if payload, whole := parsePayload(bytes.TrimPrefix(data, []byte("\ufeff"))); whole {
				return payload, nil
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			return Payload{}, errBrokenPayload
		case err != nil:
			return Payload{}, err
		}
	}
	return Payload{}, errLongPayload
}

func parsePayload(data []byte) (p Payload, whole bool) {
	c := &cursor{data: data}
	if !c.enter('{') {
		return p, false
	}
	for c.more('}') {
		switch key, member := c.key(), value(c.value()); string(key) {
		case "session_id":
			p.SessionID = member.text()
		case "transcript_path":
			p.TranscriptPath = member.text()
		case "cwd":
			p.Cwd, p.raw.cwd = member.text(), member
		case "hook_event_name":
			p.Event = member.text()
		case "agent_id":
			p.raw.agent = member
		case "tool_use_id":
			p.raw.id = member
		case "tool_name":
			p.raw.tool = member
		case "tool_input":
			p.raw.input = member
		case "tool_response":
			p.raw.result = member
		case "duration_ms":
			p.raw.duration = member
		}
	}
	p.JSON = data[:c.at]
	return p, !c.broken
}
