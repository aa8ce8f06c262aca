package outline

import (
	"encoding/binary"
	"slices"

	"github.com/headway/headway/match"
)

// A plan's digests share termBudget terms of two bytes, within these bounds for each.
const (
	termBudget   = 800
	minStepTerms = 8
	maxStepTerms = 120

	// maxDigestBytes is how much of a step's text is read for them.
	maxDigestBytes = 4000
)

// How much a word counts for a step, by where the step has it.
const (
	inTitle = 1.0
	inStage = 0.8
	inText  = 0.6

	// sameLabel is added when "Step 3: ..." in a list meets the plan's third heading.
	sameLabel = 0.3

	// Where a word that a single step has weighs 1, these are the weights of a word
	// that the plan lacks, and of one of the stockWords.
	unknownWord = 0.5
	stockWord   = 0.25
)

// stockWords could open any step of any plan.
const stockWords = "add create implement update write make fix new"

// checkingWords are how lists speak of a plan's checks, whatever the plan called them.
const checkingWords = "run verify validate check test build lint typecheck format pass final"

// digest returns the first distinct terms of a step's text, as one of so many steps.
func digest(lines []string, steps int) []byte {
	limit := min(max(termBudget/steps, minStepTerms), maxStepTerms)
	terms := make([]uint16, 0, limit)
	unread := maxDigestBytes
	for _, line := range lines {
		line = line[:min(len(line), unread)]
		for term := range match.Terms(line) {
			if len(terms) < limit && !slices.Contains(terms, shorten(term)) {
				terms = append(terms, shorten(term))
			}
		}
		if unread -= len(line); unread == 0 || len(terms) == limit {
			break
		}
	}
	var packed []byte
	for _, term := range terms {
		packed = binary.BigEndian.AppendUint16(packed, term)
	}
	return packed
}

func shorten(term uint32) uint16 { return uint16(term >> 16) }

// affinities returns how much of each title each step has, from 0 to about 1.
// A word counts for less the more steps have it.
func (o Outline) affinities(titles []string) [][]float64 {
	index := termIndex{places: make(map[uint16]int, 4*len(titles))}
	index.stock = len(index.want(stockWords))
	wordsOf := make([][]int, len(titles))
	for t, title := range titles {
		wordsOf[t] = index.want(title[:min(len(title), maxHeadingBytes)])
	}

	var labels []string
	for _, stage := range o.Stages {
		name := stage.Name
		if topicOf(name) == checking {
			name = checkingWords
		}
		for _, step := range stage.Steps {
			index.noteText(step.Title, len(labels), inTitle)
			index.noteText(name, len(labels), inStage)
			for pair := step.Terms; len(pair) >= 2; pair = pair[2:] {
				index.note(binary.BigEndian.Uint16(pair), len(labels), inText)
			}
			labels = append(labels, step.Label)
		}
	}

	affinity := newGrid(len(titles), len(labels))
	for t, row := range affinity {
		index.score(row, wordsOf[t])
		if _, label, _ := splitLabel(titles[t]); label != "" {
			for s := range row {
				if labels[s] == label && row[s] > 0 {
					row[s] += sameLabel
				}
			}
		}
	}
	return affinity
}

// A termIndex says which steps have each word of a list.
type termIndex struct {
	places  map[uint16]int // in holders
	holders [][]holder
	stock   int // the first so many places are the stockWords
}

type holder struct {
	step   int
	weight float64
}

// want adds a title's words to the index, and returns their places in it.
func (x *termIndex) want(title string) []int {
	places := make([]int, 0, 8)
	for term := range match.Terms(title) {
		place, ok := x.places[shorten(term)]
		if !ok {
			place = len(x.holders)
			x.places[shorten(term)], x.holders = place, append(x.holders, nil)
		}
		if !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

func (x *termIndex) noteText(text string, step int, weight float64) {
	for term := range match.Terms(text) {
		x.note(shorten(term), step, weight)
	}
}

// note records that a step has a term. Steps come in order, and a step's first
// weight for a term stands.
func (x *termIndex) note(term uint16, step int, weight float64) {
	if place, ok := x.places[term]; ok {
		if held := x.holders[place]; len(held) == 0 || held[len(held)-1].step != step {
			x.holders[place] = append(held, holder{step, weight})
		}
	}
}

// score fills row with each step's share of the words at places.
func (x *termIndex) score(row []float64, places []int) {
	rarity := func(place int) float64 {
		if place < x.stock {
			return stockWord
		}
		if steps := len(x.holders[place]); steps > 0 {
			return 3 / float64(2+steps)
		}
		return unknownWord
	}
	total := 0.0
	for _, place := range places {
		total += rarity(place)
	}
	for _, place := range places {
		share := rarity(place) / total
		for _, h := range x.holders[place] {
			row[h.step] += share * h.weight
		}
	}
}
