package claude

import (
	"strings"

	"github.com/headway/headway/plan"
)

// TextLength is how many bytes from the start of a result's text a [Call] needs.
const TextLength = 200

// A Call is a tool call that has been answered.
type Call struct {
	ID     string `json:"id"`
	Tool   string `json:"tool,omitempty"`
	Agent  string `json:"agent,omitempty"`  // the subagent that made it, if any
	Input  string `json:"input,omitempty"`  // JSON; the paths that [Fields] names are enough
	Result string `json:"result,omitempty"` // JSON, likewise
	Text   string `json:"text,omitempty"`   // what the model was told; [TextLength] bytes are enough
	Failed bool   `json:"failed,omitempty"` // it ended in an error or was refused
}

// Changes returns what the call did to the plan. Most calls do nothing to it.
func (c Call) Changes() []plan.Change {
	t := toolNamed(c.Tool)
	if t == nil || t.decode == nil || c.Failed && !t.readsFailures {
		return nil
	}
	return t.decode(c)
}

// Doing says in a few words what the call is for, such as "Edit routes.go". It
// needs only Tool and Input.
func (c Call) Doing() string {
	name := shortName(c.Tool)
	if path := c.path(); path != "" {
		return name + " " + path[strings.LastIndexAny(path, `/\`)+1:]
	}
	if description := c.input("description").text(); description != "" {
		return description
	}
	return name
}

func (c Call) input(path string) value  { return value(c.Input).get(path) }
func (c Call) result(path string) value { return value(c.Result).get(path) }

func (c Call) path() string {
	if path := c.input("file_path").text(); path != "" {
		return path
	}
	return c.input("notebook_path").text()
}

func one(change plan.Change) []plan.Change { return []plan.Change{change} }

// between returns the text from the first start to the next end, or to the end of text.
func between(text, start, end string) string {
	_, rest, _ := strings.Cut(text, start)
	inside, _, _ := strings.Cut(rest, end)
	return inside
}
