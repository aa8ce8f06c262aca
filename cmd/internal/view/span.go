// Package view lays a plan's status out as rows of styled spans: the line, the
// pane and the receipt. Every front end draws these rows, as ANSI text or as the
// host's elements, and adds no layout of its own.
package view

import (
	"strings"

	"github.com/headway/headway/plan"
)

// A Row is one line of text that fits the width it was laid out for.
type Row struct {
	Spans []Span

	// These are set on a plan's line, for its Dismiss and Bar spans.
	List        plan.ListID
	Done, Total int
}

// A Span is text in one style.
type Span struct {
	Text string
	Tone Tone
	Bold bool
	Role Role
}

// A Tone is a colour, by what it means. Its value is the host's theme key.
type Tone string

// The tones. People's names take others, from a fixed palette.
const (
	Normal  Tone = ""
	Muted   Tone = "inactive"
	Accent  Tone = "claude"
	Success Tone = "success"
	Warning Tone = "warning"
	Failure Tone = "error"
)

// A Role marks a span that a front end may replace with something better than text.
type Role string

// The roles. All but Bar are buttons, whose Text is the label.
const (
	Bar         Role = "bar"         // the filled or the empty part
	Dismiss     Role = "dismiss"     // hide this row's list until it changes
	ToggleLine  Role = "toggleLine"  // hide or show the line
	ToggleAll   Role = "toggleAll"   // show every step, or ten
	EnableTools Role = "enableTools" // give the model its list tools
)

// Plain returns the row's text.
func (r Row) Plain() string {
	var text strings.Builder
	for _, span := range r.Spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// ANSI returns the row's text in the terminal's own sixteen colours.
func (r Row) ANSI() string {
	var text strings.Builder
	for _, span := range r.Spans {
		codes := span.Tone.ansi()
		if span.Bold {
			codes = strings.TrimSuffix("1;"+codes, ";")
		}
		if codes == "" {
			text.WriteString(span.Text)
		} else {
			text.WriteString("\x1b[" + codes + "m" + span.Text + "\x1b[0m")
		}
	}
	return text.String()
}

// Text returns the row as ANSI or as plain text.
func (r Row) Text(colour bool) string {
	if colour {
		return r.ANSI()
	}
	return r.Plain()
}

var tones = [...]struct {
	tone Tone
	ansi string
}{
	{Muted, "2"}, {Accent, "36"}, {Success, "32"}, {Warning, "33"}, {Failure, "31"},
	// For names: none of these could be taken for a state.
	{"suggestion", "94"}, {"merged", "35"}, {"planMode", "96"}, {"bashBorder", "95"}, {"ide", "34"},
}

const firstNameTone = 5

func (t Tone) ansi() string {
	for _, entry := range tones {
		if entry.tone == t {
			return entry.ansi
		}
	}
	return ""
}

// mention returns "@name" in a colour that is always the same for that name.
func mention(name string) Span {
	sum := 0
	for _, r := range name {
		sum = (sum*31 + int(r)) % 65521
	}
	palette := tones[firstNameTone:]
	return Span{Text: "@" + name, Tone: palette[sum%len(palette)].tone}
}

func plain(text string) Span { return Span{Text: text} }
func muted(text string) Span { return Span{Text: text, Tone: Muted} }

func row(spans ...Span) Row { return Row{Spans: spans} }
