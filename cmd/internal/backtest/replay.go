package backtest

import (
	"errors"
	"time"

	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/plan"
)

// Which plans are scored, and how often each is looked at.
const (
	leastSteps  = 3
	leastTime   = time.Minute
	looksPerRun = 20
)

// A session is one transcript's plans, as they ran with no history.
type session struct {
	path, root      string
	began           time.Time
	broken          int
	lists, unlisted []Run
	lessons         []lesson
}

// A lesson is what a finished list adds to its project's history.
type lesson struct {
	at    time.Time
	steps []time.Duration
}

// replay reads a transcript once, into two trackers: the second never hears of a list.
func replay(path string) (session, error) {
	s := session{path: path}
	followed := follow.New(path, plan.DefaultOptions())
	listless := plan.New(plan.DefaultOptions())
	lists, unlisted := trails{}, trails{}

	observe := func(event plan.Event, ended []plan.Receipt) {
		if s.began.IsZero() {
			s.began = event.At
		}
		for _, receipt := range ended {
			if receipt.Finished() {
				s.lessons = append(s.lessons, lesson{receipt.At, receipt.StepTimes})
				s.lists = lists.end(s.lists, path, receipt)
			}
		}
		if !changesList(event.Change) {
			for _, receipt := range listless.Apply(event) {
				s.unlisted = unlisted.end(s.unlisted, path, receipt)
			}
		}
		if event.Change != nil {
			lists.extend(followed.Tracker.Status(event.At))
			unlisted.extend(listless.Status(event.At))
		}
	}
	if _, err := followed.CatchUp(follow.Observer{Applied: observe}); err != nil {
		return s, err
	}
	// The file may stop at a plan's last step.
	settled := plan.Event{Change: plan.Settled{}}
	observe(settled, followed.Tracker.Apply(settled))

	if skipped := followed.Tracker.Status(time.Time{}).Skipped; len(skipped) > 0 {
		return s, errors.New(skipped[0])
	}
	s.root, s.broken = follow.ProjectRoot(followed.Transcript.Cwd), followed.Transcript.Broken
	return s, nil
}

func changesList(change plan.Change) bool {
	switch change.(type) {
	case plan.ListWritten, plan.ListRead, plan.TaskAdded, plan.TaskChanged, plan.TaskRemoved:
		return true
	default:
		return false
	}
}

// trails holds, by each plan's Seq, the moments at which more changed than the time.
type trails map[int][]Look

func (t trails) extend(status plan.Status) {
	for _, p := range status.Plans {
		if p.State == plan.Done {
			continue
		}
		trail := t[p.Seq]
		// A list that comes back leaves its absence off the clock.
		for len(trail) > 0 && trail[len(trail)-1].Progress.Elapsed > p.Elapsed {
			trail = trail[:len(trail)-1]
		}
		now := Look{Pace: p.Pace, Progress: p.Progress}
		if len(trail) == 0 || trail[len(trail)-1].at(p.Elapsed) != now {
			trail = append(trail, now)
		}
		t[p.Seq] = trail
	}
}

// end appends a receipt's plan to runs, unless it is too small to score.
func (t trails) end(runs []Run, path string, receipt plan.Receipt) []Run {
	trail := t[receipt.PlanSeq]
	delete(t, receipt.PlanSeq)
	if len(trail) == 0 || receipt.Total < leastTime || receipt.Finished() && receipt.Steps < leastSteps {
		return runs
	}
	run := Run{Transcript: path, Looks: make([]Look, looksPerRun), ended: receipt.At}
	for i := range run.Looks {
		elapsed := receipt.Total / (2 * looksPerRun) * time.Duration(2*i+1)
		for len(trail) > 1 && trail[1].Progress.Elapsed <= elapsed {
			trail = trail[1:]
		}
		run.Looks[i] = trail[0].at(elapsed)
		run.Looks[i].Truth = receipt.Total - elapsed
	}
	return append(runs, run)
}

func (l Look) at(elapsed time.Duration) Look {
	l.Progress = l.Progress.After(elapsed - l.Progress.Elapsed)
	return l
}
