package store

import (
	"slices"
	"time"

	"github.com/headway/headway/match"
	"github.com/headway/headway/plan"
)

// Work is taken to be carried on in another session only on strong evidence,
// because a wrong link calls work finished that is not. The shared steps must
// also be two thirds of what the earlier plan left, and half of the later one.
const (
	carryWindow     = 7 * 24 * time.Hour // from one plan's last change to the next one's start
	carryCandidates = 10                 // the nearest plans in time that are tried
	minCarried      = 2                  // steps that the two share
)

// linkPlan makes one set of tasks of p and a plan of another session that it
// carries on, or that carries it on: sessions are indexed in any order.
func (tx *Tx) linkPlan(p Plan) error {
	if p.TaskID == 0 {
		return nil
	}
	// A plan that began at the same instant is a copy, in a session that was forked.
	others, err := tx.plans(`project = ?1 AND session != ?2 AND source != ?7 AND (started_at = ?3
			OR finished_at = 0 AND updated_at BETWEEN ?3 - ?6 AND ?3
			OR ?5 = 0 AND started_at BETWEEN ?4 AND ?4 + ?6)
		ORDER BY abs(started_at - ?3) LIMIT ?8`,
		p.Project, p.Session, p.StartedAt, p.UpdatedAt, p.FinishedAt, carryWindow.Milliseconds(), plan.Board, carryCandidates)
	if err != nil {
		return err
	}
	for _, other := range others {
		earlier, later := other, p
		if other.StartedAt.After(p.StartedAt) {
			earlier, later = p, other
		}
		if pairs := carriedSteps(earlier, later); pairs != nil {
			forked := earlier.StartedAt.Equal(later.StartedAt)
			for _, pair := range append(pairs, taskPair{earlier.TaskID, later.TaskID}) {
				if err := tx.merge(pair, forked); err != nil {
					return err
				}
			}
			return nil
		}
	}
	return nil
}

// A taskPair is the tasks that two sessions made for the same work.
type taskPair struct{ first, second ID }

// carriedSteps returns the steps that later takes over from earlier, or nil if
// it does not carry that plan on.
func carriedSteps(earlier, later Plan) []taskPair {
	forked := earlier.StartedAt.Equal(later.StartedAt)
	if !forked && (earlier.Source == plan.PlanMode || later.Source == plan.PlanMode) {
		return nil // nothing says what such a plan left unfinished
	}
	var pairs []taskPair
	takenUp := 0
	// Plans made from one template share their closing steps, but open with work of their own.
	opening := slices.IndexFunc(later.Steps, func(s Step) bool { return !s.listedAsDone() })
	for i, j := range match.Pair(titlesOf(earlier.Steps), titlesOf(later.Steps)) {
		if j < 0 || !match.Same(earlier.Steps[j].Title, later.Steps[i].Title) {
			if i == opening && !forked {
				return nil
			}
			continue
		}
		first, second := earlier.Steps[j], later.Steps[i]
		if first.State != plan.Completed {
			takenUp++
		} else if !second.listedAsDone() && !forked {
			return nil // doing a finished step again is a routine run on other work
		}
		pairs = append(pairs, taskPair{first.TaskID, second.TaskID})
	}
	unfinished := len(slices.DeleteFunc(slices.Clone(earlier.Steps), func(s Step) bool { return s.State == plan.Completed }))
	if !forked && (takenUp == 0 || len(pairs) < minCarried || 3*takenUp < 2*unfinished || 2*len(pairs) < len(later.Steps)) {
		return nil
	}
	return pairs
}

func (s Step) listedAsDone() bool { return s.State == plan.Completed && !s.FinishedAt.After(s.AddedAt) }

func titlesOf(steps []Step) []string {
	titles := make([]string, len(steps))
	for i, step := range steps {
		titles[i] = step.Title
	}
	return titles
}

// merge folds the second task into the first, unless someone has worked on it.
func (tx *Tx) merge(pair taskPair, forked bool) error {
	if pair.second == 0 || pair.first == pair.second || pair.first == 0 && !forked {
		return nil
	}
	var second Task
	found, err := tx.row(`SELECT `+taskColumns+` FROM tasks t WHERE id = ? AND `+untouched, pair.second).found(second.columns()...)
	if err != nil || !found {
		return err
	}
	if pair.first == 0 { // a copy of the transcript must not bring back what was deleted
		return tx.replaceTask(pair.second, 0)
	}
	first, err := tx.Get(pair.first)
	if Refused(err) { // merged away a moment ago
		return nil
	} else if err != nil {
		return err
	}
	if first.edited&statusField == 0 && (!forked || second.UpdatedAt.After(first.UpdatedAt)) {
		first.state, first.CompletedAt, first.UpdatedAt = second.state, second.CompletedAt, latest(first.UpdatedAt, second.UpdatedAt)
		if err := tx.saveTask(first); err != nil {
			return err
		}
	}
	for _, move := range []string{
		`UPDATE steps SET task = ?1 WHERE task = ?2`,
		`UPDATE plans SET task = ?1 WHERE task = ?2`,
		`UPDATE OR IGNORE links SET task = ?1, role = iif(role = 'created', 'advanced', role) WHERE task = ?2`,
		`UPDATE activity SET task = ?1 WHERE task = ?2 AND action != 'added'
			AND (at, action) NOT IN (SELECT at, action FROM activity WHERE task = ?1)`,
	} {
		if err := tx.exec(move, pair.first, pair.second); err != nil {
			return err
		}
	}
	return tx.replaceTask(pair.second, pair.first)
}
