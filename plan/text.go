package plan

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	escape       = '\x1b'
	bell         = '\a'
	joiner       = '\u200d'
	emojiVariant = '\ufe0f'
)

// Clean makes text safe to draw on one line. It removes escape sequences and
// invisible marks, turns each run of controls and spaces into one space, trims
// the ends and cuts the rest at [MaxTitle] characters.
func Clean(text string) string { return cleanTo(text, MaxTitle) }

func cleanTo(text string, limit int) string {
	if len(text) <= limit && isPlainASCII(text) {
		return text
	}
	var clean strings.Builder
	count, previous, spaced := 0, ' ', false
	for text != "" && count < limit {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		switch {
		case r == escape:
			text = afterEscape(text)
		case unicode.IsSpace(r) || unicode.IsControl(r):
			previous, spaced = ' ', count > 0
		case isInvisible(r, previous):
		case spaced && count+2 > limit:
			return clean.String()
		default:
			if spaced {
				clean.WriteByte(' ')
				count++
			}
			clean.WriteRune(r)
			count, previous, spaced = count+1, r, false
		}
	}
	return clean.String()
}

// isPlainASCII reports whether text is printable ASCII with single spaces inside.
func isPlainASCII(text string) bool {
	previous := byte(' ')
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c > '~' || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' '
}

// isInvisible spares the two marks that emoji are built with, inside an emoji.
func isInvisible(r, previous rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return false
	case r == joiner:
		return previous != emojiVariant && (previous < utf8.RuneSelf || !unicode.In(previous, unicode.So, unicode.Sk))
	case r == emojiVariant:
		return previous == ' ' || previous == emojiVariant || previous == joiner
	default:
		return unicode.In(r, unicode.Cf, unicode.Co, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	}
}

// afterEscape returns what follows the escape sequence whose ESC came just before text.
func afterEscape(text string) string {
	if text == "" {
		return ""
	}
	lastInner := '/' // of the characters that lead up to a final one
	switch text[0] {
	case ']', 'P', 'X', '^', '_': // a string, up to BEL or the ESC of its terminator
		if end := strings.IndexAny(text, string(bell)+string(escape)); end >= 0 {
			return strings.TrimPrefix(text[end:], string(bell))
		}
		return ""
	case '[':
		text, lastInner = text[1:], '?'
	}
	text = strings.TrimLeftFunc(text, func(r rune) bool { return r >= ' ' && r <= lastInner })
	if text != "" && text[0] > ' ' && text[0] <= '~' {
		return text[1:]
	}
	return text
}
