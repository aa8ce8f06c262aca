package match

import (
	"math/bits"

	"github.com/adrg/strutil/metrics"
)

const (
	minKept          = 0.6 // of the old title's words
	minWordOverlap   = 0.6
	minLetterOverlap = 0.75

	// minAnchorWords is how many words two titles must share before a change to
	// the title proper and a change to an aside are taken as unrelated.
	minAnchorWords = 4
)

// A verdict says how a new title stands to an old one.
type verdict uint8

const (
	different  verdict = iota
	reworded           // words were added or dropped
	equivalent         // the same words, in some form and order
)

func compare(old, fresh *title) verdict {
	if len(old.words) == 0 || len(fresh.words) == 0 {
		return different
	}
	a := align(old.words, fresh.words)
	kept := len(old.words) - a.dropped.len()
	switch {
	case float64(kept) < minKept*float64(len(old.words)), a.siblings(kept):
		return different
	case a.dropped|a.added == 0:
		return equivalent
	}

	// An added aside, such as "(PR #12)", takes nothing from the overlap.
	added := (a.added &^ asides(fresh.words)).len()
	wordOverlap := float64(2*kept) / float64(len(old.words)+kept+added)
	if wordOverlap >= minWordOverlap || shareLetters(old.text, fresh.text) {
		return reworded
	}
	return different
}

func shareLetters(a, b string) bool {
	// Counting letter pairs is slow, and the lengths alone often settle it.
	if float64(2*min(len(a), len(b))) < minLetterOverlap*float64(len(a)+len(b)) {
		return false
	}
	return (&metrics.SorensenDice{NgramSize: 2}).Compare(a, b) >= minLetterOverlap
}

// siblings reports whether the titles are different steps cut to one pattern.
func (a *alignment) siblings(kept int) bool {
	return a.substitutes(kept) || a.changesJob() || a.widens() || a.changesRoles()
}

// substitutes reports whether words took the place of others.
func (a *alignment) substitutes(kept int) bool {
	if a.dropped == 0 || a.added == 0 {
		return false
	}
	droppedAside, addedAside := a.dropped&asides(a.old), a.added&asides(a.fresh)
	apart := droppedAside == a.dropped && addedAside == 0 || addedAside == a.added && droppedAside == 0
	if !apart || kept < minAnchorWords {
		return true
	}
	return kinds(a.old, a.dropped)&kinds(a.fresh, a.added) != 0
}

// changesJob reports whether one title is about testing, undoing or repeating the
// other, or goes further down a path.
func (a *alignment) changesJob() bool {
	marks := func(words []word, set wordSet) bool {
		for i := range set.all {
			if w := &words[i]; reversesOrRepeats(w.text) || !w.aside && (w.slashed || changesWork(stem(w.text))) {
				return true
			}
		}
		return false
	}
	return marks(a.fresh, a.added) || marks(a.old, a.dropped)
}

// widens reports whether the new title names one more file or number than the
// old one did, or ends in a number as the second of a series does.
func (a *alignment) widens() bool {
	added := a.added &^ asides(a.fresh)
	if last := len(a.fresh) - 1; added.has(last) && a.fresh[last].kind == number {
		return true
	}
	return kinds(a.fresh, added)&kinds(a.old, firstWords(len(a.old))) != 0
}

// changesRoles reports whether the same words now say something else: "JSON to
// YAML" and "YAML to JSON", "to S3" and "from S3", "sign in" and "sign up".
func (a *alignment) changesRoles() bool {
	to, from := hash("to"), hash("from")
	var moved wordSet
	for i := range a.twinned.all {
		x, y := &a.old[i], &a.fresh[a.twin[i]]
		if x.particle != "" && y.particle != "" && x.particle != y.particle && !areBoth(x.particle, y.particle, "in", "on") {
			return true
		}
		if x.role == y.role {
			continue
		}
		if areBoth(x.role, y.role, to, from) {
			return true
		}
		for j := range moved.all {
			if a.old[j].role == y.role && a.fresh[a.twin[j]].role == x.role {
				return true
			}
		}
		moved |= 1 << i
	}
	return false
}

// areBoth reports whether x and y are p and q, in either order.
func areBoth[T comparable](x, y, p, q T) bool { return x == p && y == q || x == q && y == p }

// A wordSet holds indexes of a title's words.
type wordSet uint64

func firstWords(n int) wordSet   { return 1<<n - 1 }
func (s wordSet) len() int       { return bits.OnesCount64(uint64(s)) }
func (s wordSet) has(i int) bool { return s>>i&1 != 0 }

func (s wordSet) all(yield func(int) bool) {
	for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
		s &= s - 1
	}
}

func asides(words []word) (set wordSet) {
	for i := range words {
		if words[i].aside {
			set |= 1 << i
		}
	}
	return set
}

// kinds returns whether some of the words in set are numbers, and some files.
func kinds(words []word, set wordSet) (found kind) {
	for i := range set.all {
		found |= words[i].kind
	}
	return found
}
