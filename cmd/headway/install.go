package main

import (
	"errors"
	"flag"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/hostsetup"
)

// A setup is the place of the mod, the status line and the mirror in the person's Claude Code.
type setup struct{ *hostsetup.Setup }

func newSetup() (*setup, error) {
	s, err := hostsetup.New("headway")
	return &setup{s}, err
}

// parts are the things that install sets up and uninstall takes away.
type parts struct{ mod, statusLine, mirror bool }

func installCommand() cli.Command {
	return cli.Command{
		Name:    "install",
		Summary: "Install the mod, or set up the status line or the mirror",
		Help: `With no flag it installs the copy of the mod that is inside this binary. The mod
needs Claude Code ` + oldestHost + ` or later. The status line and the mirror need no mod.

It edits settings.json in place and leaves the rest of the file as it was. A
status line that you already have stays, beside Headway's.`,
		Examples: []string{
			"headway install",
			"headway install --statusline --dry-run",
			"headway install --mod --mirror",
		},
		Setup: setupFlags("set up", parts{mod: true}, (*setup).install),
	}
}

func uninstallCommand() cli.Command {
	return cli.Command{
		Name:    "uninstall",
		Summary: "Undo what install did",
		Help: `With no flag it removes every part. Your own changes to settings.json stay, and
so does your pace history.`,
		Examples: []string{
			"headway uninstall",
			"headway uninstall --mirror --dry-run",
		},
		Setup: setupFlags("remove", parts{true, true, true}, (*setup).uninstall),
	}
}

// setupFlags returns the Setup of a command that changes the parts which its
// flags name, or else the usual ones.
func setupFlags(verb string, usual parts, change func(*setup, parts) error) func(*flag.FlagSet) cli.Run {
	return func(flags *flag.FlagSet) cli.Run {
		var chosen parts
		flags.BoolVar(&chosen.mod, "mod", false, verb+" the mod")
		flags.BoolVar(&chosen.statusLine, "statusline", false, verb+" the status line, with its hooks")
		flags.BoolVar(&chosen.mirror, "mirror", false, verb+" the markdown mirror in .claude/todos, with its hooks")
		dryRun := flags.Bool("dry-run", false, "show the change, and make none")
		return func(env cli.Env, _ []string) error {
			if chosen == (parts{}) {
				chosen = usual
			}
			s, err := newSetup()
			if err == nil {
				err = change(s, chosen)
			}
			if err != nil {
				return err
			}
			return s.Finish(env, *dryRun, enabledPath()[0], marketplacePath()[0], "pluginConfigs")
		}
	}
}

func (s *setup) install(chosen parts) error {
	if chosen.mod {
		if err := s.installMod(); err != nil {
			return err
		}
	}
	if !chosen.statusLine && !chosen.mirror {
		return nil
	}
	err := errors.Join(s.Program.Lasts(), s.setHooks(true, chosen.mirror || s.hasMirror()))
	if chosen.statusLine && err == nil {
		err = s.installStatusLine()
		s.Say("The status line is set up.")
	}
	if chosen.mirror {
		s.Say("The mirror is set up: each session keeps its list in its project's .claude/todos.")
	}
	return err
}

func (s *setup) uninstall(chosen parts) error {
	if chosen.mod {
		s.uninstallMod()
	}
	if !chosen.statusLine && !chosen.mirror {
		return nil
	}
	if chosen.statusLine && s.hasStatusLine() {
		if err := s.uninstallStatusLine(); err != nil {
			return err
		}
		s.Say("Removed the status line.")
	}
	if chosen.mirror && s.hasMirror() {
		s.Say("Removed the mirror. The files that it wrote stay.")
	}
	mirror := s.hasMirror() && !chosen.mirror
	return s.setHooks(mirror || s.hasStatusLine(), mirror)
}
