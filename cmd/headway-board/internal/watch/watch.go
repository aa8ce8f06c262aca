// Package watch is the board in a terminal: every session as it runs, and the
// tasks, with a key for each operation.
package watch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/infer"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

// Options say what to show.
type Options struct {
	// Project returns the root of the only project to show, or "" for all. It is
	// asked at each change, as the project may not have been indexed yet.
	Project func(*store.Tx) (string, error)
	Board   string // the only board to show, and the one that new tasks go on
	Here    string // the project of new tasks, when all are shown
	Name    string // the person's, offered when they claim a task
}

// maxSessions is how many sessions are shown. Those that run come first.
const maxSessions = 50

// redrawPause is the least time between two readings of the board.
const redrawPause = 100 * time.Millisecond

// Run shows the indexer's board, and runs the indexer, until the person quits.
func Run(ctx context.Context, indexer *index.Indexer, options Options, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	changes, err := indexer.Store.Subscribe(ctx)
	if err != nil {
		return err
	}
	program := tea.NewProgram(newModel(ctx, indexer.Store, options), tea.WithInput(in), tea.WithOutput(out))
	var shown time.Time
	indexer.OnProgress = func(done, total int) {
		if done == total || time.Since(shown) > redrawPause {
			shown = time.Now()
			program.Send(progress{done, total})
		}
	}
	indexer.OnProblem = func(err error) { program.Send(problem{err}) }
	followed := make(chan error, 1)
	go func() {
		followed <- infer.Follow(ctx, indexer)
		program.Quit()
	}()
	go func() {
		for range changes {
			program.Send(changed{})
			time.Sleep(redrawPause)
		}
	}()
	if _, err = program.Run(); errors.Is(err, tea.ErrInterrupted) {
		err = nil
	}
	stop()
	return cmp.Or(<-followed, err)
}

// The messages of a model, beside the terminal's.
type (
	changed  struct{}
	progress struct{ done, total int }
	problem  struct{ error }
	tick     struct{ seq int }
)
