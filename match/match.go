// Package match tells whether two titles name the same step.
//
// A title is a rewording of another when it keeps 60% of its words, and the two
// share 60% of their words or 75% of their letter pairs. Overlap alone is not
// enough: "Write tests for the UI" is nearly all of "Write tests for the API".
// So titles that put different words in each other's place are siblings, and
// siblings never match. Doubt always falls that way, because a missed rewording
// shows as one step removed and one added, while a wrong match calls work
// finished that has not begun.
//
// Titles may be in any script. Word endings, filler words and synonyms are
// known for English only.
package match

// Pair returns, for each title of after, the index of the same step in before,
// or -1. No index is given twice. Identical titles pair first, repeats in order.
// A step that was split in two, or merged with another, pairs with nothing.
func Pair(before, after []string) []int {
	p := pairing{pairs: make([]int, len(after)), taken: make([]bool, len(before))}
	p.pairIdentical(before, after)
	if p.made < min(len(before), len(after)) {
		p.pairReworded(before, after)
	}
	return p.pairs
}

// Same reports whether a and b name the same step. It is stricter than [Pair]:
// each title must be a rewording of the other.
func Same(a, b string) bool {
	if a == b {
		return true
	}
	x, y := readTitle(a), readTitle(b)
	return compare(&x, &y) != different && compare(&y, &x) != different
}

type pairing struct {
	pairs []int  // by index in after
	taken []bool // by index in before
	made  int
}

// A link joins a title of before to one of after, by their indexes.
type link struct{ from, to int }

func (p *pairing) join(l link) {
	if p.free(l) {
		p.pairs[l.to], p.taken[l.from] = l.from, true
		p.made++
	}
}

func (p *pairing) free(l link) bool { return !p.taken[l.from] && p.pairs[l.to] < 0 }

func (p *pairing) pairIdentical(before, after []string) {
	// Most updates change no title, and need no index.
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	for i := range after {
		p.pairs[i] = -1
		if i < same {
			p.join(link{i, i})
		}
	}
	if same == len(before) || same == len(after) {
		return
	}

	// Each title heads a chain of its places in before, counted from 1.
	first, next := make(map[string]int, len(before)-same), make([]int, len(before))
	for i := len(before) - 1; i >= same; i-- {
		next[i], first[before[i]] = first[before[i]], i+1
	}
	for i := same; i < len(after); i++ {
		if place := first[after[i]]; place > 0 {
			p.join(link{place - 1, i})
			first[after[i]] = next[place-1]
		}
	}
}

func (p *pairing) pairReworded(before, after []string) {
	gone := make([]candidate, 0, len(before)-p.made)
	for i, text := range before {
		if !p.taken[i] {
			gone = append(gone, candidate{i, readTitle(text)})
		}
	}

	var loose []link
	for i, text := range after {
		if p.pairs[i] >= 0 {
			continue
		}
		fresh := readTitle(text)
		var room [shortlistSize]ranked
		for _, r := range shortlist(room[:0], gone, fresh.signature, i) {
			switch old := &gone[r.at]; compare(&old.title, &fresh) {
			case equivalent:
				p.join(link{old.index, i})
			case reworded:
				loose = append(loose, link{old.index, i})
			case different:
			}
		}
	}
	p.joinUnrivalled(loose)
}

// joinUnrivalled makes the links that are the only one left at both their ends.
func (p *pairing) joinUnrivalled(links []link) {
	from, to := make([]int, len(p.taken)), make([]int, len(p.pairs))
	for _, l := range links {
		if p.free(l) {
			from[l.from]++
			to[l.to]++
		}
	}
	for _, l := range links {
		if from[l.from] == 1 && to[l.to] == 1 {
			p.join(l)
		}
	}
}

// shortlistSize is how many old titles a new one is compared with word by word.
// It keeps two lists of 500 unrelated titles to milliseconds.
const shortlistSize = 5

// A candidate is a title of before that no identical title claimed.
type candidate struct {
	index int
	title title
}

// ranked is a place in a list of candidates, and how unlikely a match it is.
type ranked struct{ at, distance int }

// shortlist fills best with the candidates whose words differ least from a
// signature, nearest first. Ties go to those closest to position in the list.
func shortlist(best []ranked, candidates []candidate, fresh signature, position int) []ranked {
	for at := range candidates {
		c := &candidates[at]
		r := ranked{at, c.title.signature.distance(fresh)<<16 + max(c.index-position, position-c.index)}
		if len(best) < shortlistSize {
			best = append(best, r)
		} else if r.distance >= best[shortlistSize-1].distance {
			continue
		}
		i := len(best) - 1
		for ; i > 0 && best[i-1].distance > r.distance; i-- {
			best[i] = best[i-1]
		}
		best[i] = r
	}
	return best
}
