package claude

import (
	"time"
)

// A row is one line of a transcript. Its slices point into the line, and those
// noted as JSON are decoded only when needed.
type row struct {
	at                  time.Time // zero if it has none
	kind, subtype       []byte
	uuid, agent         []byte
	sidechain           bool // a subagent's
	meta                bool // written by the host for the model, such as a skill's text
	compactSummary      bool
	endsTurn            bool   // its reply asks for no tool
	stoppedWhileRunning bool   // its tool was interrupted, not refused
	cwd, title          []byte // JSON
	text                []byte // JSON: the first text of its message
	plan                []byte // JSON: approved with "clear context"
	result              []byte // JSON: its tool's typed result
	blocks              []block
}

// A block is a tool call or a tool result in a row's message.
type block struct {
	isResult, failed bool
	id, tool         []byte
	input            []byte // JSON
	content          []byte // JSON: a string, or an array of blocks
}

// parse reads a line into the row, and reports whether it is a whole JSON object.
func (r *row) parse(line []byte) bool {
	*r = row{blocks: r.blocks[:0]}
	c := &cursor{data: line}
	if !c.enter('{') {
		return false
	}
	for c.more('}') {
		r.parseField(c)
	}
	return c.peek() == 0 && !c.broken
}

func (r *row) parseField(c *cursor) {
	switch string(c.key()) {
	case "type":
		r.kind = c.word()
	case "subtype":
		r.subtype = c.word()
	case "timestamp":
		if at := c.word(); at != nil && r.at.UnmarshalText(at) != nil {
			c.fail()
		}
	case "uuid":
		r.uuid = c.word()
	case "agentId":
		r.agent = c.word()
	case "isSidechain":
		r.sidechain = c.isTrue()
	case "isMeta":
		r.meta = c.isTrue()
	case "isCompactSummary":
		r.compactSummary = c.isTrue()
	case "toolCallEnded":
		r.stoppedWhileRunning = string(c.word()) == "stopped_during_run"
	case "cwd":
		r.cwd = c.value()
	case "customTitle", "aiTitle":
		r.title = c.value()
	case "planContent":
		r.plan = c.value()
	case "toolUseResult":
		r.result = c.value()
	case "content":
		r.text = c.value()
	case "message":
		r.parseMessage(c)
	default:
		c.value()
	}
}

func (r *row) parseMessage(c *cursor) {
	if !c.enter('{') {
		return
	}
	for c.more('}') {
		switch string(c.key()) {
		case "stop_reason":
			reason := c.word()
			r.endsTurn = string(reason) == "end_turn" || string(reason) == "stop_sequence"
		case "content":
			if c.peek() == '"' {
				r.text = c.value()
			} else if c.enter('[') {
				for c.more(']') {
					r.parseBlock(c)
				}
			}
		default:
			c.value()
		}
	}
}

func (r *row) parseBlock(c *cursor) {
	if !c.enter('{') {
		return
	}
	var b block
	var kind, text []byte
	for c.more('}') {
		switch string(c.key()) {
		case "type":
			kind = c.word()
		case "id", "tool_use_id":
			b.id = c.word()
		case "name":
			b.tool = c.word()
		case "input":
			b.input = c.value()
		case "content":
			b.content = c.value()
		case "is_error":
			b.failed = c.isTrue()
		case "text":
			text = c.value()
		default:
			c.value()
		}
	}
	b.isResult = string(kind) == "tool_result"
	if b.isResult || string(kind) == "tool_use" {
		r.blocks = append(r.blocks, b)
	} else if r.text == nil {
		r.text = text
	}
}

// text returns the start of what a tool's result told the model.
func (b *block) text() string {
	if c := (cursor{data: b.content}); c.peek() == '[' && c.enter('[') {
		return startOf(value(c.value()).get("text"))
	}
	return startOf(b.content)
}

// startOf decodes about [TextLength] bytes of a JSON string.
func startOf(quoted value) string { return quoted[:min(len(quoted), TextLength)].text() }

// pick returns a JSON object with only those members that a path begins with. Of
// an array, which is what an MCP tool answers with, it picks from the last element.
func pick(object []byte, paths []string) string {
	if len(paths) > 0 && value(object).isArray() {
		return "[" + pickMembers(value(object).last(), paths) + "]"
	}
	return pickMembers(object, paths)
}

func pickMembers(object []byte, paths []string) string {
	c := &cursor{data: object}
	if len(paths) == 0 || !c.enter('{') {
		return ""
	}
	picked := []byte{'{'}
	for c.more('}') {
		c.peek()
		start := c.at
		key := c.key()
		c.value()
		if !leadsTo(key, paths) {
			continue
		}
		if len(picked) > 1 {
			picked = append(picked, ',')
		}
		picked = append(picked, object[start:c.at]...)
	}
	if c.broken {
		return ""
	}
	return string(append(picked, '}'))
}

func leadsTo(key []byte, paths []string) bool {
	for _, path := range paths {
		if n := len(key); len(path) >= n && path[:n] == string(key) && (len(path) == n || path[n] == '.') {
			return true
		}
	}
	return false
}
