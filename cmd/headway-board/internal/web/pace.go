package web

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/view"
)

// fewPlans is how many finished plans say too little about accuracy. The
// forecasts of one plan rise and fall together, so it is plans that count.
const fewPlans = 5

// A pace is a project's figures, and the same in words: "" where there is nothing to go on.
type pace struct {
	store.Pace

	StepText   string `json:"stepText"`
	SpreadText string `json:"spreadText"`
	PlanText   string `json:"planText"`
	Verdict    string `json:"verdict"`
}

func listPaces(tx *store.Tx, r *http.Request) (any, error) {
	part, err := scopeOf(tx, r)
	if err != nil {
		return nil, err
	}
	paces, err := tx.Paces()
	paces = slices.DeleteFunc(paces, func(p store.Pace) bool { return part.project != "" && p.Project != part.project })
	return object{"projects": each(paces, describePace)}, err
}

func describePace(figures store.Pace) pace {
	p := pace{Pace: figures, Verdict: verdict(figures)}
	if p.Steps > 0 {
		p.StepText = view.Duration(p.Step.Duration())
		p.SpreadText = view.Duration(p.StepLow.Duration()) + " to " + view.Duration(p.StepHigh.Duration())
	}
	if p.Finished > 0 {
		p.PlanText = view.Duration(p.PlanTime.Duration())
	}
	return p
}

func verdict(p store.Pace) string {
	const near = 1.15
	switch {
	case p.Forecasts == 0:
		return ""
	case p.Finished < fewPlans:
		return "Too few plans to judge by"
	case p.Ratio > near:
		return fmt.Sprintf("Typically %.0f%% too long", (p.Ratio-1)*100)
	case p.Ratio < 1/near:
		return fmt.Sprintf("Typically %.0f%% too short", (1-p.Ratio)*100)
	default:
		return "Typically about right"
	}
}
