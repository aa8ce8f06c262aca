package match

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// An alignment says which words of an old title live on in a new one.
type alignment struct {
	old, fresh     []word
	dropped, added wordSet         // of old and of fresh: the words with no counterpart
	twinned        wordSet         // of old: the words with exactly one
	twin           [maxWords]uint8 // for each of those, its index in fresh
}

func align(old, fresh []word) alignment {
	a := alignment{old: old, fresh: fresh, dropped: firstWords(len(old)), added: firstWords(len(fresh))}
	a.twinWhere(sameWord)
	if a.dropped == 0 || a.added == 0 {
		return a
	}
	joinCompounds(old, fresh, &a.dropped, &a.added)
	joinCompounds(fresh, old, &a.added, &a.dropped)
	a.twinWhere(misspeltOrInflected)
	a.twinWhere(func(x, y *word) bool { return abbreviates(x, y) || abbreviates(y, x) })
	if i, j := openingWord(old), openingWord(fresh); a.dropped.has(i) && a.added.has(j) &&
		sense(stem(old[i].text))&sense(stem(fresh[j].text)) != 0 {
		a.pair(i, j)
	}
	return a
}

func (a *alignment) twinWhere(same func(x, y *word) bool) {
	for i := range a.dropped.all {
		for j := range a.added.all {
			if same(&a.old[i], &a.fresh[j]) {
				a.pair(i, j)
				break
			}
		}
	}
}

func (a *alignment) pair(i, j int) {
	a.dropped &^= 1 << i
	a.added &^= 1 << j
	a.twinned |= 1 << i
	a.twin[i] = uint8(j)
}

// openingWord returns the index of the first word after any numbering.
func openingWord(words []word) int {
	i := 0
	for i < len(words)-1 && words[i].kind == number {
		i++
	}
	return i
}

func sameWord(x, y *word) bool {
	if x.key != y.key {
		return false
	}
	return x.kind != file || strings.HasSuffix("/"+x.text, "/"+y.text) || strings.HasSuffix("/"+y.text, "/"+x.text)
}

// abbreviates reports whether x is the name of the file y, less its extension.
func abbreviates(x, y *word) bool {
	return x.kind == ordinary && y.kind == file && strings.TrimSuffix(y.text, path.Ext(y.text)) == x.text
}

// joinCompounds finds the words of whole that parts writes as two or three, such
// as "typecheck" and "type check", and takes them out of both unmatched sets.
func joinCompounds(whole, parts []word, wholeLeft, partsLeft *wordSet) {
	for i := range wholeLeft.all {
		for j := range partsLeft.all {
			if whole[i].kind != ordinary || !strings.HasPrefix(whole[i].text, parts[j].text) {
				continue
			}
			if n := spelledBy(&whole[i], parts[j:], *partsLeft>>j); n > 0 {
				*wholeLeft &^= 1 << i
				*partsLeft &^= firstWords(n) << j
				break
			}
		}
	}
}

// spelledBy returns how many of the first words of parts spell w, or 0.
func spelledBy(w *word, parts []word, unmatched wordSet) int {
	joined := ""
	for n := 0; n < min(3, len(parts)) && unmatched.has(n); n++ {
		joined += parts[n].text //nolint:modernize // each length is looked at, so a builder saves nothing
		if hash(stem(joined)) == w.key || hash(stem(joined+parts[n].particle)) == w.key {
			return n + 1
		}
	}
	return 0
}

// maxSpelledLength is the length in bytes of the longest word that can be misspelt.
const maxSpelledLength = 40

// misspeltOrInflected reports whether two words are one but for a slip, or for an
// ending in a language other than English. Many words are a letter apart
// ("reader" and "header", "contact" and "contract"), so few slips are forgiven.
func misspeltOrInflected(x, y *word) bool {
	short, long := x.text, y.text
	if len(short) > len(long) {
		short, long = long, short
	}
	if x.kind|y.kind != ordinary || short[0] != long[0] || len(long)-len(short) > 4 || len(long) > maxSpelledLength {
		return false
	}
	same := 0
	for same < len(short) && short[same] == long[same] {
		same++
	}
	if letters := utf8.RuneCountInString(long); letters < len(long) {
		shared := utf8.RuneCountInString(strings.ToValidUTF8(long[:same], ""))
		return shared >= 4 && letters-shared <= 2
	}
	if len(long) < 6 || len(long)-len(short) > 1 || same == len(long) || strings.ContainsAny(long, "-_") {
		return false
	}
	if swapped := len(short) == len(long) && same+2 <= len(long) &&
		short[same] == long[same+1] && short[same+1] == long[same]; swapped {
		return short[same+2:] == long[same+2:]
	}
	weakLetter := strings.IndexByte("aeiou", long[same]) >= 0 || long[same] == long[same-1]
	return same >= 3 && (len(long) >= 10 || len(long) >= 7 && weakLetter) && levenshtein.ComputeDistance(short, long) == 1
}
