package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/tasksmd"
)

// A console runs the program as a process, on a scratch config folder.
type console struct {
	t                  testing.TB
	program, claudeDir string
}

func (s console) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), s.program, args...)
	cmd.Env = append(os.Environ(), "CLAUDE_CONFIG_DIR="+s.claudeDir, "HOME="+s.claudeDir)
	return cmd
}

func (s console) run(args ...string) (output string, status int) {
	cmd := s.command(args...)
	printed, _ := cmd.CombinedOutput() // the status tells
	return string(printed), cmd.ProcessState.ExitCode()
}

func (s console) succeed(args ...string) string {
	s.t.Helper()
	output, status := s.run(args...)
	if status != 0 {
		s.t.Errorf("%q: status %d: %s", args, status, output)
	}
	return output
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFiftyCommandsAtOnce(t *testing.T) {
	user := console{t, "headway-board", t.TempDir()}
	statuses := make([]int, 50)
	var group sync.WaitGroup
	for i := range statuses {
		group.Go(func() {
			user.succeed("task", "add", fmt.Sprint("Task ", i))
			_, statuses[i] = user.run("task", "claim", "1", "--owner", fmt.Sprint("agent", i))
		})
	}
	group.Wait()

	winner := slices.Index(statuses, 0)
	if lost := slices.DeleteFunc(slices.Clone(statuses), func(status int) bool { return status != 1 }); winner < 0 || len(lost) != 49 {
		t.Errorf("the claims exited with %v", statuses)
	}
	page, err := os.ReadFile(filepath.Join(user.claudeDir, "headway", tasksmd.FileName))
	must(t, err)
	if strings.Count(string(page), "- #") != 50 || !strings.Contains(string(page), fmt.Sprintf("@agent%d ", winner)) {
		t.Errorf("agent%d won, and TASKS.md is:\n%s", winner, page)
	}
	files, _ := filepath.Glob(filepath.Join(user.claudeDir, "headway", "*"))
	for _, file := range files {
		info, err := os.Stat(file)
		if must(t, err); info.Mode() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has the mode %v", file, info.Mode())
		}
	}
}

// BenchmarkTaskCommands runs the real program from start to exit, TASKS.md included.
func BenchmarkTaskCommands(b *testing.B) {
	program := filepath.Join(b.TempDir(), "headway-board.exe") // Windows needs the suffix, and the others do not mind it
	must(b, exec.CommandContext(b.Context(), "go", "build", "-o", program, ".").Run())
	for _, tasks := range []int{10_000, 100_000} {
		board := boardtest.New(b)
		board.Fill(tasks)
		must(b, board.Store.Close()) // each command has the board to itself, as when no server runs
		for _, command := range [][]string{
			{"add", "One more"},
			{"comment", "7", "Half way"},
			{"get", "7"},
			{"list", "--json", "--limit", "50"},
			{"list", "--json", "--limit", "50", "--search", "login"},
		} {
			b.Run(fmt.Sprint(tasks, "/", strings.Join(command, " ")), func(b *testing.B) {
				var cpu time.Duration
				boardtest.Latency(b, func(int) {
					cmd := console{b, program, board.ClaudeDir}.command(append([]string{"task"}, command...)...)
					must(b, cmd.Run())
					cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				})
				b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms")
			})
		}
	}
}
