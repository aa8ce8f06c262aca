package web_test

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/internal/hosttest"
)

// BenchmarkIdleServer measures the real program over 100,000 tasks and 200
// sessions, one of them open, after every view was asked for and with a stream open.
func BenchmarkIdleServer(b *testing.B) {
	board := boardtest.New(b)
	board.Fill(100_000)
	for i := range 200 {
		session := board.Transcript(fmt.Sprint("s", i), fmt.Sprint("/code/app", i%40), time.Now().Add(-time.Duration(i+1)*time.Hour))
		if session.Work(4, time.Minute, steps...).Say("Done."); i == 0 {
			session.Host(os.Getpid(), "idle")
		}
	}
	server := exec.CommandContext(b.Context(), hosttest.Binary(b, "headway-board"), "serve", "--port", "0")
	server.Env = []string{"HOME=" + b.TempDir(), "CLAUDE_CONFIG_DIR=" + board.ClaudeDir}
	output, err := server.StdoutPipe()
	board.Must(err)
	board.Must(server.Start())
	link, err := bufio.NewReader(output).ReadString('\n')
	board.Must(err)
	s := siteAt(b, board, strings.TrimSpace(link))
	s.events("")("index", `"done":200`)
	for range 20 {
		for _, listing := range []string{"tasks", "tasks?q=test", "facets", "activity", "plans", "pace", "sessions"} {
			s.get("/api/" + listing)
		}
	}

	process := fmt.Sprint("/proc/", server.Process.Pid)
	before := cpuTime(board, process)
	for b.Loop() {
		time.Sleep(10 * time.Second)
	}
	b.ReportMetric(100*(cpuTime(board, process)-before).Seconds()/b.Elapsed().Seconds(), "cpu-%")
	b.ReportMetric(float64(numberAfter(board, process+"/status", "VmHWM:"))/1024, "peak-MiB")
	s.want(http.StatusOK, "POST /shutdown", "")
	board.Must(server.Wait())
}

func cpuTime(board *boardtest.Board, process string) (total time.Duration) {
	threads, err := filepath.Glob(process + "/task/*/schedstat")
	board.Must(err)
	for _, thread := range threads {
		total += time.Duration(numberAfter(board, thread, ""))
	}
	return total
}

func numberAfter(board *boardtest.Board, file, label string) (number int64) {
	data, err := os.ReadFile(file)
	board.Must(err)
	_, rest, _ := strings.Cut(string(data), label)
	_, err = fmt.Sscan(rest, &number)
	board.Must(err)
	return number
}
