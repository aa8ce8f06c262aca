package main

import (
	"io"

	"github.com/headway/headway/cmd/headway-board/internal/handoff"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
)

func contextCommand() cli.Command {
	return cli.Command{
		Name:    "context",
		Summary: "Print this project's open tasks, as a new session is told them",
		Help: "Claude Code runs it when a session starts, once 'headway-board install --context'\n" +
			"has set that up. It prints nothing if no task is open, and always exits with 0.",
		AlwaysSucceeds: true,
		Setup: cli.NoFlags(withBoard(func(b *board, _ []string) error {
			project, err := sessionProject()
			if err != nil {
				return err
			}
			var text string
			err = b.store.Read(b.ctx, func(tx *store.Tx) (err error) {
				text, err = handoff.Text(tx, project)
				return err
			})
			if err == nil {
				_, err = io.WriteString(b.env.Stdout, text)
			}
			return err
		})),
	}
}
