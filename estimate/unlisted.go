package estimate

import "math"

// An UnlistedModel gives the time left of an approved plan with no list.
type UnlistedModel struct {
	Base float64
}

func (m *UnlistedModel) secondsLeft(step float64, at Progress) float64 {
	return step * m.Base * math.Sqrt(1+secondsOf(at.Elapsed)/step/4)
}
