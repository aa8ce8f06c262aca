package view

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

// emojiVariant makes the symbol before it an emoji, which terminals draw two cells wide.
const emojiVariant = "\ufe0f"

// terminal ignores the locale: the host draws ambiguous characters one cell wide.
var terminal = runewidth.Condition{StrictEmojiNeutral: true}

// Cells returns the width of text in a terminal. Where terminals differ, it errs
// on the wide side, so that nothing wraps.
func Cells(text string) int {
	// Latin text and the layout's own marks need no tables, which are slow to load.
	count := 0
	for _, r := range text {
		if r >= '\u0300' && !strings.ContainsRune("▰▱–…━─−●✕✓├└│", r) {
			return terminal.StringWidth(text) + strings.Count(text, emojiVariant)
		}
		count++
	}
	return count
}

func widthOf(spans []Span) int {
	width := 0
	for i := range spans {
		width += Cells(spans[i].Text)
	}
	return width
}

// cut shortens text to a width, between graphemes, and marks the cut if there is room.
func cut(text string, width int, ellipsis string) string {
	cells := Cells(text)
	if cells <= width {
		return text
	}
	if width <= Cells(ellipsis) {
		ellipsis = ""
	}
	keep := max(0, width-Cells(ellipsis))
	if isASCII := cells == len(text) && !strings.ContainsFunc(text, func(r rune) bool { return r > '~' }); isASCII {
		text = text[:keep]
	}
	for limit := keep; Cells(text) > keep; limit-- {
		text = terminal.Truncate(text, limit, "")
	}
	return strings.TrimRight(text, " ") + ellipsis
}

// Fit cuts a row at the width, if it has one.
func (o Options) Fit(r Row) Row {
	if o.Width <= 0 {
		return r
	}
	room := o.Width
	for i, span := range r.Spans {
		width := Cells(span.Text)
		if width > room {
			span.Text = cut(span.Text, room, o.glyphs().ellipsis)
			r.Spans = append(r.Spans[:i:i], span)
			break
		}
		room -= width
	}
	return r
}

// wrap breaks text between words into lines of a width, or of any if it is 0.
func wrap(text string, width int) []string {
	if width <= 0 || Cells(text) <= width {
		return []string{text}
	}
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && Cells(line)+1+Cells(word) <= width {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		for line = word; Cells(line) > width; {
			head := cut(line, width, "")
			if head == "" {
				break // one character is wider than the line
			}
			lines, line = append(lines, head), line[len(head):]
		}
	}
	return append(lines, line)
}

// paragraph wraps text into rows of one tone.
func (o Options) paragraph(text string, tone Tone) []Row {
	var rows []Row
	for _, line := range wrap(text, o.Width) {
		rows = append(rows, row(Span{Text: line, Tone: tone}))
	}
	return rows
}

func spaces(count int) string { return strings.Repeat(" ", max(0, count)) }
