// Package tasksmd writes TASKS.md, the board as a page to keep open in an editor.
package tasksmd

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/mdtext"
)

// FileName is the page's name in the data folder.
const FileName = "TASKS.md"

const (
	maxActive = 300 // tasks shown, so that writing the page costs the same on any board
	maxIndent = 8
	lockWait  = 30 * time.Second
)

// Write brings the page up to date. Call it after a change, unless an indexer
// is following the board in this process.
func Write(ctx context.Context, board *store.Store, dir datadir.Dir, settings config.Config) error {
	// Reading under the lock keeps an older page from replacing a newer one.
	unlock, err := dir.Lock(FileName+".lock", time.Now().Add(lockWait))
	if err != nil {
		return fmt.Errorf("writing %s: %w", FileName, err)
	}
	defer unlock()
	var page bytes.Buffer
	err = board.Read(ctx, func(tx *store.Tx) error {
		if err := writeActive(&page, tx); err != nil {
			return err
		}
		if err := writeCompleted(&page, tx, settings.RecentCompletedLimit); err != nil {
			return err
		}
		return writeSessions(&page, tx, settings.RecentSessionsLimit)
	})
	if old, _ := dir.Read(FileName); err != nil || bytes.Equal(old, page.Bytes()) {
		return err
	}
	// What a killed Cache leaves behind, the next one replaces: no old page outlasts a forget.
	return dir.Cache(FileName, page.Bytes())
}

func writeActive(page *bytes.Buffer, tx *store.Tx) error {
	tree, more, err := tx.ActiveTree(maxActive)
	page.WriteString("<!-- Written by headway-board, which replaces any edit. -->\n\n# Active Tasks\n\n")
	if len(tree) == 0 {
		page.WriteString("None.\n")
	}
	for _, branch := range tree {
		page.WriteString(strings.Repeat("    ", min(branch.Depth, maxIndent)))
		writeTask(page, branch.Task, branch.Depth == 0)
	}
	if more > 0 || len(tree) == maxActive {
		page.WriteString("\nThese are the latest changed. `headway-board task list` has them all.\n")
	}
	return err
}

func writeTask(page *bytes.Buffer, task store.Task, withProject bool) {
	fmt.Fprintf(page, "- #%d %s (%s)", task.ID, mdtext.Escape(task.Title), task.Status)
	if len(task.Tags) > 0 {
		fmt.Fprintf(page, " [%s]", mdtext.Escape(strings.Join(task.Tags, ", ")))
	}
	if task.Owner != "" {
		fmt.Fprintf(page, " · @%s", mdtext.Escape(task.Owner))
	}
	if task.Origin == store.ByInference {
		page.WriteString(" · inferred")
	}
	if withProject && task.Project != "" {
		fmt.Fprintf(page, " · %s", mdtext.Escape(text.Project(task.Project)))
	}
	page.WriteByte('\n')
}

func writeCompleted(page *bytes.Buffer, tx *store.Tx, limit int) error {
	if limit == 0 {
		return nil
	}
	done, err := tx.List(store.Filter{Statuses: []store.Status{store.Done}, TopLevel: true, Recent: true, Limit: limit})
	if len(done.Tasks) > 0 {
		page.WriteString("\n# Recently Completed\n\n")
	}
	for _, task := range done.Tasks {
		writeTask(page, task, true)
	}
	return err
}

func writeSessions(page *bytes.Buffer, tx *store.Tx, limit int) error {
	if limit == 0 {
		return nil
	}
	sessions, err := tx.Sessions(store.SessionFilter{Limit: limit})
	if len(sessions) > 0 {
		page.WriteString("\n# Recent Sessions\n\n| Session | Project | Last active | Title |\n| --- | --- | --- | --- |\n")
	}
	for _, s := range sessions {
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n",
			mdtext.Escape(text.Session(s.ID)), mdtext.Escape(text.Project(s.Project)), text.Time(s.ActiveAt), mdtext.Escape(s.Title))
	}
	return err
}
