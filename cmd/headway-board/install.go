package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/headway/headway/cmd/headway-board/internal/handoff"
	"github.com/headway/headway/cmd/headway-board/internal/tool"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/hostsettings"
	"github.com/headway/headway/cmd/internal/hostsetup"
)

const contextSeconds = 5 // that a session's start may wait for the hand-off

var (
	toolCost = fmt.Sprintf("The tool adds about %d tokens to every request, and each call about 15 for each\n"+
		"task on the session's list.", tool.DefinitionTokens)
	contextCost = fmt.Sprintf("The hand-off adds up to %d bytes, about %d tokens, when a session starts,\n"+
		"resumes or is compacted, and nothing if the project has no open task.", handoff.MaxBytes, handoff.MaxBytes/3/100*100)
)

// parts are the things that install sets up and uninstall takes away.
type parts struct{ tool, context bool }

func installCommand() cli.Command {
	return cli.Command{
		Name:     "install",
		Summary:  "Give Claude the task tool, or the open tasks when a session starts",
		Help:     "Both cost tokens, so neither is set up unless it is named.\n\n" + toolCost + "\n\n" + contextCost,
		Examples: []string{"headway-board install --tool", "headway-board install --tool --context --dry-run"},
		Setup:    setupFlags("set up", install),
	}
}

func uninstallCommand() cli.Command {
	return cli.Command{
		Name:     "uninstall",
		Summary:  "Undo what install did",
		Help:     "With no flag it removes both parts. Your tasks stay, and so do your own settings.",
		Examples: []string{"headway-board uninstall", "headway-board uninstall --context --dry-run"},
		Setup:    setupFlags("remove", uninstall),
	}
}

func setupFlags(verb string, change func(*hostsetup.Setup, parts) error) func(*flag.FlagSet) cli.Run {
	return func(flags *flag.FlagSet) cli.Run {
		var chosen parts
		flags.BoolVar(&chosen.tool, "tool", false, verb+" the manage_tasks tool, for all your projects")
		flags.BoolVar(&chosen.context, "context", false, verb+" the hook that tells a new session the open tasks")
		dryRun := flags.Bool("dry-run", false, "show the change, and make none")
		return func(env cli.Env, _ []string) error {
			s, err := hostsetup.New("headway-board")
			if err == nil {
				err = change(s, chosen)
			}
			if err != nil {
				return err
			}
			return s.Finish(env, *dryRun)
		}
	}
}

func install(s *hostsetup.Setup, chosen parts) error {
	if chosen == (parts{}) {
		return cli.Misusef("name what to set up: --tool, --context or both")
	}
	if err := s.Program.Lasts(); err != nil {
		return err
	}
	if chosen.tool {
		if err := installTool(s); err != nil {
			return err
		}
		s.Say("New sessions have the manage_tasks tool.\n%s", toolCost)
	}
	if !chosen.context {
		return nil
	}
	s.Say("New sessions are told their project's open tasks.\n%s", contextCost)
	hook := hostsettings.Hook{Event: "SessionStart", Command: s.Program.Command("context"), Timeout: contextSeconds}
	return s.Settings.SetHooks(s.Program, "context", []hostsettings.Hook{hook})
}

func uninstall(s *hostsetup.Setup, chosen parts) error {
	if chosen == (parts{}) {
		chosen = parts{tool: true, context: true}
	}
	if chosen.tool {
		if err := uninstallTool(s); err != nil {
			return err
		}
	}
	if !chosen.context || len(s.Settings.Hooks(s.Program, "context")) == 0 {
		return nil
	}
	s.Say("Removed the hand-off.")
	return s.Settings.SetHooks(s.Program, "context", nil)
}

// A registration is what Claude Code has under our server's name.
type registration struct {
	exists, ours bool
	command      string
}

// registered reads the file of the person's MCP servers. Every running Claude
// Code writes to it, so only its own commands may change it.
func registered(s *hostsetup.Setup) (registration, error) {
	folder := s.Data.ConfigFolder()
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		folder = filepath.Dir(folder) // the file is then beside ~/.claude, not in it
	}
	file, err := hostsettings.Read(filepath.Join(folder, ".claude.json"))
	if err != nil {
		return registration{}, err
	}
	server := file.Get(hostsettings.Path{"mcpServers", tool.ServerName})
	program := hostsettings.Program{Path: server.Get("command").Str}
	_, ours := s.Program.Recognize(program.Command(server.Get("args.0").Str), "mcp")
	return registration{exists: server.Exists(), ours: ours, command: program.Path}, nil
}

func installTool(s *hostsetup.Setup) error {
	server, err := registered(s)
	switch {
	case err != nil:
		return err
	case server.exists && !server.ours:
		return fmt.Errorf("another MCP server is called %[1]s: 'claude mcp get %[1]s' shows it", tool.ServerName)
	case server.command == s.Program.Path:
		return nil
	}
	claude, err := hostsetup.FindClaude()
	if err != nil {
		return fmt.Errorf("%w: the tool is registered through it", err)
	}
	if server.exists { // the binary has moved
		s.Plan(removal(claude))
	}
	s.Plan(claude.Step("mcp", "add", "--scope", "user", tool.ServerName, "--", s.Program.Path, "mcp"))
	return nil
}

func uninstallTool(s *hostsetup.Setup) error {
	if server, err := registered(s); err != nil || !server.ours {
		return err
	}
	claude, err := hostsetup.FindClaude()
	if err != nil {
		return fmt.Errorf("%w: the tool is removed through it", err)
	}
	s.Plan(removal(claude))
	s.Say("Removed the manage_tasks tool.")
	return nil
}

func removal(claude hostsetup.Claude) hostsetup.Step {
	return claude.Step("mcp", "remove", "--scope", "user", tool.ServerName)
}
