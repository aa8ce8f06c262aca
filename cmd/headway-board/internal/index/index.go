// Package index keeps the board up to date with the transcripts in Claude
// Code's config folder. Any number of indexers may run on one board at once.
package index

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/tasksmd"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/follow"
)

// An Indexer reads transcripts into a board. Its functions are called one at a
// time, from any goroutine, and may be nil.
type Indexer struct {
	Store      *store.Store
	ClaudeDir  string                // Claude Code's config folder
	DataDir    datadir.Dir           // the board's, with its settings and TASKS.md
	OnProgress func(done, total int) // of the transcripts that were behind at the start
	OnProblem  func(error)           // something was skipped, and the indexer carries on

	mu    sync.Mutex // for the functions
	hosts hostFiles
}

// liveWindow is how recently a transcript was written if its session may be running.
const liveWindow = time.Hour

// CatchUp reads all that is new in the transcripts, and returns.
func (ix *Indexer) CatchUp(ctx context.Context) error {
	settings, err := config.Load(ix.DataDir)
	if err != nil {
		return err
	}
	if err := ix.catchUp(ctx, settings, func(transcript) {}); err != nil {
		return err
	}
	return tasksmd.Write(ctx, ix.Store, ix.DataDir, settings)
}

// catchUp shows each transcript to found before it reads any.
func (ix *Indexer) catchUp(ctx context.Context, settings config.Config, found func(transcript)) error {
	var stamps map[string]string
	err := ix.Store.Read(ctx, func(tx *store.Tx) (err error) {
		stamps, err = tx.Stamps()
		return err
	})
	if err != nil {
		return err
	}
	var live, past []transcript
	for _, t := range ix.find() {
		switch found(t); {
		case stamps[SessionID(t.path)] == t.stamp:
		case time.Since(t.modified) < liveWindow:
			live = append(live, t)
		default:
			past = append(past, t)
		}
	}
	// What is running shows first. The rest goes oldest first, so that each plan
	// is estimated from the history that there was.
	if cut := len(live) - maxLive; cut > 0 {
		live, past = live[cut:], append(past, live[:cut]...)
	}
	done, total := 0, len(live)+len(past)
	for _, batch := range [][]transcript{live, past} {
		err := ix.readAll(ctx, batch, settings, func() {
			if done++; ix.OnProgress != nil {
				ix.OnProgress(done, total)
			}
		})
		if err != nil {
			return err
		}
		if _, err := ix.settle(ctx); err != nil {
			return err
		}
	}
	return nil
}

// maxLive is how many sessions go first. Copying a folder makes them all look live.
const maxLive = 30

func (ix *Indexer) projectsDir() string { return follow.Projects(ix.ClaudeDir) }

// find returns each session's transcript, the least recently written first.
func (ix *Indexer) find() []transcript {
	folders, err := subfolders(ix.projectsDir())
	ix.Report(err)
	bySession := map[string]transcript{}
	for _, folder := range folders {
		paths, err := follow.Find(folder)
		ix.Report(err)
		for _, path := range paths {
			if filepath.Dir(path) != folder {
				continue // something that a session keeps in its own folder
			}
			t, err := stat(path)
			// Entering a worktree moves a transcript, and may leave a copy behind.
			if ix.Report(err); err == nil && !bySession[SessionID(path)].modified.After(t.modified) {
				bySession[SessionID(path)] = t
			}
		}
	}
	return slices.SortedFunc(maps.Values(bySession), func(a, b transcript) int {
		return cmp.Or(a.modified.Compare(b.modified), cmp.Compare(a.path, b.path))
	})
}

// readAll reads transcripts on every core, and calls done after each.
func (ix *Indexer) readAll(ctx context.Context, transcripts []transcript, settings config.Config, done func()) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // one is usually waiting to write
	for _, t := range transcripts {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			err := ix.read(running, t, settings)
			if errors.As(err, new(unreadable)) {
				ix.Report(err)
			} else if err != nil {
				return err
			}
			ix.mu.Lock()
			defer ix.mu.Unlock()
			done()
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// Report passes a problem to OnProblem. A file that has gone is none: the host deletes them.
func (ix *Indexer) Report(err error) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, context.Canceled) && ix.OnProblem != nil {
		ix.mu.Lock()
		defer ix.mu.Unlock()
		ix.OnProblem(err)
	}
}

// HasTranscript reports whether a session's transcript is there to be indexed.
func (ix *Indexer) HasTranscript(session string) bool {
	return slices.ContainsFunc(ix.find(), func(t transcript) bool { return SessionID(t.path) == session })
}
