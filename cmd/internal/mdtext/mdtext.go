// Package mdtext writes people's text into markdown so that it stays text.
package mdtext

import (
	"strings"
	"unicode"
)

// marks have a meaning anywhere in a line: in CommonMark, in tables, or in the
// mathematics and tags of popular viewers.
const marks = "\\`*_[]<>&|~$#"

// Escape returns text as one line of markdown that shows as that text, whether in
// a heading, a list item or a table cell. Controls and line ends become spaces.
func Escape(text string) string {
	text = oneLine(text)
	opener := blockOpener(text)
	var escaped strings.Builder
	for i, r := range text {
		if i == opener || strings.ContainsRune(marks, r) && !insideWord(text, i) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// Code returns text as a code span on one line.
func Code(text string) string {
	fence, padding := "`", ""
	for strings.Contains(text, fence) {
		fence, padding = fence+fence, " "
	}
	return fence + padding + oneLine(text) + padding + fence
}

func oneLine(text string) string {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, isBlank), " ")
}

// blockOpener returns the index of the mark that would make text a list or a rule
// at the start of a line, or -1.
func blockOpener(text string) int {
	rest := strings.TrimLeft(text, "0123456789")
	openers := "-+"
	if rest != text {
		openers = ".)"
	}
	if rest != "" && strings.Contains(openers, rest[:1]) {
		return len(text) - len(rest)
	}
	return -1
}

// insideWord reports whether text[i] is an underscore as in snake_case, which
// never marks emphasis. The files are read as source too, so it is left alone.
func insideWord(text string, i int) bool {
	isLetter := func(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' }
	return text[i] == '_' && i > 0 && i+1 < len(text) && isLetter(text[i-1]) && isLetter(text[i+1])
}
