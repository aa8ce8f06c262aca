package cli_test

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/headway/headway/cmd/internal/cli"
)

func tool() cli.Command {
	add := cli.Command{
		Name: "add", Args: "TITLE [TAG...]", Summary: "Add a task",
		Examples: []string{"tool task add Dig"},
		Setup: func(flags *flag.FlagSet) cli.Run {
			owner := flags.String("owner", "me", "the `name` of who does it")
			urgent := flags.Bool("urgent", false, "do it first")
			flags.Duration("within", 0, "how soon")
			return func(env cli.Env, args []string) error {
				_, err := fmt.Fprintf(env.Stdout, "%q %s %t", args, *owner, *urgent)
				return err
			}
		},
	}
	failWith := func(err error) func(*flag.FlagSet) cli.Run {
		return cli.NoFlags(func(cli.Env, []string) error { return err })
	}
	return cli.Command{Name: "tool", Summary: "Keep tasks", Commands: []cli.Command{
		{Name: "task", Summary: "Change tasks", Commands: []cli.Command{add}},
		{Name: "fail", Summary: "Fail", Setup: failWith(errors.New("bad \x1b[2J\u202ename"))},
		{Name: "hush", Summary: "Fail quietly", Setup: failWith(cli.ErrReported)},
		{Name: "hook", Summary: "Never fail", Setup: failWith(nil), AlwaysSucceeds: true},
	}}
}

func run(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = tool().Main(cli.Env{Stdout: &out, Stderr: &errs}, args)
	return status, out.String(), errs.String()
}

func TestCommandLines(t *testing.T) {
	for _, test := range []struct {
		line           string
		status         int
		stdout, stderr string // what each holds, or "" for nothing at all
	}{
		{line: "task add Dig", stdout: `["Dig"] me false`},
		{line: "task add --urgent Dig --owner Jo a b", stdout: `["Dig" "a" "b"] Jo true`},
		{line: "task add -owner=--x - --urgent=false", stdout: `["-"] --x false`},
		{line: "task add --owner -- Dig", stdout: `["Dig"] -- false`},
		{line: "task add -- --urgent --", stdout: `["--urgent" "--"] me false`},
		{line: "--version", stdout: "tool "},
		{line: "help", stdout: "  completion "},
		{line: "task -h", stdout: "  add   Add a task\n"},
		{line: "help task add", stdout: "  --owner NAME        the name of who does it (default me)\n"},
		{line: "task add Dig --help", stdout: "Examples:\n  tool task add Dig\n"},

		{line: "", status: 2, stderr: "Commands:"},
		{line: "task", status: 2, stderr: "name a command\nRun 'tool task --help'"},
		{line: "tsak", status: 2, stderr: `unknown command "tsak"; did you mean "task"?`},
		{line: "comp", status: 2, stderr: `did you mean "completion"?`},
		{line: "task remove --owner Jo", status: 2, stderr: "unknown command \"remove\"\n"},
		{line: "help task ad", status: 2, stderr: `did you mean "add"?`},
		{line: "task add", status: 2, stderr: "missing TITLE"},
		{line: "fail now", status: 2, stderr: `unexpected argument "now"`},
		{line: "task add Dig --onwer Jo", status: 2, stderr: `did you mean "--owner"?`},
		{line: "task add Dig --owner", status: 2, stderr: "--owner needs a value"},
		{line: "task add Dig --within 5", status: 2, stderr: `invalid value "5" for --within: want a duration`},
		{line: "task add Dig --version", status: 2, stderr: "unknown flag --version"},

		{line: "fail", status: 1, stderr: `tool: bad \x1b[2J\u202ename` + "\n"},
		{line: "hush", status: 1},
		{line: "hook --from-a-later-version", stderr: "unknown flag"},
	} {
		t.Run(test.line, func(t *testing.T) {
			status, stdout, stderr := run(strings.Fields(test.line)...)
			holds := func(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }
			if status != test.status || !holds(stdout, test.stdout) || !holds(stderr, test.stderr) {
				t.Errorf("got status %d, stdout %q, stderr %q\nwant %+v", status, stdout, stderr, test)
			}
		})
	}
}

func FuzzCommandLine(f *testing.F) {
	f.Add("task add --owner=Jo -- Dig")
	f.Add("__complete help task -")
	f.Fuzz(func(t *testing.T, line string) {
		_, _, stderr := run(strings.Split(line, " ")...)
		if strings.ContainsAny(stderr, "\x1b\r\a") {
			t.Errorf("a control reached the terminal: %q", stderr)
		}
	})
}
