package mod

import (
	"encoding/json"
	"strings"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan/claude"
)

// A message is a line of JSON, then up to two attachments on lines of their own,
// so that nothing large is scanned on the way to its reader.
// plugin/hooks/protocol.ts says which fields each type has.
type message struct {
	Type   string `json:"type"`
	At     int64  `json:"at"`     // by the wall clock, in ms since the epoch
	Uptime int64  `json:"uptime"` // by the steady clock, in ms

	Agent       string    `json:"agent"`
	Text        string    `json:"text"`
	Tool        string    `json:"tool"`
	Call        string    `json:"call"`
	Missed      bool      `json:"missed"`
	Failed      bool      `json:"failed"`
	State       hostState `json:"state"`
	Origin      string    `json:"origin"`
	Aborted     bool      `json:"aborted"`
	Reason      string    `json:"reason"`
	Background  bool      `json:"background"`
	Teammate    bool      `json:"teammate"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Names       []string  `json:"names"`
	Interactive bool      `json:"interactive"`

	Options map[string]any `json:"options"`
	Project string         `json:"project"`
	Lesson  []int64        `json:"lesson"`

	Site         string `json:"site"`
	Surface      string `json:"surface"`
	Placement    string `json:"placement"`
	Columns      int    `json:"columns"`
	MinutesEast  int    `json:"minutesEast"`
	Fullscreen   bool   `json:"fullscreen"`
	ScreenReader bool   `json:"screenReader"`

	first, second string
}

type hostState struct {
	Status     string `json:"status,omitempty"` // "busy", "waiting" or "idle"
	WaitingFor string `json:"waitingFor,omitempty"`
}

func parseMessage(text string) (*message, error) {
	m := new(message)
	header, attachments, _ := strings.Cut(text, "\n")
	m.first, m.second, _ = strings.Cut(attachments, "\n")
	return m, json.Unmarshal([]byte(header), m)
}

// A reply tells the adapter what to do, or what to draw.
type reply struct {
	Interests *interests `json:"interests,omitempty"`
	Rows      [][]piece  `json:"rows,omitempty"`

	Redraw bool   `json:"redraw,omitempty"`
	WakeMs *int64 `json:"wakeMs,omitempty"` // set the timer; below 0, stop it
	Pane   *seat  `json:"pane,omitempty"`   // open it

	Toasts    []string `json:"toasts,omitempty"`
	ToastOnce string   `json:"toastOnce,omitempty"` // unless any session ever has
	Notices   []string `json:"notices,omitempty"`   // through the person's notification channel

	Snapshot string `json:"snapshot,omitempty"` // for a reload
	Kept     *kept  `json:"kept,omitempty"`     // for a resume or a rewind

	Done    []view.Done `json:"done,omitempty"`
	Lessons [][]int64   `json:"lessons,omitempty"` // step times in ms, each set to come back in a "learn"
	History string      `json:"history,omitempty"` // the answer to a "learn"

	ListTools string `json:"listTools,omitempty"` // "enable" the setting, or "withdraw" the tools
	Problem   string `json:"problem,omitempty"`   // for the debug log
}

// kept is what stays with a conversation. The host stores it only when a turn
// ends, so the calls after LastCall were missed if the session was closed in mid-turn.
type kept struct {
	Snapshot string `json:"snapshot"`
	LastCall string `json:"lastCall,omitempty"`
}

// A seat is where the pane opens. A host that has no such place docks it.
type seat struct {
	Placement string `json:"placement,omitempty"`
}

// interests say what of the host's events the core wants to be sent.
type interests struct {
	Tools       []claude.FieldSet `json:"tools"`
	DoingFields []string          `json:"doingFields"`
	TextLength  int               `json:"textLength"`
	Openings    []string          `json:"openings"`
}
