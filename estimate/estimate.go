// Package estimate turns step times into time left: a best guess, a range, and
// what they rest on.
//
// [NewPace] sums up the steps timed so far, whenever one finishes. [Pace.TimeLeft]
// applies a small fitted [Model] to that and to the plan's [Progress], and is
// cheap enough to call on every tick of a clock. All times are working time.
package estimate

import (
	"math"
	"time"
)

// Longest is the most time that an estimate ever says is left.
const Longest = 365 * 24 * time.Hour

// An Estimate is the time that a plan has left. Low <= Left <= High.
type Estimate struct {
	Left      time.Duration // the best guess: as likely too long as too short
	Low, High time.Duration // the 10th and 90th percentile

	// Firm is set once two steps are finished, while the gate is open. Until
	// then only the range is fit to show.
	Firm  bool
	Basis Basis
}

// Known reports whether there is an estimate. A finished plan has none.
func (e Estimate) Known() bool { return e.High > 0 }

// A Basis counts the timed steps behind an estimate. With none, it rests on how
// plans usually go.
type Basis struct {
	PlanSteps    int // of this plan
	SessionSteps int // of the session's other plans
	HistorySteps int // of the project's earlier sessions

	// Varied is set while the gate is shut: the session's last 8 step times
	// have a coefficient of variation above 1.
	Varied bool
}

// Progress is how far a plan has come.
type Progress struct {
	Left   int // unfinished steps
	Total  int // all steps
	Active int // steps in progress

	OnStep  time.Duration // since a step last finished, or the plan began
	Elapsed time.Duration // since the plan began
	LeadIn  time.Duration // from the person's latest prompt to the plan's beginning

	// Unlisted marks an approved plan with no list. Only its files show progress.
	Unlisted    bool
	FilesEdited int
	FilesNamed  int
	Checked     bool // tests, a build or a linter passed after FilesEdited last grew
}

// After returns the progress when more time has passed, and nothing has happened.
func (p Progress) After(d time.Duration) Progress {
	p.OnStep += d
	p.Elapsed += d
	return p
}

func secondsOf(d time.Duration) float64 { return max(0, d).Seconds() }

// durationOf never overflows, nor rounds down to the zero that means unknown.
func durationOf(seconds float64) time.Duration {
	return time.Duration(math.Round(clamp(seconds*float64(time.Second), 1, float64(Longest))))
}

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

// between goes from a to b as share goes from 0 to 1.
func between(a, b, share float64) float64 { return a + (b-a)*share }
