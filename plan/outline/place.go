package outline

import (
	"math"
	"slices"
)

// Place takes a list to be a walk through the plan's steps: each title most
// likely stays on the step of the title before it or moves to the next, less
// likely skips ahead, and least likely goes back. These are the odds of each.
const (
	oddsStay  = 0.5
	oddsNext  = 1.0
	oddsAhead = 0.2
	oddsBack  = 0.04
)

const (
	// sharpness is the log of how much likelier a step is to be a title's own when
	// it has all the title's words than when it has none.
	sharpness = 9

	// minCertainty is how likely a stage must be for a title to be placed there.
	minCertainty = 0.7

	// One of the stage's steps must also have this much of the title's words: a
	// little if the list as a whole follows the plan, and much if it does not.
	weakAffinity   = 0.25
	strongAffinity = 0.5
)

// Place returns the index in Stages of each title of a to-do list, or -1 where it
// is unsure. It weighs the words that a title shares with each step's title and
// text, and prefers readings that keep the plan's order.
func (o Outline) Place(titles []string) []int {
	placed := slices.Repeat([]int{-1}, len(titles))
	affinity := o.affinities(titles)
	if len(titles) == 0 || len(affinity[0]) == 0 {
		return placed
	}

	likeliest, needed := slices.Clone(placed), strongAffinity
	if followsPlan(affinity) {
		needed = weakAffinity
	}
	for t, chances := range chancesOf(affinity) {
		first := 0
		for i, stage := range o.Stages {
			end := first + len(stage.Steps)
			if sum(chances[first:end]) >= minCertainty {
				likeliest[t] = i
				if slices.Max(affinity[t][first:end]) >= needed {
					placed[t] = i
				}
			}
			first = end
		}
	}
	fillGaps(placed, likeliest)
	return placed
}

// followsPlan reports whether a third of the titles clearly come from the plan.
func followsPlan(affinity [][]float64) bool {
	clearly := 0
	for _, row := range affinity {
		if slices.Max(row) >= strongAffinity {
			clearly++
		}
	}
	return 3*clearly >= len(affinity)
}

// fillGaps places a title in words of its own where the titles on both sides of it are.
func fillGaps(placed, likeliest []int) {
	last := -1
	for t, stage := range placed {
		if stage < 0 {
			continue
		}
		for between := last + 1; last >= 0 && placed[last] == stage && between < t; between++ {
			if likeliest[between] == stage {
				placed[between] = stage
			}
		}
		last = t
	}
}

// chancesOf returns the probability that each title belongs to each step, given
// all the titles: the forward-backward algorithm.
func chancesOf(affinity [][]float64) [][]float64 {
	titles, steps := len(affinity), len(affinity[0])
	fit, chances := newGrid(titles, steps), newGrid(titles, steps)
	for t, row := range affinity {
		for s, a := range row {
			if fit[t][s] = 1; a > 0 {
				fit[t][s] = math.Exp(sharpness * a)
			}
		}
	}

	message := slices.Repeat([]float64{oddsAhead}, steps)
	message[0] = oddsNext
	for t := range titles {
		multiply(message, fit[t])
		copy(chances[t], message)
		advance(message)
	}
	// Going back through the list is the same walk over the steps reversed.
	message = slices.Repeat([]float64{1}, steps)
	for t := titles - 1; t >= 0; t-- {
		multiply(chances[t], message)
		multiply(message, fit[t])
		slices.Reverse(message)
		advance(message)
		slices.Reverse(message)
	}
	return chances
}

// advance turns the odds of one title's step into those of the next title's.
func advance(odds []float64) {
	earlier, previous, later := 0.0, 0.0, sum(odds)
	for s, here := range odds {
		later = max(later-here, 0)
		odds[s] = oddsAhead*earlier + oddsNext*previous + oddsStay*here + oddsBack*later
		earlier, previous = earlier+previous, here
	}
}

// multiply scales odds by factors, and then to a sum of one.
func multiply(odds, factors []float64) {
	for i := range odds {
		odds[i] *= factors[i]
	}
	scale := 1 / sum(odds)
	for i := range odds {
		odds[i] *= scale
	}
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func newGrid(rows, columns int) [][]float64 {
	grid, cells := make([][]float64, rows), make([]float64, rows*columns)
	for i := range grid {
		grid[i] = cells[i*columns:][:columns]
	}
	return grid
}
