package estimate

import "math"

// A Model holds the coefficients that turn a pace into time left. All are positive.
// Most callers need only [Pace.TimeLeft]; a Model is for fitting and testing others.
//
// It first settles on one typical step time, and measures all else in that unit,
// so a project that is ten times slower gets ten times the estimate.
type Model struct {
	Step          StepModel
	List          ListModel
	ListRange     ListRangeModel
	Unlisted      UnlistedModel
	UnlistedRange UnlistedRangeModel
}

// Fitted returns the model that was fitted to public transcripts.
func Fitted() Model { return fitted }

// A StepModel gives the typical step time: a weighted mean, on a log scale, of
// what is expected beforehand, with weight 1, and what the session has shown.
type StepModel struct {
	Usual         float64 // seconds, in a project with no history
	LeadIn        float64 // the power to which a long lead-in lengthens steps
	PlanWeight    float64 // of this plan's steps, once there are many
	SessionWeight float64 // of the other plans' steps, once there are many
}

const (
	halfWeightSteps = 3   // so many steps earn half of their sample's weight
	stepReach       = 0.7 // one step is believed up to log 2 from the expected, n steps n² times as far
	unevenVariance  = 0.5 // from here on steps are as uneven as in real plans

	// A lead-in is believed between these multiples of the expected step.
	shortestLeadIn, longestLeadIn = 0.25, 12
)

// TimeLeft estimates the time left. As time passes with no other progress, the
// estimate turns once at most: a list's falls until the step is due, then grows.
func (m *Model) TimeLeft(p Pace, at Progress) Estimate {
	var left, below, above float64
	switch {
	case at.Unlisted:
		left = m.Unlisted.secondsLeft(m.Step.seconds(p, 0, 0), at)
		below, above = m.UnlistedRange.Below, m.UnlistedRange.Above
	case at.Left > 0:
		uneven := min(1, p.variance()/unevenVariance)
		step := m.Step.seconds(p, secondsOf(at.LeadIn), uneven)
		left = m.List.secondsLeft(step, uneven, at)
		below, above = m.ListRange.widths(uneven, at)
	default:
		return Estimate{}
	}
	return Estimate{
		Left: durationOf(left), Low: durationOf(left * math.Exp(-below)), High: durationOf(left * math.Exp(above)),
		Firm: p.firm(at), Basis: p.basis(),
	}
}

// seconds returns the typical step time. The lead-in counts for the given share.
func (m *StepModel) seconds(p Pace, leadIn, share float64) float64 {
	expected := math.Log(m.Usual)
	if h := p.history; h.count > 0 {
		// The usual step holds only as far as the history leaves room for doubt.
		standardError := math.Sqrt(p.variance() / h.count)
		expected = clamp(expected, h.level-standardError, h.level+standardError)
	}
	expected += share * m.LeadIn * math.Log(clamp(leadIn/math.Exp(expected), shortestLeadIn, longestLeadIn))

	planWeight, planPull := p.plan.pull(expected, m.PlanWeight)
	sessionWeight, sessionPull := p.session.pull(expected, m.SessionWeight)
	return math.Exp(expected + (planPull+sessionPull)/(1+planWeight+sessionWeight))
}

// pull returns the weight that a sample has earned, and that times its distance
// from the expected level.
func (s sample) pull(expected, fullWeight float64) (weight, pull float64) {
	weight = fullWeight * s.count / (s.count + halfWeightSteps)
	reach := stepReach * s.count * s.count
	return weight, weight * clamp(s.level-expected, -reach, reach)
}
