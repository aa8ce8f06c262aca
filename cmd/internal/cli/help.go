package cli

import (
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"
)

func (c Command) writeHelp(w io.Writer, path string) error {
	flags, run := c.setUp()
	var flagRows []string
	flags.VisitAll(func(f *flag.Flag) { flagRows = append(flagRows, flagRow(f)) })
	var commandRows []string
	for _, sub := range c.Commands {
		commandRows = append(commandRows, sub.Name+"\t"+sub.Summary)
	}

	var usage []string
	if run != nil {
		line := path
		if len(flagRows) > 0 {
			line += " [flags]"
		}
		usage = append(usage, strings.TrimSpace(line+" "+c.Args))
	}
	if len(c.Commands) > 0 {
		usage = append(usage, path+" COMMAND")
	}
	if path == c.Name {
		usage = append(usage, path+" --version")
	}

	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	section := func(title string, rows []string) {
		if len(rows) > 0 {
			fmt.Fprintf(table, "\n%s:\n  %s\n", title, strings.Join(rows, "\n  "))
		}
	}
	fmt.Fprintf(table, "%s.\n", c.Summary)
	section("Usage", usage)
	if c.Help != "" {
		fmt.Fprintf(table, "\n%s\n", strings.TrimSpace(c.Help))
	}
	section("Commands", commandRows)
	section("Flags", flagRows)
	section("Examples", c.Examples)
	return table.Flush()
}

func flagRow(f *flag.Flag) string {
	value, usage := flag.UnquoteUsage(f)
	if !slices.Contains([]string{"", "0", "0s", "false"}, f.DefValue) {
		usage += " (default " + f.DefValue + ")"
	}
	return strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(value)) + "\t" + usage
}

// version is set by the linker in a release build.
var version string

// Version returns the release that this binary is, or else the module version
// that Go recorded in it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
