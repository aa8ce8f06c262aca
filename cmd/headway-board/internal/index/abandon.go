package index

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

// abandonedAfter is how long a transcript goes unwritten before its plan is
// given up, when no host says that the session has ended.
const abandonedAfter = 4 * time.Hour

// settle stores what no transcript says: how the hosts stand, and which plans
// were left in the middle. It reports whether any host is running.
func (ix *Indexer) settle(ctx context.Context) (running bool, err error) {
	if running, err = ix.syncHosts(ctx); err != nil {
		return running, err
	}
	var sessions []store.Unattended
	err = ix.Store.Read(ctx, func(tx *store.Tx) (err error) {
		sessions, err = tx.Unattended()
		return err
	})
	sessions = slices.DeleteFunc(sessions, func(s store.Unattended) bool { return !s.Ended && !silent(s.Path) })
	if err != nil || len(sessions) == 0 {
		return running, err
	}
	return running, ix.Store.Write(ctx, store.Actor{Origin: store.ByTranscript}, func(tx *store.Tx) error {
		for _, session := range sessions {
			if err := tx.Abandon(session.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// silent goes by the files, as a session that was forked a moment ago has only old rows.
func silent(path string) bool {
	t, err := stat(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && time.Since(t.modified) > abandonedAfter
}
