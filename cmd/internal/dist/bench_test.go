package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/hosttest"
	"github.com/headway/headway/cmd/internal/transcripttest"
)

// BenchmarkCommands runs each command as a process, on input of a usual size and
// of ten times that. x-empty is its time over that of an empty Go program, which
// takes turns with it.
func BenchmarkCommands(b *testing.B) {
	host, headway := hosttest.New(b, hosttest.Config{}), hosttest.Binary(b, "headway")
	empty := filepath.Join(b.TempDir(), "empty")
	host.WriteFile(empty+".go", "package main\n\nfunc main() {}\n")
	shell(b, filepath.Dir(empty), "go build empty.go", "CGO_ENABLED=0")

	measure := func(name string, lines ...string) {
		b.Run(name, func(b *testing.B) {
			var base time.Duration
			for b.Loop() {
				for _, line := range lines {
					host.Run(headway, strings.Fields(line)...)
					b.StopTimer()
					start := time.Now()
					host.Run(empty)
					base += time.Since(start)
					b.StartTimer()
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(base), "x-empty")
		})
	}
	measure("version", "--version")
	measure("help", "help replay")
	measure("complete", "__complete replay --")
	for _, scale := range []int{1, 10} {
		session := transcripttest.New(b, host.Project, fmt.Sprint(scale), host.Project, time.Now())
		session.Work(int64(scale) * 2 << 20)
		session.Flush()
		host.WriteFile(filepath.Join(host.Project, "plan.md"), planOf(12*scale))
		host.WriteFile(filepath.Join(host.ConfigDir, "settings.json"), settingsOf(100*scale))
		size := fmt.Sprintf("/%dx", scale)
		measure("replay"+size, "replay "+filepath.Base(session.Path))
		measure("replay-json-every-5s"+size, "replay --json --every 5s "+filepath.Base(session.Path))
		measure("backtest"+size, "backtest --json "+filepath.Dir(session.Path))
		measure("outline"+size, "outline --json plan.md")
		measure("install-and-uninstall-statusline"+size, "install --statusline", "uninstall")
	}
	// These mostly wait for Claude Code's own commands.
	measure("install-and-uninstall-mod", "install", "uninstall")
	host.Run(headway, "install")
	measure("doctor", "doctor")
}

func planOf(steps int) string {
	var plan strings.Builder
	for step := range steps {
		fmt.Fprintf(&plan, "### Step %d: Move handler %[1]d\n\nIn `api/handler%[1]d.go`:\n\n", step+1)
		plan.WriteString(strings.Repeat("- Read the token from the **new** store, and keep the old cookie for a week.\n", 6) + "\n")
	}
	return plan.String()
}

func settingsOf(rules int) string {
	return "{\n  \"permissions\": {\n    \"allow\": [\n" + strings.Repeat("      \"Bash(go test:*)\",\n", rules) + "      \"Read\"\n    ]\n  }\n}\n"
}
