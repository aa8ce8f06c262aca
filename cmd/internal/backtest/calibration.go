package backtest

import (
	"time"

	"github.com/headway/headway/estimate"
)

// A Band holds the moments at which about the same time left was guessed.
type Band struct {
	Name    string     `json:"guess"`
	Moments int        `json:"moments"`
	Said    Spread     `json:"said"` // the medians of the guesses and of their ranges' ends
	Took    Spread     `json:"took"` // the 10th, 50th and 90th percentile of the truth
	Range   RangeScore `json:"range"`
}

// A Spread is three times left, in milliseconds.
type Spread struct {
	LowMs  int64 `json:"lowMs"`
	LeftMs int64 `json:"leftMs"`
	HighMs int64 `json:"highMs"`
}

var bands = [...]struct {
	name string
	upTo time.Duration
}{
	{"<1m", time.Minute},
	{"1–2m", 2 * time.Minute},
	{"2–5m", 5 * time.Minute},
	{"5–10m", 10 * time.Minute},
	{"10–30m", 30 * time.Minute},
	{">30m", estimate.Longest},
}

// calibrate sorts guesses that have a range into bands, and leaves out empty ones.
func calibrate(guesses []Guess) []Band {
	calibration := []Band{}
	from := time.Duration(0)
	for _, band := range bands {
		inside := where(guesses, func(g Guess) bool { return from < g.Left && g.Left <= band.upTo })
		if len(inside) > 0 {
			calibration = append(calibration, bandOf(band.name, inside))
		}
		from = band.upTo
	}
	return calibration
}

func bandOf(name string, guesses []Guess) Band {
	var low, left, high, truth []float64
	for _, g := range guesses {
		low, high = append(low, float64(g.Low)), append(high, float64(g.High))
		left, truth = append(left, float64(g.Left)), append(truth, float64(g.Truth))
	}
	ms := func(p float64, times []float64) int64 { return time.Duration(quantile(p, times)).Milliseconds() }
	return Band{
		Name: name, Moments: len(guesses), Range: *rangeScoreOf(guesses),
		Said: Spread{ms(0.5, low), ms(0.5, left), ms(0.5, high)},
		Took: Spread{ms(0.1, truth), ms(0.5, truth), ms(0.9, truth)},
	}
}

func where(guesses []Guess, keep func(Guess) bool) []Guess {
	var kept []Guess
	for _, g := range guesses {
		if keep(g) {
			kept = append(kept, g)
		}
	}
	return kept
}
