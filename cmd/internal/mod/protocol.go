package mod

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan/claude"
)

// A message is a line of JSON with a type, then up to two attachments on lines of
// their own, so that nothing large is scanned on the way to its reader.
// plugin/hooks/protocol.ts has each type's fields.
type message struct {
	header        string
	first, second string
}

func parseMessage(text string) message {
	var m message
	m.header, text, _ = strings.Cut(text, "\n")
	m.first, m.second, _ = strings.Cut(text, "\n")
	return m
}

func (m message) get(path string) gjson.Result { return gjson.Get(m.header, path) }
func (m message) text(path string) string      { return m.get(path).Str }
func (m message) is(path string) bool          { return m.get(path).Bool() }

// A reply tells the adapter what to do, or what to draw.
type reply struct {
	Interests *interests `json:"interests,omitempty"`
	Rows      [][]piece  `json:"rows,omitempty"`

	Redraw bool   `json:"redraw,omitempty"`
	WakeMs *int64 `json:"wakeMs,omitempty"` // set the timer; below 0, stop it
	Pane   string `json:"pane,omitempty"`   // open it: "docked" or "full"

	Toasts    []string `json:"toasts,omitempty"`
	ToastOnce string   `json:"toastOnce,omitempty"` // unless any session ever has
	Notices   []string `json:"notices,omitempty"`   // through the person's notification channel

	Snapshot string `json:"snapshot,omitempty"` // for a reload
	Kept     string `json:"kept,omitempty"`     // for a resume or a rewind

	Done    []view.Done `json:"done,omitempty"`
	Lessons [][]int64   `json:"lessons,omitempty"` // step times in ms, each set to come back in a "learn"
	History string      `json:"history,omitempty"` // the answer to a "learn"

	ListTools string `json:"listTools,omitempty"` // "enable" the setting, or "withdraw" the tools
}

// interests say what of the host's events the core wants to be sent.
type interests struct {
	Tools       []claude.FieldSet `json:"tools"`
	DoingFields []string          `json:"doingFields"`
	TextLength  int               `json:"textLength"`
	Openings    []string          `json:"openings"`
}
