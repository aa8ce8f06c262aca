// Package hostsetup plans a change to the person's Claude Code, and then
// describes it or carries it out. Both binaries install and uninstall with it.
package hostsetup

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/hostsettings"
)

// A Setup is a program's place in the person's Claude Code, with the changes that
// are planned for it. Nothing changes before [Setup.Finish].
type Setup struct {
	Data     datadir.Dir
	Program  hostsettings.Program
	Settings *hostsettings.File

	steps   []Step
	outcome []string
}

// A Step is a part of a change that is no edit of the settings.
type Step struct {
	What string // completes "Would ..."
	Do   func() error

	optional bool
}

// IfPossible returns a step whose failure is only a warning.
func (s Step) IfPossible() Step {
	s.optional = true
	return s
}

// New returns the setup of the running binary, which has the given name.
func New(name string) (*Setup, error) {
	data, err := datadir.Default()
	if err != nil {
		return nil, err
	}
	program, err := hostsettings.ThisProgram(name)
	if err != nil {
		return nil, err
	}
	settings, err := hostsettings.Open(data)
	return &Setup{Data: data, Program: program, Settings: settings}, err
}

// Plan adds steps to the change.
func (s *Setup) Plan(steps ...Step) { s.steps = append(s.steps, steps...) }

// Say adds a line to what is said once the change is made.
func (s *Setup) Say(format string, args ...any) {
	s.outcome = append(s.outcome, fmt.Sprintf(format, args...))
}

// Finish makes the change, or in a dry run describes it. What the steps write
// to the settings is kept, except under the top-level keys given.
func (s *Setup) Finish(env cli.Env, dryRun bool, except ...string) error {
	switch {
	case dryRun:
		return s.describe(env.Stdout)
	case len(s.steps) == 0 && !s.Settings.Changed():
		s.Say("Nothing to change.")
	default:
		if err := s.change(env, except); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(env.Stdout, cli.SafeText(strings.Join(s.outcome, "\n")))
	return err
}

func (s *Setup) describe(w io.Writer) error {
	var text strings.Builder
	for _, step := range s.steps {
		fmt.Fprintf(&text, "Would %s\n", step.What)
	}
	text.WriteString(s.Settings.Diff())
	if text.Len() == 0 {
		text.WriteString("Nothing to change.\n")
	}
	_, err := io.WriteString(w, cli.SafeText(text.String()))
	return err
}

// change takes the steps, then saves the settings: as planned, or as they were
// if a step failed. Either way that undoes Claude Code's reformatting of them.
func (s *Setup) change(env cli.Env, except []string) error {
	if err := s.Settings.Writable(); err != nil {
		return err
	}
	var failure error
	for _, step := range s.steps {
		if err := step.Do(); err != nil && step.optional {
			env.Warnf("%v", err)
		} else if err != nil {
			failure = err
			s.Settings.Discard()
			break
		}
	}
	if err := s.Settings.Reload(except...); err != nil {
		return errors.Join(failure, err)
	}
	return errors.Join(failure, s.Settings.Save())
}
