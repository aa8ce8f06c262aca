package main

import (
	"fmt"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
)

func hideCommand() cli.Command {
	return cli.Command{
		Name:    "hide",
		Summary: "Hide the line of 'statusline' and 'line'",
		Help: "It holds for every session until \"headway show\". Plans are still timed, recorded\n" +
			"and mirrored. To hide the mod's line, type /headway hide in Claude Code.",
		Examples: []string{"headway hide"},
		Setup:    cli.NoFlags(setHidden(true, "The line is hidden. 'headway show' brings it back.")),
	}
}

func showCommand() cli.Command {
	return cli.Command{
		Name:     "show",
		Summary:  "Show the line again after 'hide'",
		Examples: []string{"headway show"},
		Setup:    cli.NoFlags(setHidden(false, "The line shows whenever Claude has a plan.")),
	}
}

func setHidden(hidden bool, report string) cli.Run {
	return func(env cli.Env, _ []string) error {
		data, err := datadir.Default()
		if err != nil {
			return err
		}
		if err := config.SetHidden(data, hidden); err != nil {
			return err
		}
		_, err = fmt.Fprintln(env.Stdout, report)
		return err
	}
}
