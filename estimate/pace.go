package estimate

import (
	"math"
	"slices"
	"time"
)

const (
	firmSteps     = 2   // finished steps before a single figure is shown
	gateSteps     = 8   // how many of the latest step times the gate looks at
	gateVariation = 1.0 // the coefficient of variation that shuts it
	historySteps  = 3   // the most steps that history counts as in the blended median

	// A step counts for this much of the one after it.
	sessionMemory = 0.8
	historyMemory = 0.95

	// Shorter steps are bookkeeping, and on a log scale would outweigh real work.
	shortestStep = 0.5 // seconds
)

// A Pace sums up the step times seen so far. The zero value has seen none.
type Pace struct {
	// Step is the session's median step time, blended with the project's. It is 0
	// when no step has been timed.
	Step time.Duration

	plan, session, history sample
	median                 float64 // seconds, of plan and session together
	varied                 bool
}

// NewPace sums up the step times of this plan, of the session's other plans and
// of the project's earlier sessions, each oldest first.
func NewPace(plan, session, history []time.Duration) Pace {
	own := allSeconds(slices.Concat(session, plan))
	p := Pace{
		session: sampleOf(own[:len(session)], sessionMemory),
		plan:    sampleOf(own[len(session):], sessionMemory),
		varied:  varies(own[max(0, len(own)-gateSteps):]),
		median:  median(own),
	}
	return p.WithHistory(history)
}

// WithHistory returns the pace with another history in place of its own.
func (p Pace) WithHistory(history []time.Duration) Pace {
	past := allSeconds(history)
	p.history, p.Step = sampleOf(past, historyMemory), 0
	own, borrowed := p.plan.count+p.session.count, min(p.history.count, historySteps)
	if own+borrowed > 0 {
		p.Step = durationOf(between(p.median, median(past), borrowed/(own+borrowed)))
	}
	return p
}

// TimeLeft estimates the time left, by the [Fitted] model.
func (p Pace) TimeLeft(at Progress) Estimate { return fitted.TimeLeft(p, at) }

// PlainTimeLeft is the obvious rule, kept to compare against: Step for each step
// left, less the time on this one. It answers only when an estimate would be firm.
func (p Pace) PlainTimeLeft(at Progress) (left time.Duration, ok bool) {
	if at.Left <= 0 || !p.firm(at) {
		return 0, false
	}
	step := p.Step.Seconds()
	return durationOf(step*float64(at.Left) - min(step, secondsOf(at.OnStep))), true
}

func (p Pace) firm(at Progress) bool {
	return !at.Unlisted && p.plan.count >= firmSteps && !p.varied
}

func (p Pace) basis() Basis {
	return Basis{int(p.plan.count), int(p.session.count), int(p.history.count), p.varied}
}

// variance is that of log step times within the three samples. It starts out as
// two steps' worth of 1, the usual value.
func (p Pace) variance() float64 {
	squares, freedom := 2.0, 2.0
	for _, s := range [...]sample{p.plan, p.session, p.history} {
		squares += s.squares
		freedom += max(0, s.count-1)
	}
	return squares / freedom
}

// A sample sums up some step times on a log scale.
type sample struct {
	count   float64
	level   float64 // log seconds of a typical step
	squares float64 // the sum of squared deviations of log seconds
}

// sampleOf takes the level from the mean of square roots. Long steps, which make
// up most of a plan's time, count for more there than in a median, but one
// cannot take over as it can in a mean.
func sampleOf(seconds []float64, memory float64) sample {
	n := len(seconds)
	if n == 0 {
		return sample{}
	}
	logs := make([]float64, n)
	roots, weights, weight := 0.0, 0.0, 1.0
	for i, s := range slices.Backward(seconds) {
		s = max(s, shortestStep)
		logs[i] = math.Log(s)
		roots, weights, weight = roots+weight*math.Sqrt(s), weights+weight, weight*memory
	}
	_, squares := spread(logs)
	return sample{count: float64(n), level: 2 * math.Log(roots/weights), squares: squares}
}

func varies(seconds []float64) bool {
	if len(seconds) < 2 {
		return false
	}
	mean, squares := spread(seconds)
	return math.Sqrt(squares/float64(len(seconds)-1)) > gateVariation*mean
}

// spread returns the mean and the sum of squared deviations from it. gonum/stat
// would link its matrices into the mod and into every start of the status line.
func spread(values []float64) (mean, squares float64) {
	for _, value := range values {
		mean += value
	}
	mean /= float64(len(values))
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return mean, squares
}

// median takes the mean of the middle two of an even number.
func median(values []float64) float64 {
	n := len(values)
	if n == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(n-1)/2] + sorted[n/2]) / 2
}

func allSeconds(times []time.Duration) []float64 {
	seconds := make([]float64, len(times))
	for i, t := range times {
		seconds[i] = secondsOf(t)
	}
	return seconds
}
