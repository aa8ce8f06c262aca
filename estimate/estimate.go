// Package estimate turns step times into time left.
package estimate

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
)

// An Estimate is the working time that a plan has left.
type Estimate struct {
	Left      time.Duration // the best guess
	Low, High time.Duration // the 10th and 90th percentile
	Firm      bool          // two steps are finished and the gate is open
	Basis     Basis
}

// Known reports whether there is an estimate at all.
func (e Estimate) Known() bool { return e.High > 0 }

// A Basis says what an estimate rests on.
type Basis struct {
	PlanSteps, SessionSteps, HistorySteps int
	Varied                                bool // the gate is shut
}

// Progress is how far a plan has come.
type Progress struct {
	Left, Total, Active     int
	OnStep, Elapsed         time.Duration
	LeadIn                  time.Duration // working time from the latest prompt of the person to the start of the plan
	Unlisted                bool
	FilesEdited, FilesNamed int
	SinceEdit               time.Duration
}

// A Pace sums up the step times seen so far.
type Pace struct {
	Step  time.Duration // the blended median; 0 with no basis
	basis Basis
}

// NewPace sums up this plan's steps, this session's earlier ones and the project's history.
func NewPace(plan, session, history []time.Duration) Pace {
	p := Pace{basis: Basis{PlanSteps: len(plan), SessionSteps: len(session), HistorySteps: len(history)}}
	own, past := seconds(slices.Concat(session, plan)), seconds(history)
	if len(own) > 1 {
		mean, deviation := stat.MeanStdDev(own[max(0, len(own)-8):], nil)
		p.basis.Varied = deviation > mean
	}
	if n, w := float64(len(own)), float64(min(len(past), 3)); n+w > 0 {
		p.Step = time.Duration((n*median(own) + w*median(past)) / (n + w) * 1e9)
	}
	return p
}

// TimeLeft estimates the working time left.
func (p Pace) TimeLeft(at Progress) Estimate {
	if at.Left <= 0 && !at.Unlisted {
		return Estimate{}
	}
	step := 60.0
	if p.Step > 0 {
		step = p.Step.Seconds()
	}
	left := math.Min(1e7, 1.3*step*float64(max(1, at.Left))+at.OnStep.Seconds()/2) * 1e9
	return Estimate{
		Left: time.Duration(left), Low: time.Duration(left / 3), High: time.Duration(left * 3), Basis: p.basis,
		Firm: !at.Unlisted && p.basis.PlanSteps >= 2 && !p.basis.Varied,
	}
}

func seconds(times []time.Duration) []float64 {
	s := make([]float64, len(times))
	for i, t := range times {
		s[i] = t.Seconds()
	}
	return s
}

func median(s []float64) float64 {
	if len(s) == 0 {
		return 0
	}
	slices.Sort(s)
	return (s[(len(s)-1)/2] + s[len(s)/2]) / 2
}
