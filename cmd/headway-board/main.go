// Headway-board keeps every Claude Code session's plan, and the tasks that
// outlive them, in one place. Run "headway-board help" for its commands.
package main

import (
	"os"

	"github.com/headway/headway/cmd/internal/cli"
)

func main() {
	os.Exit(program().Main(cli.OS(), os.Args[1:]))
}

func program() cli.Command {
	return cli.Command{
		Name:    "headway-board",
		Summary: "Show every Claude Code session's plan and tasks in one place",
		Commands: []cli.Command{
			watchCommand(),
			serveCommand(),
			taskCommand(),
			installCommand(),
			uninstallCommand(),
			mcpCommand(),
			contextCommand(),
			analyzeCommand(),
			indexCommand(),
			forgetCommand(),
			exportCommand(),
			importCommand(),
			configCommand(),
		},
		Examples: []string{
			"headway-board watch",
			`headway-board task add "Write the release notes"`,
			"headway-board help task",
		},
	}
}
