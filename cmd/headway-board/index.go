package main

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
)

func indexCommand() cli.Command {
	return cli.Command{
		Name:    "index",
		Summary: "Read what is new in Claude Code's transcripts, and exit",
		Help: "watch and serve do this by themselves. It exits with status 1 if a\n" +
			"transcript could not be read, after reading the others.",
		Setup: cli.NoFlags(withBoard(func(b *board, _ []string) error {
			read, skipped, err := b.catchUp()
			if err != nil {
				return err
			}
			var page store.Page
			var sessions []store.Session
			err = b.store.Read(b.ctx, func(tx *store.Tx) (err error) {
				if sessions, err = tx.Sessions(store.SessionFilter{}); err == nil {
					page, err = tx.List(store.Filter{Limit: 1})
				}
				return err
			})
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(b.env.Stdout, "Looked at %s. The board has %s and %s.\n", english.Plural(read, "transcript", ""),
				english.Plural(len(sessions), "session", ""), english.Plural(page.Total, "task", ""))
			if err == nil && skipped > 0 {
				return cli.ErrReported
			}
			return err
		})),
	}
}

// catchUp indexes once, with a progress bar, and counts the transcripts.
func (b *board) catchUp() (read, skipped int, err error) {
	bar := b.env.Progress("Indexing")
	defer bar.Clear()
	indexer := b.indexer()
	indexer.OnProgress = func(done, total int) {
		read = done
		bar.Set(done, total)
	}
	indexer.OnProblem = func(err error) {
		skipped++
		bar.Clear()
		b.env.Warnf("%v", err)
	}
	err = indexer.CatchUp(b.ctx)
	return read, skipped, err
}
