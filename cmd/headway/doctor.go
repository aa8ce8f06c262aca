package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
)

func doctorCommand() cli.Command {
	return cli.Command{
		Name:    "doctor",
		Summary: "Check the set-up, and say how to fix what is wrong",
		Help: `It checks Claude Code's version, the mod, the status line and hooks, whether the
model has list tools, the config file, the data folder and recent errors. It
changes no setting, and exits 1 if it finds a problem.`,
		Examples: []string{"headway doctor", "headway doctor --json"},
		Setup: func(flags *flag.FlagSet) cli.Run {
			asJSON := flags.Bool("json", false, "print a JSON array of the findings")
			return func(env cli.Env, _ []string) error {
				findings, err := examine()
				switch {
				case err != nil:
				case *asJSON:
					err = json.NewEncoder(env.Stdout).Encode(findings)
				default:
					_, err = io.WriteString(env.Stdout, findingsText(findings))
				}
				if slices.ContainsFunc(findings, func(f finding) bool { return f.Level == "problem" }) {
					return cmp.Or(err, cli.ErrReported)
				}
				return err
			}
		},
	}
}

// A finding is the result of one check.
type finding struct {
	Check string `json:"check"`
	Level string `json:"level"`
	Found string `json:"found"`
	Fix   string `json:"fix,omitempty"`
}

func fine(found string) finding { return finding{Level: "ok", Found: found} }

// note is a finding that may be as the person wants it.
func note(found, fix string) finding { return finding{Level: "note", Found: found, Fix: fix} }

func problem(found, fix string) finding { return finding{Level: "problem", Found: found, Fix: fix} }

func (f finding) of(check string) finding {
	f.Check = check
	return f
}

func examine() ([]finding, error) {
	data, err := datadir.Default()
	if err != nil {
		return nil, err
	}
	ownFiles := []finding{
		checkConfig(data).of("Config file"),
		checkData(data).of("Data folder"),
		checkErrors(data).of("Recent errors"),
	}
	e, err := newExamination()
	if err != nil {
		unreadable := problem(err.Error(), "correct that file, then run 'headway doctor' again")
		return append([]finding{unreadable.of("Settings")}, ownFiles...), nil
	}
	return append([]finding{
		e.checkHost().of("Claude Code"),
		e.checkSettings().of("Settings"),
		e.checkMod().of("Mod"),
		e.checkStatusLine().of("Status line"),
		e.checkHooks().of("Hooks"),
		e.checkListTools().of("List tools"),
	}, ownFiles...), nil
}

func findingsText(findings []finding) string {
	var text strings.Builder
	for _, f := range findings {
		detail := f.Found
		if f.Fix != "" {
			detail += "\nFix: " + f.Fix
		}
		heading := fmt.Sprintf("%-8s %-14s ", f.Level, f.Check)
		fmt.Fprintln(&text, heading+strings.ReplaceAll(detail, "\n", "\n"+strings.Repeat(" ", len(heading))))
	}
	return cli.SafeText(text.String())
}
