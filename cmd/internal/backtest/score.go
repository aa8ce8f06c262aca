package backtest

import (
	"math"
	"slices"
	"time"

	"github.com/headway/headway/estimate"
)

// slack is added to both sides of a comparison, so that the last seconds of a
// plan, where any guess is many times off, do not dominate.
const slack = 15 * time.Second

// Ratio returns how many times longer a is than b, with 15 seconds added to each.
func Ratio(a, b time.Duration) float64 { return float64(a+slack) / float64(b+slack) }

// A Guess is what an estimator said at a look. The plain rule gives no range,
// and at times no Left either.
type Guess struct {
	Look

	Left, Low, High time.Duration
}

// Guesses returns what a model says at every look of the runs.
func Guesses(model *estimate.Model, runs []Run) []Guess {
	guesses := make([]Guess, 0, len(runs)*looksPerRun)
	for _, run := range runs {
		for _, look := range run.Looks {
			e := model.TimeLeft(look.Pace, look.Progress)
			guesses = append(guesses, Guess{look, e.Left, e.Low, e.High})
		}
	}
	return guesses
}

// A Score sums up guesses. Shares run from 0 to 1, and a moment with no answer
// counts as a miss. What has no guess to rest on is left out of the JSON.
type Score struct {
	Moments  int     `json:"moments"`
	Answered float64 `json:"answered"`
	Within2x float64 `json:"within2x"`
	Beyond3x float64 `json:"beyond3x"`
	Bias     float64 `json:"bias,omitempty"` // the median of guess / truth

	Range *RangeScore `json:"range,omitempty"`
}

// A RangeScore says where the truth fell, as shares of the moments with a range.
type RangeScore struct {
	Sooner float64 `json:"sooner"`
	Held   float64 `json:"held"`
	Later  float64 `json:"later"`
	Width  float64 `json:"width"` // the median of high / low
}

// ScoreOf sums up guesses.
func ScoreOf(guesses []Guess) Score {
	if len(guesses) == 0 {
		return Score{}
	}
	var ratios []float64
	within2x, within3x := 0, 0
	for _, g := range guesses {
		if g.Left == 0 {
			continue
		}
		ratio := Ratio(g.Left, g.Truth)
		ratios = append(ratios, ratio)
		if off := max(ratio, 1/ratio); off <= 2 {
			within2x++
			within3x++
		} else if off <= 3 {
			within3x++
		}
	}
	n := len(guesses)
	return Score{
		Moments: n, Answered: share(len(ratios), n), Within2x: share(within2x, n), Beyond3x: share(n-within3x, n),
		Bias: quantile(0.5, ratios), Range: rangeScoreOf(guesses),
	}
}

func rangeScoreOf(guesses []Guess) *RangeScore {
	var widths []float64
	sooner, later := 0, 0
	for _, g := range guesses {
		if g.High == 0 {
			continue
		}
		widths = append(widths, Ratio(g.High, g.Low))
		if g.Truth < g.Low {
			sooner++
		} else if g.Truth > g.High {
			later++
		}
	}
	n := len(widths)
	if n == 0 {
		return nil
	}
	return &RangeScore{share(sooner, n), share(n-sooner-later, n), share(later, n), quantile(0.5, widths)}
}

func share(part, whole int) float64 { return float64(part) / float64(whole) }

// quantile sorts values. It is 0 when there are none.
func quantile(p float64, values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[max(0, int(math.Ceil(p*float64(len(values))))-1)]
}
