//go:build linux

package watch_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/hosttest"
	"github.com/headway/headway/cmd/internal/transcripttest"
)

const projects, days = 40, 25

// BenchmarkWatch runs the real program in a terminal, on 1,000 transcripts of 1 MB.
func BenchmarkWatch(b *testing.B) {
	host, board := setUp(b)
	size := writeTranscripts(b, board)
	var term *hosttest.Terminal
	var process string // its folder in /proc
	start := func() {
		term = host.Open("/bin/sh", "-c", `echo $$ >pid; exec "$0" watch`, hosttest.Binary(b, "headway-board"))
		term.Wait(`Sessions`)
		pid, err := os.ReadFile(filepath.Join(host.Project, "pid"))
		board.Must(err)
		process = "/proc/" + strings.TrimSpace(string(pid))
	}
	quit := func() {
		term.Type("q")
		term.WaitExit()
	}
	hosttest.Binary(b, "headway-board")

	began := time.Now()
	start()
	for len(boardtest.Query(board, (*store.Tx).Stamps)) < projects*days {
		time.Sleep(100 * time.Millisecond)
	}
	took := time.Since(began)
	b.Run("firstIndex", func(b *testing.B) { // there is only one
		b.ReportMetric(float64(took), "ns/op")
		b.ReportMetric(float64(size)/1e6/took.Seconds(), "MB/s")
		b.ReportMetric(peakMiB(board, process), "peak-MiB")
	})
	b.Run("idle", func(b *testing.B) {
		time.Sleep(2 * time.Second)
		before := cpuTime(board, process)
		time.Sleep(5 * time.Second)
		b.ReportMetric(100*(cpuTime(board, process)-before).Seconds()/5, "%CPU")
		b.ReportMetric(0, "ns/op")
	})
	live := board.Transcript("live", "/code/live", time.Now())
	b.Run("changeOnScreen", func(b *testing.B) {
		boardtest.Latency(b, func(i int) {
			live.Todos(fmt.Sprint("> Number ", i, " of many"))
			term.Wait(fmt.Sprint("Number ", i, " of many"))
		})
		b.ReportMetric(peakMiB(board, process), "peak-MiB")
	})
	b.Run("restart", func(b *testing.B) { // until it shows what was written while it was away
		boardtest.Latency(b, func(i int) {
			quit()
			live.Todos(fmt.Sprint("> Restart ", i, " of many"))
			start()
			term.Wait(fmt.Sprint("Restart ", i, " of many"))
		})
	})
}

// writeTranscripts gives each project a session on each day, and returns their size.
func writeTranscripts(b *testing.B, board *boardtest.Board) (size int) {
	b.Helper()
	first := time.Date(2026, 1, 1, 9, 0, 0, 0, time.UTC)
	model := transcripttest.New(b, b.TempDir(), "model", "/code/model", first)
	model.Work(1_000_000)
	model.Flush()
	rows, err := os.ReadFile(model.Path)
	board.Must(err)
	for project := range projects {
		folder := filepath.Join(board.ClaudeDir, "projects", fmt.Sprint("-code-app", project))
		board.Must(os.MkdirAll(folder, 0o700))
		moved := bytes.ReplaceAll(rows, []byte("/code/model"), fmt.Append(nil, "/code/app", project))
		for day := range days {
			at, path := first.AddDate(0, 0, day), filepath.Join(folder, fmt.Sprintf("session-%d-%d.jsonl", project, day))
			board.Must(os.WriteFile(path, bytes.ReplaceAll(moved, []byte(first.Format(time.DateOnly)), []byte(at.Format(time.DateOnly))), 0o600))
			board.Must(os.Chtimes(path, at, at))
			size += len(moved)
		}
	}
	return size
}

func peakMiB(board *boardtest.Board, process string) float64 {
	status, err := os.ReadFile(process + "/status")
	board.Must(err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	_, err = fmt.Sscan(peak, &kib)
	board.Must(err)
	return kib / 1024
}

func cpuTime(board *boardtest.Board, process string) (total time.Duration) {
	threads, _ := filepath.Glob(process + "/task/*/schedstat")
	for _, thread := range threads {
		stat, err := os.ReadFile(thread)
		board.Must(err)
		var running time.Duration
		_, err = fmt.Sscan(string(stat), &running)
		board.Must(err)
		total += running
	}
	return total
}
