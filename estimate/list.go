package estimate

import "math"

// A ListModel gives the time left of a list. Its times are in typical steps.
type ListModel struct {
	Due     float64 // the time on a step after which its end recedes
	AtStart float64 // what the current step has left as it starts,
	AtDue   float64 // and when it is due
	Overrun float64 // what it gains for the time past that
	Drag    float64 // the power to which an overrun lengthens the later steps

	Early float64 // a later step's time, as the plan begins
	Late  float64 // and as it ends

	Parallel   float64 // what a second step in progress counts as
	NoneActive float64 // the factor on it all while no step is in progress
}

// clockwork is the model for steps that all take the same time: a plain countdown.
var clockwork = ListModel{
	Due: 1, AtStart: 1, AtDue: 0.15, Overrun: 0.5, Drag: 0.3,
	Early: 1, Late: 1, Parallel: 1, NoneActive: 1,
}

// leastShare of the time on a step is always left, so that a long step never
// seems about to end.
const leastShare = 1.0 / 3

// secondsLeft follows m as far as steps are uneven, and clockwork as far as they are not.
func (m *ListModel) secondsLeft(step, uneven float64, at Progress) float64 {
	blend := func(even, fitted float64) float64 { return between(even, fitted, uneven) }

	onStep, due := secondsOf(at.OnStep)/step, blend(clockwork.Due, m.Due)
	overrun := max(0, onStep-due)
	current := between(blend(clockwork.AtStart, m.AtStart), blend(clockwork.AtDue, m.AtDue), min(1, onStep/due))
	current += overrun * blend(clockwork.Overrun, m.Overrun)

	begun := min(max(at.Active, 1), at.Left)
	later := float64(at.Left-begun) + float64(begun-1)*blend(clockwork.Parallel, m.Parallel)
	unfinished := float64(at.Left) / float64(max(at.Total, at.Left))
	later *= between(blend(clockwork.Late, m.Late), blend(clockwork.Early, m.Early), unfinished)
	later *= math.Pow(1+overrun, blend(clockwork.Drag, m.Drag))

	steps := current + later
	if at.Active <= 0 {
		steps *= blend(clockwork.NoneActive, m.NoneActive)
	}
	return step * max(steps, leastShare*onStep)
}

// A ListRangeModel gives the range around a list's best guess. Each coefficient
// is a part of the log of Left/Low, or of High/Left.
type ListRangeModel struct {
	Below, Above       float64
	FewBelow, FewAbove float64 // divided by the steps left, whose errors partly cancel
}

// evenWidth is the share of its log width that a range keeps when steps are even.
const evenWidth = 0.4

func (m *ListRangeModel) widths(uneven float64, at Progress) (below, above float64) {
	share, left := between(evenWidth, 1, uneven), float64(at.Left)
	return share * (m.Below + m.FewBelow/left), share * (m.Above + m.FewAbove/left)
}
