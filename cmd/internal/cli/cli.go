// Package cli runs a table of commands on the standard flag package. It gives
// both binaries the same help, completion, version and exit statuses.
//
// Only the command that runs declares its flags, so a long table costs nothing
// at start.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Command is a program, one of its commands, or a group of commands.
type Command struct {
	Name string
	// Args shows the arguments, and sets how many are accepted: each word is
	// one, a word in brackets is optional, and one that ends in "..." repeats.
	// For example "ID [TEXT...]".
	Args     string
	Summary  string   // one line, with no full stop
	Help     string   // further paragraphs, wrapped at 80 columns
	Examples []string // whole command lines

	// Setup declares the command's flags and returns what it does. It does
	// nothing else, as help and completion call it too. A word in back quotes
	// in a flag's usage names its value.
	Setup func(flags *flag.FlagSet) Run
	// Commands are those of a group. A group that has Setup too runs that when
	// no command is named.
	Commands []Command

	// AlwaysSucceeds makes even misuse exit 0. Claude Code takes a hook's
	// status 2 as an order to block what it was doing.
	AlwaysSucceeds bool
}

// Run carries out a command, given its arguments without the flags.
type Run func(env Env, args []string) error

// NoFlags is the Setup of a command that has none.
func NoFlags(run Run) func(*flag.FlagSet) Run {
	return func(*flag.FlagSet) Run { return run }
}

// Main runs the command of the program c that args name, and returns the exit
// status: 0, 1 for a failure, or 2 for misuse.
func (c Command) Main(env Env, args []string) int {
	if len(args) > 0 && args[0] == completeWord {
		c.withBuiltins().complete(env, args[1:])
		return 0
	}
	command, path, args := c.withBuiltins().find(args)
	env.program = c.Name
	err := command.run(env, path, args)
	if err == nil {
		return 0
	}
	status := 1
	if !errors.Is(err, ErrReported) {
		env.Warnf("%v", err)
	}
	if errors.As(err, new(misuse)) {
		fmt.Fprintf(env.Stderr, "Run '%s --help' for usage.\n", path)
		status = 2
	}
	if command.AlwaysSucceeds {
		return 0
	}
	return status
}

// ErrReported fails a command that has already said why.
var ErrReported = errors.New("failed")

// Misusef returns an error that blames the command line, for exit status 2.
func Misusef(format string, args ...any) error {
	return misuse{fmt.Errorf(format, args...)}
}

type misuse struct{ error }

// find follows the leading words of args down the table. It returns the command
// they name, its full name, and the words that remain.
func (c Command) find(args []string) (command Command, path string, rest []string) {
	path = c.Name
	for len(args) > 0 {
		i := slices.IndexFunc(c.Commands, func(sub Command) bool { return sub.Name == args[0] })
		if i < 0 {
			break
		}
		c, path, args = c.Commands[i], path+" "+args[0], args[1:]
	}
	return c, path, args
}

func (c Command) run(env Env, path string, args []string) error {
	flags, run := c.setUp()
	isProgram := path == env.program
	version := false
	if isProgram {
		flags.BoolVar(&version, "version", false, "print the version")
	}
	if len(c.Commands) > 0 && c.Args == "" && len(args) > 0 && !isFlag(args[0]) {
		return c.unknownCommand(args[0])
	}
	args, err := parseFlags(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return c.writeHelp(env.Stdout, path)
	case err != nil:
		return err
	case version:
		_, err := fmt.Fprintln(env.Stdout, path, Version())
		return err
	case run == nil:
		_ = c.writeHelp(env.Stderr, path) // the misuse is the error to report
		return Misusef("name a command")
	}
	if err := checkArgs(c.Args, args); err != nil {
		return err
	}
	return run(env, args)
}

func (c Command) setUp() (*flag.FlagSet, Run) {
	flags := flag.NewFlagSet(c.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if c.Setup == nil {
		return flags, nil
	}
	return flags, c.Setup(flags)
}

func (c Command) unknownCommand(name string) error {
	return Misusef("unknown command %q%s", name, DidYouMean(name, c.commandNames()))
}

func (c Command) commandNames() []string {
	names := make([]string, len(c.Commands))
	for i, sub := range c.Commands {
		names[i] = sub.Name
	}
	return names
}

// withBuiltins returns the program c with the commands that every program has.
func (c Command) withBuiltins() Command {
	help := Command{
		Name:    "help",
		Args:    "[COMMAND...]",
		Summary: "Show a command's flags and examples",
		Setup: NoFlags(func(env Env, args []string) error {
			command, path, rest := c.find(args)
			if len(rest) > 0 {
				return command.unknownCommand(rest[0])
			}
			return command.writeHelp(env.Stdout, path)
		}),
	}
	c.Commands = slices.Concat(c.Commands, []Command{completionCommand(c.Name), help})
	return c
}

// checkArgs checks the number of args against a command's Args.
func checkArgs(usage string, args []string) error {
	words := strings.Fields(usage)
	if len(args) < len(words) && !strings.HasPrefix(words[len(args)], "[") {
		return Misusef("missing %s", strings.TrimSuffix(words[len(args)], "..."))
	}
	if len(args) > len(words) && !strings.Contains(usage, "...") {
		return Misusef("unexpected argument %q", args[len(words)])
	}
	return nil
}
