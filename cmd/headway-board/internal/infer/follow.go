package infer

import (
	"context"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/datadir"
)

// Follow is [index.Indexer.Follow], and while the setting infer is on it also
// analyses each turn that ends. Turns that ended before it began, or while the
// setting was off, start no analysis.
func Follow(ctx context.Context, ix *index.Indexer) error {
	group, ctx := errgroup.WithContext(ctx)
	changes, err := ix.Store.Subscribe(ctx)
	if err != nil {
		return err
	}
	turns := turnEnds{since: time.Now(), seen: map[string]time.Time{}}
	group.Go(func() error { return ix.Follow(ctx) })
	group.Go(func() error {
		for range changes {
			ix.Report(turns.analyze(ctx, ix))
		}
		return nil
	})
	return group.Wait()
}

// isOn takes settings that are wrong for a no. The indexer reports them.
func isOn(dir datadir.Dir) bool {
	settings, err := config.Load(dir)
	return err == nil && settings.Infer
}

type turnEnds struct {
	since time.Time
	seen  map[string]time.Time // by session
}

// analyze analyses the sessions that have ended a turn since it last looked.
func (t *turnEnds) analyze(ctx context.Context, ix *index.Indexer) error {
	if !isOn(ix.DataDir) {
		return nil
	}
	if saved, err := os.Stat(ix.DataDir.Path(config.FileName)); err == nil && saved.ModTime().After(t.since) {
		t.since = saved.ModTime() // the setting may have been off until then
	}
	var sessions []store.Session
	err := ix.Store.Read(ctx, func(tx *store.Tx) (err error) {
		sessions, err = tx.Sessions(store.SessionFilter{Since: t.since})
		return err
	})
	for _, session := range sessions {
		if ended := session.TurnEndedAt; ended.After(t.since) && ended.After(t.seen[session.ID]) {
			t.seen[session.ID] = ended
			_, err := Analyze(ctx, ix, Request{Transcript: session.Path})
			ix.Report(err)
		}
	}
	return err
}
