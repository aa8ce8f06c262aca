package estimate

import "math"

// An UnlistedModel gives the time left of an approved plan with no list: a share
// of the time so far, which falls as the files that it names are edited.
type UnlistedModel struct {
	HeadStart float64 // typical steps that are added to the time so far
	Share     float64 // of that time, what a plan that names no file has left
	Untouched float64 // the power to which the files not yet edited lengthen it
	AllEdited float64 // the factor on it once every named file has been edited
	Checked   float64 // and, to the same degree, once a check has passed on them
}

func (m *UnlistedModel) secondsLeft(step float64, at Progress) float64 {
	named := max(0, float64(at.FilesNamed))
	edited := clamp(float64(at.FilesEdited), 0, named)
	allEdited := m.AllEdited
	if at.Checked {
		allEdited *= m.Checked
	}
	files := math.Pow(1+named-edited, m.Untouched) * math.Pow(allEdited, edited/max(1, named))
	return (m.HeadStart*step + secondsOf(at.Elapsed)) * m.Share * files
}

// An UnlistedRangeModel gives the range around the best guess for a plan with no list.
type UnlistedRangeModel struct {
	Below float64 // the log of Left/Low
	Above float64 // the log of High/Left
}
