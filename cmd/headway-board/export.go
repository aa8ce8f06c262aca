package main

import (
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize/english"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
)

func exportCommand() cli.Command {
	return cli.Command{
		Name:     "export",
		Summary:  "Print the whole board as JSON",
		Examples: []string{"headway-board export > board-backup.json"},
		Setup: cli.NoFlags(withBoard(func(b *board, _ []string) error {
			return b.store.Read(b.ctx, func(tx *store.Tx) error { return tx.Export(b.env.Stdout) })
		})),
	}
}

func importCommand() cli.Command {
	return cli.Command{
		Name:    "import",
		Args:    "FILE",
		Summary: "Add what export printed to the board",
		Help: "With - for FILE it reads standard input. It imports all or nothing, deletes\n" +
			"nothing, and doubles nothing. A task keeps its ID unless another has that.",
		Examples: []string{"headway-board import board-backup.json"},
		Setup: cli.NoFlags(withBoard(func(b *board, args []string) error {
			data, err := readExport(b.env.Stdin, args[0])
			if err != nil {
				return err
			}
			tasks, err := b.store.Import(b.ctx, data)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			b.summarize()
			_, err = fmt.Fprintf(b.env.Stdout, "Added %s (%d with a new ID), updated %d, and left %d unchanged\n",
				english.Plural(tasks.Added, "task", ""), tasks.Renumbered, tasks.Updated, tasks.Unchanged)
			return err
		})),
	}
}

const maxExport = 1 << 30

func readExport(source io.Reader, name string) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is larger than the limit of 1 GiB", name)
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > maxExport {
			return nil, tooLarge
		}
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, maxExport+1))
	if len(data) > maxExport {
		return nil, tooLarge
	}
	return data, err
}
