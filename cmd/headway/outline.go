package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/plan/outline"
)

func outlineCommand() cli.Command {
	return cli.Command{
		Name:    "outline",
		Args:    "FILE",
		Summary: "Show the stages and steps that a plan's markdown is read as",
		Help:    "With - for FILE it reads standard input. A plan holds 1 MiB at most.",
		Examples: []string{
			"headway outline plan.md",
			"headway outline --json - < plan.md",
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			asJSON := flags.Bool("json", false, "print one JSON object")
			return func(env cli.Env, args []string) error {
				read, err := readOutline(env.Stdin, args[0])
				if err != nil {
					return err
				}
				if *asJSON {
					return json.NewEncoder(env.Stdout).Encode(outlineJSON(read))
				}
				_, err = io.WriteString(env.Stdout, cli.SafeText(outlineText(read)))
				return err
			}
		},
	}
}

func readOutline(source io.Reader, name string) (outline.Outline, error) {
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return outline.Outline{}, err
		}
		defer file.Close()
		source = file
	}
	markdown, err := io.ReadAll(io.LimitReader(source, outline.MaxBytes+1))
	if err != nil {
		return outline.Outline{}, err
	}
	return outline.Parse(string(markdown))
}

// outlineJSON gives every list as an array, even an empty one, and leaves out
// what an outline keeps only for the tracker.
func outlineJSON(o outline.Outline) any {
	type step struct {
		Title string   `json:"title"`
		Files []string `json:"files"`
	}
	type stage struct {
		Name  string `json:"name"`
		Steps []step `json:"steps"`
	}
	stages := make([]stage, len(o.Stages))
	for i, from := range o.Stages {
		stages[i] = stage{from.Name, make([]step, len(from.Steps))}
		for j, s := range from.Steps {
			stages[i].Steps[j] = step{s.Title, append([]string{}, s.Files...)}
		}
	}
	return struct {
		Stages []stage  `json:"stages"`
		Files  []string `json:"files"`
	}{stages, append([]string{}, o.Files...)}
}

func outlineText(o outline.Outline) string {
	var text strings.Builder
	number := 0
	for _, stage := range o.Stages {
		if stage.Name != "" {
			fmt.Fprintln(&text, stage.Name)
		}
		for _, step := range stage.Steps {
			number++
			fmt.Fprintf(&text, "%3d. %s\n", number, step.Title)
			if len(step.Files) > 0 {
				fmt.Fprintf(&text, "     %s\n", strings.Join(step.Files, ", "))
			}
		}
	}
	if number == 0 {
		return "No steps. They are read from numbered headings, or from lists.\n"
	}
	return text.String()
}
