package main

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/headway/headway/cmd/internal/cli"
)

// TestManual checks the pages on its commands against the program.
func TestManual(t *testing.T) {
	t.Chdir("../..")
	commands, err := os.ReadFile("docs/commands.md")
	succeeds(t, err)
	statusLine, err := os.ReadFile("docs/statusline.md")
	succeeds(t, err)
	manual := string(commands) + string(statusLine)
	_, settings, _ := strings.Cut(string(statusLine), "\n## Settings\n")

	for _, command := range program().Commands {
		if !strings.Contains(manual, "`"+command.Name+"`") {
			t.Errorf("%s is not listed", command.Name)
		}
		if _, section, ok := strings.Cut(manual, "\n## "+command.Name+"\n"); ok {
			section, _, _ = strings.Cut(section, "\n## ")
			flags := flag.NewFlagSet("", flag.ContinueOnError)
			command.Setup(flags)
			flags.VisitAll(func(f *flag.Flag) {
				if !strings.Contains(section+settings, "--"+f.Name) {
					t.Errorf("%s --%s is not described", command.Name, f.Name)
				}
			})
		}
	}

	examples := regexp.MustCompile(`(?m)^(\$ )?headway (.* testdata/\S+)$`).FindAllStringSubmatch(manual, -1)
	if len(examples) == 0 {
		t.Error("found no examples")
	}
	for _, example := range examples {
		var out strings.Builder
		args := strings.Fields(strings.Replace(example[2], "--speed 20", "--speed 20000", 1))
		if status := program().Main(cli.Env{Stdout: &out, Stderr: &out}, args); status != 0 {
			t.Errorf("%s exits %d: %s", example[0], status, &out)
		}
		if showsOutput := example[1] != ""; showsOutput && !strings.Contains(manual, example[0]+"\n"+out.String()+"```") {
			t.Errorf("%s prints:\n%s", example[0], &out)
		}
	}
}
