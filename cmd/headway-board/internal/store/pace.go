package store

import (
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/headway/headway/history"
)

// History returns the latest step times, oldest first, of the plans that a
// project's sessions other than one had finished by a time.
func (tx *Tx) History(project, except string, by time.Time) ([]time.Duration, error) {
	// Grouping counts a plan once though a forked session holds a copy.
	plans, err := collect(tx, func(times *[]Millis) []any { return []any{asJSON(times)} },
		`SELECT step_times FROM plans WHERE project = ?1 AND finished_at BETWEEN 1 AND ?3 AND step_times != '[]'
		GROUP BY started_at HAVING NOT max(session = ?2) ORDER BY started_at DESC LIMIT ?4`,
		project, except, by, history.MaxSteps)
	var past history.History
	key := history.Key(project)
	for _, times := range slices.Backward(plans) {
		steps := make([]time.Duration, len(times))
		for i, step := range times {
			steps[i] = step.Duration()
		}
		past.Add(key, steps)
	}
	return past.Steps(key), err
}

// A Pace is how fast a project's plans go, and how good the estimates were.
type Pace struct {
	Project  string    `json:"project"`
	Sessions int       `json:"sessions"`
	ActiveAt time.Time `json:"activeAt"`
	Plans    int       `json:"plans"`
	Finished int       `json:"finished"` // plans; the rest is of those alone

	Steps    int    `json:"steps"`      // that were timed
	StepLow  Millis `json:"stepLowMs"`  // their 10th percentile,
	Step     Millis `json:"stepMs"`     // median
	StepHigh Millis `json:"stepHighMs"` // and 90th percentile
	PlanTime Millis `json:"planMs"`     // the median

	Forecasts int     `json:"forecasts"` // that can be judged
	Within2x  int     `json:"within2x"`  // of them, how many were within a factor of two of the truth
	InRange   int     `json:"inRange"`   // and how many had the truth in their range, which aims at 80%
	Ratio     float64 `json:"ratio"`     // the median of guess / truth; 0 with no forecast
}

// Paces returns the pace of every project that has a session, the latest active first.
func (tx *Tx) Paces() ([]Pace, error) {
	paces, err := collect(tx, func(p *Pace) []any { return []any{&p.Project, &p.Sessions, &p.ActiveAt, &p.Plans} },
		`SELECT project, count(*), max(active_at), (SELECT count(DISTINCT started_at) FROM plans WHERE project = s.project)
		FROM sessions s GROUP BY project ORDER BY 3 DESC`)
	if err != nil {
		return nil, err
	}
	for i := range paces {
		finished, err := collect(tx, (*Plan).columns,
			selectPlans+`WHERE project = ? AND finished_at > 0 GROUP BY started_at`, paces[i].Project)
		if err != nil {
			return nil, err
		}
		paces[i].measure(finished)
	}
	return paces, nil
}

func (p *Pace) measure(finished []Plan) {
	var steps, totals, ratios []float64
	for _, plan := range finished {
		totals = append(totals, float64(plan.Elapsed))
		for _, step := range plan.StepTimes {
			steps = append(steps, float64(step))
		}
		for _, forecast := range plan.Forecasts {
			truth := plan.Elapsed - forecast.Elapsed
			if truth <= 0 {
				continue
			}
			ratio := float64(forecast.Left) / float64(truth)
			ratios = append(ratios, ratio)
			if ratio >= 0.5 && ratio <= 2 {
				p.Within2x++
			}
			if truth >= forecast.Low && truth <= forecast.High {
				p.InRange++
			}
		}
	}
	p.Finished, p.Steps, p.Forecasts = len(finished), len(steps), len(ratios)
	p.StepLow, p.Step, p.StepHigh = Millis(quantile(0.1, steps)), Millis(quantile(0.5, steps)), Millis(quantile(0.9, steps))
	p.PlanTime, p.Ratio = Millis(quantile(0.5, totals)), quantile(0.5, ratios)
}

// quantile sorts values, and returns 0 if there are none.
func quantile(share float64, values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return stat.Quantile(share, stat.Empirical, values, nil)
}
