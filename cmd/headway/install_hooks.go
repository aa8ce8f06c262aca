package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/headway/headway/cmd/internal/hostsettings"
	"github.com/headway/headway/plan/claude"
)

const (
	refreshSeconds = 1 // so that the line counts down
	hookSeconds    = 5 // past the hook's own deadline
)

func statusLinePath(keys ...string) hostsettings.Path {
	return append(hostsettings.Path{"statusLine"}, keys...)
}

// statusLineWords returns the words of the status line's command, if it is ours.
func (s *setup) statusLineWords() ([]string, bool) {
	return s.Program.Recognize(s.Settings.Get(statusLinePath("command")).Str, "statusline")
}

func (s *setup) hasStatusLine() bool {
	_, ours := s.statusLineWords()
	return ours
}

func (s *setup) installStatusLine() error {
	if kind := s.Settings.Get(statusLinePath("type")); kind.Exists() && kind.Str != "command" {
		return fmt.Errorf(`%s: statusLine.type is %s: only a "command" can run beside Headway's`, s.Settings.Path(), kind.Raw)
	}
	args := []string{"statusline"}
	if words, ours := s.statusLineWords(); ours {
		args = words[1:]
	} else if previous := s.Settings.Get(statusLinePath("command")).Str; previous == "" {
		s.Settings.Remember(statusLinePath())
	} else {
		s.Settings.Remember(statusLinePath("command"))
		s.Settings.Remember(statusLinePath("refreshInterval"))
		args = append(args, "--beside", previous)
		if seconds := s.Settings.Get(statusLinePath("refreshInterval")).Int(); seconds > 0 {
			args = append(args, "--beside-every", strconv.FormatInt(seconds, 10)+"s")
		}
	}
	keepsOwnRate := s.hasStatusLine() && s.Settings.Get(statusLinePath("refreshInterval")).Exists()
	if err := s.Settings.Set(statusLinePath("type"), "command"); err != nil {
		return err
	}
	err := s.Settings.Set(statusLinePath("command"), s.Program.Command(args...))
	if keepsOwnRate {
		return err
	}
	return errors.Join(err, s.Settings.Set(statusLinePath("refreshInterval"), refreshSeconds))
}

// uninstallStatusLine gives the row back to the command that ran beside ours.
func (s *setup) uninstallStatusLine() error {
	words, _ := s.statusLineWords()
	i := slices.Index(words, "--beside")
	if i < 0 || i+1 == len(words) {
		s.Settings.Restore(statusLinePath())
		return nil
	}
	if s.Settings.Get(statusLinePath("refreshInterval")).Float() == refreshSeconds {
		s.Settings.Restore(statusLinePath("refreshInterval"))
	}
	s.Settings.Restore(statusLinePath("command"))
	return s.Settings.Set(statusLinePath("command"), words[i+1]) // which the person may have changed
}

func (s *setup) hooks() []hostsettings.Hook { return s.Settings.Hooks(s.Program, "hook") }

func (s *setup) hasMirror() bool {
	return slices.ContainsFunc(s.hooks(), func(hook hostsettings.Hook) bool {
		words, _ := s.Program.Recognize(hook.Command, "hook")
		return slices.Contains(words, "--mirror")
	})
}

func (s *setup) setHooks(wanted, mirror bool) error {
	if !wanted {
		return s.Settings.SetHooks(s.Program, "hook", nil)
	}
	command := s.Program.Command("hook")
	if mirror {
		command = s.Program.Command("hook", "--mirror")
	}
	var hooks []hostsettings.Hook
	for _, event := range claude.HookEvents() {
		hooks = append(hooks, hostsettings.Hook{Event: event, Command: command, Timeout: hookSeconds})
	}
	return s.Settings.SetHooks(s.Program, "hook", hooks)
}
