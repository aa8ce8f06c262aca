package main

import (
	"flag"
	"io"
	"os"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/beside"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/live"
	"github.com/headway/headway/plan/claude"
)

// hostMargin is how many of COLUMNS Claude Code keeps free around its status line.
const hostMargin = 4

func statuslineCommand() cli.Command {
	return cli.Command{
		Name:    "statusline",
		Summary: "Print the line for Claude Code's status line",
		Help: "Claude Code runs this once \"headway install --statusline\" has set it up. It\n" +
			"reads the session's JSON on standard input and prints the line, fitted to\n" +
			"COLUMNS and in colour unless NO_COLOR is set. With no plan it prints nothing.",
		Examples: []string{
			"headway statusline --style wide < status.json",
			"headway statusline --beside ~/.claude/statusline.sh < status.json",
		},
		AlwaysSucceeds: true,
		Setup: func(flags *flag.FlagSet) cli.Run {
			loadConfig := config.Flags(flags)
			var other beside.Line
			flags.StringVar(&other.Command, "beside", "", "show another status line `command`'s output above the line")
			flags.DurationVar(&other.Every, "beside-every", 0, "run that command at this `interval` too, not only when the session changes")
			onlyOther := flags.Bool("beside-only", false, "run only that command, and save its output for later calls")
			return func(env cli.Env, _ []string) error {
				return quietly("statusline", loadConfig, func(q *quietRun) {
					payload, err := claude.ReadPayload(env.Stdin)
					if q.note(err) {
						return
					}
					other.Payload, other.Folder, other.Now = payload.JSON, live.Folder(q.data, payload), time.Now()
					if *onlyOther {
						q.watchdog.Stop()
						output, err := other.Refresh()
						q.note(err)
						q.print(env.Stdout, output)
						return
					}
					q.print(env.Stdout, besideText(q, other))
					q.print(env.Stdout, statusText(q, payload))
				})
			}
		},
	}
}

func besideText(q *quietRun, other beside.Line) string {
	if other.Command == "" {
		return ""
	}
	output, err := other.Output("statusline", "--beside-only", "--beside", other.Command)
	q.note(err)
	if output = strings.TrimRight(output, "\r\n"); output == "" {
		return ""
	}
	return output + "\n"
}

func statusText(q *quietRun, payload claude.Payload) string {
	look := live.Look{Options: q.config.View(max(1, columns()-hostMargin)), Colour: os.Getenv("NO_COLOR") == ""}
	rows, err := live.StatusLine(liveOptions(q.data, q.config), payload, look)
	if q.note(err); rows == "" || config.Hidden(q.data) {
		return ""
	}
	return rows
}

func (q *quietRun) print(w io.Writer, text string) {
	if text != "" {
		_, err := io.WriteString(w, text)
		q.note(err)
	}
}
