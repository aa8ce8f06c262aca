// Headway shows how far along Claude Code's plan is and when it will land.
// Run "headway help" for its commands.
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
		Name:    "headway",
		Summary: "Show how far along Claude Code's plan is and when it will land",
		Commands: []cli.Command{
			installCommand(),
			uninstallCommand(),
			doctorCommand(),
			statuslineCommand(),
			lineCommand(),
			hookCommand(),
			hideCommand(),
			showCommand(),
			replayCommand(),
			outlineCommand(),
			backtestCommand(),
		},
		Examples: []string{
			"headway install",
			"headway doctor",
			"headway help replay",
		},
	}
}
