package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/hostsettings"
)

// A setup is Headway's place in the person's Claude Code, with the changes that
// are planned for it. Nothing changes before carryOut.
type setup struct {
	data     datadir.Dir
	program  hostsettings.Program
	settings *hostsettings.File
	steps    []setupStep
	outcome  []string // to say once it is all done
}

type setupStep struct {
	what     string // completes "Would ..."
	do       func() error
	optional bool // its failure is a warning
}

func (s setupStep) ifPossible() setupStep {
	s.optional = true
	return s
}

func newSetup() (*setup, error) {
	data, err := datadir.Default()
	if err != nil {
		return nil, err
	}
	program, err := hostsettings.ThisProgram("headway")
	if err != nil {
		return nil, err
	}
	settings, err := hostsettings.Open(data)
	return &setup{data: data, program: program, settings: settings}, err
}

func (s *setup) say(format string, args ...any) {
	s.outcome = append(s.outcome, fmt.Sprintf(format, args...))
}

func (s *setup) describe(w io.Writer) error {
	var text strings.Builder
	for _, step := range s.steps {
		fmt.Fprintf(&text, "Would %s\n", step.what)
	}
	text.WriteString(s.settings.Diff())
	if text.Len() == 0 {
		text.WriteString("Nothing to change.\n")
	}
	_, err := io.WriteString(w, cli.SafeText(text.String()))
	return err
}

func (s *setup) carryOut(env cli.Env) error {
	if len(s.steps) == 0 && !s.settings.Changed() {
		s.say("Nothing to change.")
	} else if err := s.change(env); err != nil {
		return err
	}
	_, err := fmt.Fprintln(env.Stdout, cli.SafeText(strings.Join(s.outcome, "\n")))
	return err
}

// change takes the steps, then saves the settings: as planned, or as they were
// if a step failed. Either way that undoes Claude Code's reformatting of them.
func (s *setup) change(env cli.Env) error {
	if err := s.settings.Writable(); err != nil {
		return err
	}
	var failure error
	for _, step := range s.steps {
		if err := step.do(); err != nil && step.optional {
			env.Warnf("%v", err)
		} else if err != nil {
			failure = err
			s.settings.Discard()
			break
		}
	}
	if err := s.settings.Reload(enabledPath()[0], marketplacePath()[0], "pluginConfigs"); err != nil {
		return errors.Join(failure, err)
	}
	return errors.Join(failure, s.settings.Save())
}
