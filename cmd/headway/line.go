package main

import (
	"cmp"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/live"
	"github.com/headway/headway/cmd/internal/view"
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
				sight, err := newestSight(env, liveOptions(data, settings), cmp.Or(append(args, ".")...))
				if err != nil {
					return err
				}
				layout := settings.View(cmp.Or(int(*width), cli.TerminalWidth(env.Stdout), columns()))
				row, _, drawn := strings.Cut(drawSight(data, sight, layout, cli.Colorful(env.Stdout)), "\n")
				if *forTmux {
					row = strings.ReplaceAll(row, "#", "##")
				}
				if drawn {
					_, err = io.WriteString(env.Stdout, row+"\n")
				}
				return err
			}
		},
	}
}

func newestSight(env cli.Env, options live.Options, folder string) (live.Sight, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return live.Sight{}, err
	}
	if folder, err = filepath.EvalSymlinks(folder); err != nil {
		return live.Sight{}, err
	}
	transcript, err := live.Newest(options.Data.ConfigFolder(), folder, options.Now)
	if transcript == "" {
		return live.Sight{}, err
	}
	sight, err := live.Look(options, transcript)
	if err != nil {
		env.Warnf("%v", err)
	}
	return sight, nil
}

// drawSight returns the latest receipt and the lines, each with its line end.
func drawSight(data datadir.Dir, sight live.Sight, layout view.Options, colour bool) string {
	rows := view.Lines(sight.Status, layout)
	if n := len(sight.Ended); n > 0 {
		rows = append([]view.Row{view.ReceiptRow(sight.Ended[n-1], layout)}, rows...)
	}
	if len(rows) == 0 || config.Hidden(data) {
		return ""
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(row.Text(colour) + "\n")
	}
	return text.String()
}

func columns() int {
	if n, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && n > 0 {
		return n
	}
	return defaultColumns
}
