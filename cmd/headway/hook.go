package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/hostsettings"
	"github.com/headway/headway/cmd/internal/live"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan/claude"
)

func hookCommand() cli.Command {
	return cli.Command{
		Name:    "hook",
		Summary: "Take one of Claude Code's hook events",
		Help: "Claude Code runs this once \"headway install --statusline\" or --mirror has set it\n" +
			"up. It takes permission prompts off the clock, and gives you the receipt when a\n" +
			"turn ends. It always exits 0 and prints nothing that the model is sent. What\n" +
			"goes wrong is noted for \"headway doctor\".",
		Examples:       []string{"headway hook --mirror < event.json"},
		AlwaysSucceeds: true,
		Setup: func(flags *flag.FlagSet) cli.Run {
			loadConfig := config.Flags(flags)
			return func(env cli.Env, _ []string) error {
				return quietly("hook", loadConfig, func(q *quietRun) { runHook(q, env) })
			}
		},
	}
}

func runHook(q *quietRun, env cli.Env) {
	hook, err := claude.ReadPayload(env.Stdin)
	if q.note(err) {
		return
	}
	options := liveOptions(q.data, q.config)
	q.note(live.AddHook(options, hook))
	// Claude waits for this process, so the reading is left to a later one if it can be.
	if urgent := hook.EndsTurn() || hook.EndsSession() || options.Mirror && hook.MayChangePlan(); !urgent {
		return
	}
	receipts, err := live.AfterHook(options, hook)
	q.note(err)
	if len(receipts) == 0 || modEnabled(q, hook.Cwd) {
		return
	}
	var lines []string
	for _, receipt := range receipts {
		lines = append(lines, view.Receipt(receipt, q.config.View(0)))
	}
	// Claude Code shows a systemMessage to the person, and leaves it out of its requests.
	q.note(json.NewEncoder(env.Stdout).Encode(map[string]string{"systemMessage": strings.Join(lines, "\n")}))
}

// modEnabled reports whether the mod gives the receipt. The nearest settings that
// mention it decide.
func modEnabled(q *quietRun, project string) bool {
	if folder := os.Getenv("CLAUDE_PROJECT_DIR"); folder != "" {
		project = folder
	}
	for _, path := range []string{
		filepath.Join(project, ".claude", "settings.local.json"),
		filepath.Join(project, ".claude", "settings.json"),
		filepath.Join(q.data.ConfigFolder(), "settings.json"),
	} {
		file, err := hostsettings.Read(path)
		if !q.note(err) && file.Get(hostsettings.Path{"enabledPlugins", hostsettings.ModID}).Exists() {
			return file.ModEnabled()
		}
	}
	return false
}
