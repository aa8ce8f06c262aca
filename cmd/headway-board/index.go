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
			var held size
			err = b.store.Read(b.ctx, func(tx *store.Tx) (err error) {
				held, err = sizeOf(tx)
				return err
			})
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(b.env.Stdout, "Looked at %s. The board has %v.\n", english.Plural(read, "transcript", ""), held)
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

// A size is how much is on a board.
type size struct{ sessions, tasks int }

func sizeOf(tx *store.Tx) (size, error) {
	sessions, err := tx.Sessions(store.SessionFilter{})
	if err != nil {
		return size{}, err
	}
	page, err := tx.List(store.Filter{Limit: 1})
	return size{len(sessions), page.Total}, err
}

func (s size) String() string {
	return english.Plural(s.sessions, "session", "") + " and " + english.Plural(s.tasks, "task", "")
}
