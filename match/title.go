package match

import (
	"math/bits"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxWords is how many words of a title are told apart: a bit each in a wordSet.
// The rest of a longer title counts as one word, which must not change.
const maxWords = 64

// A title is a step's wording, read as the words that carry its meaning.
type title struct {
	text      string
	words     []word
	signature signature
}

// A signature sums a title up, to find its likely matches without comparing words.
type signature struct {
	words uint64 // a bit for each word's key
	exact uint32 // the sum of the keys of its numbers and files
}

// distance grows with the words that differ, and most with those that old loses.
func (old signature) distance(fresh signature) int {
	d := 2*bits.OnesCount64(old.words&^fresh.words) + bits.OnesCount64(fresh.words&^old.words)
	if old.exact != fresh.exact {
		d++
	}
	return d
}

type word struct {
	text     string // in lower case
	key      uint32 // the same for every form of the word
	role     uint32 // the preposition that governs it; for a number, the word it counts
	particle string // the "up" of "sign up", on the "sign"
	kind     kind
	aside    bool // in parentheses, or in a remark after a dash
	slashed  bool // the "admin" of "api/admin"
}

// A kind marks the words that must match exactly. Kinds combine as bits.
type kind uint8

const (
	ordinary kind = 0
	number   kind = 1 // holds a digit, or is the letter of "Part A"
	file     kind = 2
)

// minClauseWords is how many words must precede a dash for what follows to be a
// remark. After fewer, as in "#12 — fix the build", it is the title proper.
const minClauseWords = 3

func readTitle(text string) title {
	t := title{text: text, words: make([]word, 0, min(len(text)/5+1, maxWords))}
	var (
		depth    int // of parentheses
		remark   bool
		role     uint32
		previous string
	)
	for rest := text; rest != ""; {
		token, size := nextToken(rest)
		if len(t.words) == maxWords-1 {
			t.add(word{text: rest, key: hash(rest), kind: number})
			break
		}
		slashed := strings.HasSuffix(text[:len(text)-len(rest)], "/")
		rest = rest[size:]
		switch token {
		case "":
		case "(", "（":
			depth++
		case ")", "）":
			depth = max(depth-1, 0)
		case "—", "–":
			remark = remark || len(t.words) >= minClauseWords
		default:
			lower := strings.ToLower(token)
			if len(t.words) > 0 && isParticle(lower) {
				t.words[len(t.words)-1].particle = lower
			}
			if governs := preposition(lower); governs != "" {
				role = hash(governs)
			} else if lettered := token == "A" && previous != ""; lettered || !isFiller(lower) {
				w := readWord(lower)
				w.role, w.aside, w.slashed = role, depth > 0 || remark, slashed
				if w.kind == number {
					w.role = hash(previous)
				}
				t.add(w)
			}
			previous = lower
		}
	}
	return t
}

func (t *title) add(w word) {
	t.words = append(t.words, w)
	t.signature.words |= 1 << (w.key >> 26)
	if w.kind != ordinary {
		t.signature.exact += w.key
	}
}

func readWord(text string) word {
	switch dot := strings.LastIndexByte(text, '.'); {
	case dot > 0 && dot+1 < len(text) && isASCIILetter(text[dot+1]):
		return word{text: text, key: hash(path.Base(text)), kind: file}
	case len(text) == 1 || strings.ContainsFunc(text, unicode.IsDigit):
		return word{text: text, key: hash(text), kind: number}
	default:
		return word{text: text, key: hash(stem(squash(text)))}
	}
}

// squash makes "rate-limit", "rate_limit" and "ratelimit" one word.
func squash(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "-", ""), "_", "")
}

// nextToken returns the word or mark that s starts with, or "" for anything that
// only separates words, and how many bytes to pass over. Identifiers and paths
// are single words: "user-api" is no closer to "user-admin-api" than to "ui".
func nextToken(s string) (token string, size int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case strings.HasPrefix(s, "->"):
		return "→", len("->")
	case r == '-' && strings.HasPrefix(s, "- "):
		return "—", size
	case r == '(' || r == ')' || r > unicode.MaxASCII && strings.ContainsRune("（）—–→", r):
		return s[:size], size
	}
	class := scriptOf(r)
	if class != spaced {
		size = runLength(s, class)
		if class == separator {
			return "", size
		}
		return s[:size], size
	}

	size = runLength(s, spaced)
	beforeSlash, dotted := 0, false
	for size+1 < len(s) && strings.IndexByte("-_./'", s[size]) >= 0 && startsSpaced(s[size+1:]) {
		if s[size] == '/' && beforeSlash == 0 {
			beforeSlash = size
		}
		dotted = s[size] == '.' || dotted && s[size] != '/'
		size += 1 + runLength(s[size+1:], spaced)
	}
	if beforeSlash > 0 && !dotted && size < maxListLength {
		size = beforeSlash // "lint/test/build" is a list, not a path
	}
	if size == 1 { // C, C++ and C# are three things
		size = len(s) - len(strings.TrimLeft(s[size:], "+#"))
	}
	return strings.TrimSuffix(s[:size], "'s"), size
}

// maxListLength bounds the rereading of words that slashes join.
const maxListLength = 200
