// Package infer finds tasks in the sessions that keep no list, by asking the
// person's own Claude. It is the only part of Headway that calls a model.
//
// An answer and the offset that it read up to are stored together, so a failure
// loses nothing and no part of a transcript counts twice. Inference writes tasks
// and never plans, which are all that the estimator learns from.
package infer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/datadir"
)

// The ways in which asking can fail, for [errors.Is].
var (
	ErrTimeout = errors.New("claude gave no answer in time")
	ErrAnswer  = errors.New("claude gave no usable answer")
)

const (
	lockFile = "infer.lock" // held for an analysis, so that no two processes pay for the same one
	lockTry  = 200 * time.Millisecond

	firstBackOff = time.Minute // doubles with each further failure
	maxDoublings = 6
)

// A Request names a session, by its transcript or else by its id.
type Request struct {
	Transcript string `json:"transcript_path"`
	Session    string `json:"session_id"`
	// Force sets aside the size thresholds, the back-off and the session's own list.
	Force  bool `json:"force"`
	DryRun bool `json:"dry_run"` // send and change nothing
}

// An Outcome is what an analysis did.
type Outcome struct {
	Session string `json:"session"`
	Skipped string `json:"skipped,omitempty"` // why Claude was not asked
	Prompt  string `json:"prompt,omitempty"`  // what a dry run would have sent

	Added        []store.Task `json:"added"`
	Linked       []store.Task `json:"linked"` // that were there, and that the session worked on
	InputTokens  int          `json:"inputTokens"`
	OutputTokens int          `json:"outputTokens"`
}

// An analysis is one attempt on one session.
type analysis struct {
	Request

	ix       *index.Indexer
	settings config.Config
	source   source
	before   store.Analysis
	outcome  Outcome
}

// Analyze infers tasks from what is new in a session's transcript, and puts them
// on the indexer's board. It waits for any other analysis to end.
func Analyze(ctx context.Context, ix *index.Indexer, request Request) (Outcome, error) {
	a := analysis{Request: request, ix: ix, outcome: Outcome{Added: []store.Task{}, Linked: []store.Task{}}}
	var err error
	if a.settings, err = config.Load(ix.DataDir); err != nil {
		return Outcome{}, err
	}
	if a.source, err = locate(ctx, ix, request); err != nil {
		return Outcome{}, err
	}
	unlock, err := lock(ctx, ix.DataDir)
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	a.outcome.Session = a.source.session
	if err := a.run(ctx); err != nil {
		return Outcome{}, fmt.Errorf("analysing session %s: %w", a.source.session, err)
	}
	return a.outcome, nil
}

func lock(ctx context.Context, dir datadir.Dir) (unlock func(), err error) {
	for ctx.Err() == nil {
		if unlock, err = dir.Lock(lockFile, time.Now().Add(lockTry)); !errors.Is(err, datadir.ErrBusy) {
			return unlock, err
		}
	}
	return nil, ctx.Err()
}

func (a *analysis) run(ctx context.Context) error {
	var forgotten bool
	var known []store.Task
	err := a.ix.Store.Read(ctx, func(tx *store.Tx) (err error) {
		if forgotten, err = tx.Forgotten(a.source.session, a.source.project); err != nil {
			return err
		}
		if a.before, err = tx.Analysis(a.source.session); err != nil {
			return err
		}
		known, err = openTasks(tx, a.source.project, a.settings)
		return err
	})
	if a.outcome.Skipped = a.reasonNotToRead(forgotten); err != nil || a.outcome.Skipped != "" {
		return err
	}
	news, err := readNews(a.source.path, a.before.Offset, min(a.settings.MaxSummaryChars, a.settings.MaxPromptChars))
	if err != nil {
		return err
	}
	var passOver bool
	if a.outcome.Skipped, passOver = a.reasonNotToAsk(news); passOver && !a.DryRun {
		return a.save(ctx, store.Analysis{Offset: news.end}, nil)
	} else if a.outcome.Skipped != "" {
		return nil
	}
	prompt := promptFor(a.source.project, known, news.digest)
	if a.DryRun {
		a.outcome.Prompt = prompt
		return nil
	}
	return a.consult(ctx, prompt, known, news.end)
}

func (a *analysis) reasonNotToRead(forgotten bool) string {
	switch {
	case a.source.ownRun:
		return "it is one of inference's own runs"
	case forgotten:
		return "it has been forgotten"
	case a.settings.Excludes(a.source.project):
		return "its project is excluded"
	case !a.Force && time.Now().Before(a.before.RetryAt):
		return fmt.Sprintf("the last attempt failed, and the next can be made in %v", time.Until(a.before.RetryAt).Round(time.Second))
	default:
		return ""
	}
}

// reasonNotToAsk also reports whether the news is to be passed over for good.
// Otherwise it waits until there is more.
func (a *analysis) reasonNotToAsk(news news) (reason string, passOver bool) {
	switch size := news.end - a.before.Offset; {
	case size < 0:
		return "its transcript has become shorter", true
	case news.digest.empty():
		return "nothing is new", false
	case a.Force:
		return "", false
	case news.keepsList:
		return "it keeps a list of its own", true
	case size < int64(a.settings.MinDeltaChars):
		return fmt.Sprintf("%d bytes are new, and minDeltaChars is %d", size, a.settings.MinDeltaChars), false
	case news.digest.chars < a.settings.MinSummaryChars:
		return fmt.Sprintf("its digest has %d characters, and minSummaryChars is %d", news.digest.chars, a.settings.MinSummaryChars), false
	default:
		return "", false
	}
}

// consult asks Claude, and stores either the answer or the failure.
func (a *analysis) consult(ctx context.Context, prompt string, known []store.Task, end int64) error {
	reply, err := ask(ctx, a.ix.DataDir, a.settings, prompt)
	var found answer
	if err == nil {
		found, err = parseAnswer(reply.Output, known)
	}
	if err == nil {
		a.outcome.InputTokens, a.outcome.OutputTokens = reply.inputTokens(), reply.Usage.Output
		err = a.save(ctx, store.Analysis{Offset: end}, func(tx *store.Tx) error {
			return (&application{tx: tx, project: a.source.project, known: known, outcome: &a.outcome}).apply(found)
		})
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	wait := firstBackOff << min(a.before.Failures, maxDoublings)
	failed := store.Analysis{Offset: a.before.Offset, Failures: a.before.Failures + 1, RetryAt: time.Now().Add(wait)}
	return errors.Join(err, a.save(ctx, failed, nil))
}

// save stores how far the session has been read, in one change with any operations.
func (a *analysis) save(ctx context.Context, after store.Analysis, operations func(*store.Tx) error) error {
	after.Session = a.source.session
	return a.ix.Store.Write(ctx, store.Actor{Origin: store.ByInference, Session: after.Session}, func(tx *store.Tx) error {
		if forgotten, err := tx.Forgotten(after.Session, a.source.project); err != nil || forgotten {
			return err
		}
		if err := tx.SaveAnalysis(a.before.Offset, after); err != nil || operations == nil {
			return err
		}
		return operations(tx)
	})
}
