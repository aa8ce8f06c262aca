package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"github.com/headway/headway/cmd/internal/backtest"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/estimate"
)

func backtestCommand() cli.Command {
	return cli.Command{
		Name:    "backtest",
		Args:    "[FOLDER...]",
		Summary: "Score the estimate on your own transcripts",
		Help: `It replays the transcripts in and below each FOLDER, by default all of Claude
Code's, project by project in time order. Each finished plan is looked at 20
times, and what Headway would have said is set against the time really left.
So is the plain rule: the median step time for each step left.

A transcript that cannot be read or is past a limit is named and left out.
It writes no file, and nothing leaves the machine.`,
		Examples: []string{
			"headway backtest",
			"headway backtest --json ~/.claude/projects/*shop*",
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			asJSON := flags.Bool("json", false, "print one JSON object")
			return func(env cli.Env, folders []string) error {
				if len(folders) == 0 {
					folder, err := ownTranscripts()
					if err != nil {
						return err
					}
					folders = []string{folder}
				}
				progress := env.Progress("Replaying")
				corpus, err := backtest.Load(folders, progress.Set)
				progress.Clear()
				if err != nil {
					return err
				}
				if err := corpus.Omitted(); err != nil {
					if corpus.Transcripts == 0 {
						return err
					}
					env.Warnf("%v", err)
				}
				model := estimate.Fitted()
				report := corpus.Report(func(runs []backtest.Run) []backtest.Guess { return backtest.Guesses(&model, runs) })
				return report.Write(env.Stdout, *asJSON)
			}
		},
	}
}

// ownTranscripts returns the folder in which Claude Code keeps the person's transcripts.
func ownTranscripts() (string, error) {
	config, err := datadir.ConfigFolder()
	if err != nil {
		return "", err
	}
	folder := follow.Projects(config)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("no transcripts yet: %s does not exist; name a folder, or set CLAUDE_CONFIG_DIR", folder)
	}
	return folder, nil
}
