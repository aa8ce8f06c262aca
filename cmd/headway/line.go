package main

import (
	"cmp"
	"flag"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/live"
)

const defaultColumns = 80

func lineCommand() cli.Command {
	return cli.Command{
		Name:    "line",
		Args:    "[FOLDER]",
		Summary: "Print the line of a folder's newest session, for tmux or a shell prompt",
		Help: "It prints one row, or nothing if that session has no plan. The folder is the\n" +
			"current one unless you name another.",
		Examples: []string{
			"headway line",
			"headway line --width 60 --style ascii ~/src/shop",
			"tmux set -g status-right '#(headway line --tmux #{q:pane_current_path})'",
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			loadConfig := config.Flags(flags)
			width := flags.Uint("width", 0, "fit the line to so many `columns`, not to the terminal or COLUMNS")
			forTmux := flags.Bool("tmux", false, "double each #, so that tmux takes no title for a format")
			return func(env cli.Env, args []string) error {
				data, err := datadir.Default()
				if err != nil {
					return err
				}
				settings, err := loadConfig(data)
				if err != nil {
					return err
				}
				options := liveOptions(data, settings)
				transcript, err := live.Newest(data.ConfigFolder(), cmp.Or(append(args, ".")...), options.Now)
				if transcript == "" {
					return err
				}
				layout := settings.View(cmp.Or(int(*width), cli.TerminalWidth(env.Stdout), columns()))
				rows, err := live.Line(options, transcript, live.Look{Options: layout, Colour: cli.Colorful(env.Stdout)})
				if err != nil {
					env.Warnf("%v", err)
				}
				if rows == "" || config.Hidden(data) {
					return nil
				}
				row, _, _ := strings.Cut(rows, "\n")
				if *forTmux {
					row = strings.ReplaceAll(row, "#", "##")
				}
				_, err = io.WriteString(env.Stdout, row+"\n")
				return err
			}
		},
	}
}

func columns() int {
	if n, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && n > 0 {
		return n
	}
	return defaultColumns
}
