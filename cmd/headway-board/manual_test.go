package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
)

func manualPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("../../docs", name))
	must(t, err)
	return string(page)
}

// fenced returns the first block of a language in a page.
func fenced(t *testing.T, page, language string) string {
	t.Helper()
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page)
	if block == nil {
		t.Fatalf("there is no %s block", language)
	}
	return block[1]
}

func TestTheManualOfTasks(t *testing.T) {
	page := manualPage(t, "tasks.md")
	for _, command := range taskCommand().Commands {
		if !strings.Contains(page, "\n| `"+command.Name) {
			t.Errorf("%s is not listed", command.Name)
		}
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		command.Setup(flags)
		flags.VisitAll(func(f *flag.Flag) {
			if !strings.Contains(page, "--"+f.Name) {
				t.Errorf("%s --%s is not described", command.Name, f.Name)
			}
		})
	}

	user := console{t, "headway-board", t.TempDir()}
	project := filepath.Join(t.TempDir(), "app")
	must(t, os.MkdirAll(filepath.Join(project, ".git"), 0o700))
	t.Chdir(project)
	for _, exchange := range strings.Split(fenced(t, page, "console"), "$ headway-board ")[1:] {
		typed, want, _ := strings.Cut(exchange, "\n")
		args, err := shell.Fields(typed, nil)
		must(t, err)
		if got, _ := user.run(args...); got != want {
			t.Errorf("%s prints:\n%s", typed, got)
		}
	}
}

func TestTheManualOfTheBoard(t *testing.T) {
	page := manualPage(t, "board.md")
	user := console{t, "headway-board", t.TempDir()}
	var settings map[string]any
	must(t, json.Unmarshal([]byte(user.succeed("config")), &settings))
	for key := range settings {
		if !strings.Contains(page, "`"+key+"`") {
			t.Errorf("the setting %s is not listed", key)
		}
	}
	for _, command := range program().Commands {
		if !strings.Contains(page, "`"+command.Name+"`") {
			t.Errorf("%s is not listed", command.Name)
		}
	}

	file := filepath.Join(t.TempDir(), "own.json")
	must(t, os.WriteFile(file, []byte(fenced(t, page, "json")), 0o600))
	user.succeed("import", file)
	if blocked := user.succeed("task", "list", "--status", "blocked"); !strings.Contains(blocked, "Publish") {
		t.Errorf("after the example's import, these are blocked:\n%s", blocked)
	}
}
