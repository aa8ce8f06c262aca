package match

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terms yields a number for each word of text that says something about its
// subject, with identifiers and paths taken apart. Forms of one word, such as
// "route", "Routes" and "routing", yield the same number in every run.
func Terms(text string) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for rest := text; rest != ""; {
			r, _ := utf8.DecodeRuneInString(rest)
			class := scriptOf(r)
			run := rest[:runLength(rest, class)]
			rest = rest[len(run):]
			for class != separator && run != "" {
				size := humpLength(run)
				term := strings.ToLower(run[:size])
				run = run[size:]
				if len(term) > 1 && !isFiller(term) && preposition(term) == "" && !yield(hash(stem(term))) {
					return
				}
			}
		}
	}
}

// humpLength returns the length of the first word of a camelCase name.
func humpLength(s string) int {
	for i := 1; i < len(s); i++ {
		if 'A' <= s[i] && s[i] <= 'Z' && 'a' <= s[i-1] && s[i-1] <= 'z' {
			return i
		}
	}
	return len(s)
}

// A script says how characters group into words.
type script uint8

const (
	separator script = iota
	spaced           // words end at spaces
	katakana         // a run is a borrowed word
	hiragana         // a run is a particle, an ending or a short word
	syllabic         // Han and Hangul: each character stands as a word
)

func scriptOf(r rune) script {
	switch {
	case r <= unicode.MaxASCII:
		if isASCIILetter(byte(r)) || '0' <= r && r <= '9' {
			return spaced
		}
		return separator
	case r == 'ー' || unicode.Is(unicode.Katakana, r):
		return katakana
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.In(r, unicode.Han, unicode.Hangul):
		return syllabic
	case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '\ufe0f': // which follows an emoji
		return spaced
	default:
		return separator
	}
}

// runLength returns the length of the word that s starts with, in script class.
func runLength(s string, class script) int {
	for i, r := range s {
		if i > 0 && (class == syllabic || class == separator || scriptOf(r) != class) {
			return i
		}
	}
	return len(s)
}

func startsSpaced(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return scriptOf(r) == spaced
}

func isASCIILetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// hash is FNV-1a with a final mix, so that the high bits of short words differ.
// Unlike hash/maphash it repeats from run to run, and terms are stored.
func hash(s string) uint32 {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * 16777619
	}
	return (h ^ h>>15) * 2246822519
}
