// Package backtest replays transcripts through the tracker, and scores what an
// estimator would have said against how long the plans really took.
package backtest

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/estimate"
	"github.com/headway/headway/history"
)

// A Look is one moment of a plan: what was known then, and what was not.
type Look struct {
	Pace     estimate.Pace
	Progress estimate.Progress
	Truth    time.Duration // the working time that was really left
}

// A Run is a plan that ran to its end.
type Run struct {
	Transcript string
	Looks      []Look // evenly spaced over its working time

	ended time.Time
}

// A Corpus is what some transcripts hold to score an estimator on.
type Corpus struct {
	Transcripts, Projects int
	BrokenLines           int
	LeftOut               []Omission

	Lists    []Run // finished lists
	Unlisted []Run // approved plans, as they would have gone if no list were ever kept
}

// An Omission is a transcript that could not be read, or is past a limit.
type Omission struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

// Omitted returns an error that names each transcript that was left out, if any was.
func (c Corpus) Omitted() error {
	var errs []error
	for _, o := range c.LeftOut {
		errs = append(errs, fmt.Errorf("left out %s: %s", o.File, o.Cause))
	}
	return errors.Join(errs...)
}

// Load replays the transcripts in and below the folders, on all cores. Each
// session has the history that its project's earlier ones would have left. Any
// goroutine may call progress.
func Load(folders []string, progress func(done, total int)) (Corpus, error) {
	paths, err := transcriptsIn(folders)
	if err != nil {
		return Corpus{}, err
	}
	sessions := make([]session, len(paths))
	failures := make([]error, len(paths))
	var done atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			sessions[i], failures[i] = replay(path)
			progress(int(done.Add(1)), len(paths))
			return nil
		})
	}
	_ = group.Wait() // each failure is kept apart
	var usable []session
	leftOut := []Omission{}
	for i, err := range failures {
		if err == nil {
			usable = append(usable, sessions[i])
		} else {
			leftOut = append(leftOut, Omission{paths[i], err.Error()})
		}
	}
	corpus := gather(usable)
	corpus.LeftOut = leftOut
	return corpus, nil
}

func transcriptsIn(folders []string) ([]string, error) {
	var paths []string
	for _, folder := range folders {
		folder, err := filepath.Abs(folder)
		if err != nil {
			return nil, err
		}
		found, err := follow.Find(folder)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// A project is what the sessions gathered so far have left behind.
type project struct {
	history history.History
	pending []lesson // not yet learnt, as no session has begun since
	seen    map[ending]bool
}

// An ending identifies a plan, which a branched session's transcript repeats.
type ending struct {
	unixMilli int64
	unlisted  bool
}

// gather puts sessions in time order, and gives each its project's history.
func gather(sessions []session) Corpus {
	slices.SortStableFunc(sessions, func(a, b session) int { return a.began.Compare(b.began) })
	corpus := Corpus{Transcripts: len(sessions)}
	projects := map[string]*project{}
	for _, s := range sessions {
		corpus.BrokenLines += s.broken
		if s.began.IsZero() {
			continue
		}
		root := cmp.Or(s.root, filepath.Dir(s.path))
		if projects[root] == nil {
			projects[root] = &project{seen: map[ending]bool{}}
		}
		lists, unlisted := projects[root].add(s)
		corpus.Lists, corpus.Unlisted = append(corpus.Lists, lists...), append(corpus.Unlisted, unlisted...)
	}
	corpus.Projects = len(projects)
	return corpus
}

// add returns those of a session's runs that are new to the project.
func (p *project) add(s session) (lists, unlisted []Run) {
	past := p.historyAt(s.began)
	lists = slices.DeleteFunc(s.lists, func(r Run) bool { return p.seen[ending{r.ended.UnixMilli(), false}] })
	unlisted = slices.DeleteFunc(s.unlisted, func(r Run) bool { return p.seen[ending{r.ended.UnixMilli(), true}] })
	for _, run := range lists {
		for i := range run.Looks {
			run.Looks[i].Pace = run.Looks[i].Pace.WithHistory(past)
		}
	}
	for _, run := range unlisted {
		p.seen[ending{run.ended.UnixMilli(), true}] = true
	}
	for _, l := range s.lessons {
		if end := (ending{l.at.UnixMilli(), false}); !p.seen[end] {
			p.seen[end], p.pending = true, append(p.pending, l)
		}
	}
	return lists, unlisted
}

// historyAt leaves out the plans that other sessions were yet to finish.
func (p *project) historyAt(now time.Time) []time.Duration {
	const key = "" // this history holds one project
	slices.SortStableFunc(p.pending, func(a, b lesson) int { return a.at.Compare(b.at) })
	for len(p.pending) > 0 && !p.pending[0].at.After(now) {
		p.history.Add(key, p.pending[0].steps)
		p.pending = p.pending[1:]
	}
	return p.history.Steps(key)
}
