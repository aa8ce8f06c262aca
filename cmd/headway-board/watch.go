package main

import (
	"cmp"
	"flag"
	"io"
	"os"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/watch"
	"github.com/headway/headway/cmd/internal/cli"
)

func watchCommand() cli.Command {
	return cli.Command{
		Name:    "watch",
		Summary: "Show every session and task live, in the terminal",
		Help: "Sessions that need you come first. Press ? for the keys.\n" +
			"Into a pipe it prints one plain table of the sessions, and exits.",
		Examples: []string{"headway-board watch", "headway-board watch --project .", "headway-board watch | grep 'needs you'"},
		Setup: func(flags *flag.FlagSet) cli.Run {
			project := flags.String("project", "", "only this `PROJECT`, a folder or its name")
			boardName := flags.String("board", "", "only the tasks on the board with this `NAME`")
			return withBoard(func(b *board, _ []string) error {
				if cli.TerminalWidth(b.env.Stdout) == 0 {
					return b.printSessions(*project)
				}
				here, _ := projectAt(".") // without one, new tasks have no project
				return watch.Run(b.ctx, b.indexer(), watch.Options{
					Project: func(tx *store.Tx) (string, error) { return findProject(tx, *project) },
					Board:   *boardName, Here: here, Name: cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME")),
				}, b.env.Stdin, b.env.Stdout)
			})
		},
	}
}

func (b *board) printSessions(project string) error {
	if _, _, err := b.catchUp(); err != nil {
		return err
	}
	var table string
	err := b.store.Read(b.ctx, func(tx *store.Tx) error {
		root, err := findProject(tx, project)
		if err == nil {
			table, err = watch.Table(tx, root, time.Now())
		}
		return err
	})
	if err == nil {
		_, err = io.WriteString(b.env.Stdout, table)
	}
	return err
}
