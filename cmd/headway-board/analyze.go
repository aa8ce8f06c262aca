package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/headway/headway/cmd/headway-board/internal/infer"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
)

func analyzeCommand() cli.Command {
	return cli.Command{
		Name: "analyze", Args: "[SESSION]",
		Summary: "Have Claude infer tasks from a session that keeps no list",
		Help: `SESSION is a session's id, the start of one, or the path of its transcript. With
none it takes this project's latest session.

This costs tokens: it sends a digest of what is new in the transcript, with the
open tasks, to your own 'claude -p'. With the default settings that is one request
of up to about 7,000 tokens. To have watch and serve do it at the end of each
turn, turn the setting infer on.`,
		Examples: []string{"headway-board analyze --dry-run", "headway-board analyze 5621c405 --force"},
		Setup: func(flags *flag.FlagSet) cli.Run {
			var request infer.Request
			flags.BoolVar(&request.Force, "force", false, "even if little is new, the session keeps a list, or the last attempt failed")
			flags.BoolVar(&request.DryRun, "dry-run", false, "print what would be sent, and send nothing")
			asJSON := flags.Bool("json", false, "print the outcome as JSON")
			return withBoard(func(b *board, args []string) error {
				outcome, err := b.analyze(strings.Join(args, ""), request)
				if err != nil {
					return err
				}
				if *asJSON {
					return printJSON(b.env, outcome)
				}
				_, err = io.WriteString(b.env.Stdout, cli.SafeText(describe(outcome)))
				return err
			})
		},
	}
}

func (b *board) analyze(session string, request infer.Request) (outcome infer.Outcome, err error) {
	if _, _, err := b.catchUp(); err != nil {
		return outcome, err
	}
	switch {
	case strings.HasSuffix(session, ".jsonl") || strings.ContainsAny(session, `/\`):
		request.Transcript = session
	case session != "":
		request.Session = session
	default:
		if request.Session, err = b.latestSession(); err != nil {
			return outcome, err
		}
	}
	ctx, stop := signal.NotifyContext(b.ctx, os.Interrupt, syscall.SIGTERM) // to take claude along
	defer stop()
	if outcome, err = infer.Analyze(ctx, b.indexer(), request); err == nil {
		b.summarize()
	}
	return outcome, err
}

func (b *board) latestSession() (string, error) {
	project, err := projectAt(".")
	if err != nil {
		return "", err
	}
	var sessions []store.Session
	err = b.store.Read(b.ctx, func(tx *store.Tx) (err error) {
		sessions, err = tx.Sessions(store.SessionFilter{Project: project, Limit: 1})
		return err
	})
	if err != nil {
		return "", err
	}
	if len(sessions) == 0 {
		return "", fmt.Errorf("%s has no session: name one", project)
	}
	return sessions[0].ID, nil
}

func describe(outcome infer.Outcome) string {
	switch {
	case outcome.Skipped != "":
		return "Not analysed: " + outcome.Skipped + ".\n"
	case outcome.Prompt != "":
		return outcome.Prompt
	}
	var text strings.Builder
	for _, task := range outcome.Added {
		fmt.Fprintf(&text, "Added %v (%s)\n", task, task.Status)
	}
	for _, task := range outcome.Linked {
		fmt.Fprintf(&text, "Worked on %v (%s)\n", task, task.Status)
	}
	if text.Len() == 0 {
		text.WriteString("Found no task.\n")
	}
	fmt.Fprintf(&text, "Used %d input and %d output tokens.\n", outcome.InputTokens, outcome.OutputTokens)
	return text.String()
}
