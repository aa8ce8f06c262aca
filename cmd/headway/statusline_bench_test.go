package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/transcripttest"
)

// A race times a command of the real binary against an empty Go program, in turns.
type race struct {
	*user

	b       *testing.B
	folder  string // of the programs
	session *transcripttest.Session
}

// buildRacers builds as a release does.
func buildRacers(b *testing.B) (folder string) {
	folder = b.TempDir()
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", folder, ".", "./testdata/empty", "./testdata/peak")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return folder
}

// newRace starts in the third step of a plan, after so many bytes of earlier work.
func newRace(b *testing.B, folder string, size int64) *race {
	r := &race{user: newUser(b), b: b, folder: folder}
	r.program = filepath.Join(folder, "headway")
	r.session = r.user.session("0b5e55ed-0000-4000-8000-000000000001", 30*24*time.Hour)
	r.session.Work(size)
	r.session.Now = time.Now().Add(-5 * time.Minute)
	r.session.Plan(2)
	line := ""
	for tries := 0; line == "" && tries < 20; tries++ { // a slow machine reads it in parts
		line = r.statusline(r.session)
	}
	if !strings.Contains(line, "(2/6)") {
		b.Fatalf("the line is %q", line)
	}
	return r
}

// time runs the command with each payload that next gives, and reports the medians
// of its time and of its processor time as ratios to the empty program's.
func (r *race) time(next func() object, args ...string) {
	var wall, cpu [2][]time.Duration
	input := filepath.Join(r.b.TempDir(), "payload")
	for r.b.Loop() {
		succeeds(r.b, os.WriteFile(input, r.payload(r.session, next()), 0o600))
		for i, program := range []string{filepath.Join(r.folder, "empty"), r.program} {
			stdin, err := os.Open(input)
			succeeds(r.b, err)
			cmd := exec.Command(program, args...)
			cmd.Dir, cmd.Env, cmd.Stdin = r.project, r.env, stdin
			start := time.Now()
			succeeds(r.b, cmd.Run())
			wall[i] = append(wall[i], time.Since(start))
			cpu[i] = append(cpu[i], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
			succeeds(r.b, stdin.Close())
		}
	}
	median := func(times []time.Duration) float64 { return float64(slices.Sorted(slices.Values(times))[len(times)/2]) }
	r.b.ReportMetric(median(wall[1]), "ns/op")
	r.b.ReportMetric(median(wall[1])/median(wall[0]), "x-empty")
	r.b.ReportMetric(median(cpu[1])/median(cpu[0]), "x-empty-cpu")
	if problems := r.stored("errors.jsonl"); problems != "" {
		r.b.Error(problems)
	}
}

// testRun adds a call to the transcript, and returns its hook's event.
func (r *race) testRun() object {
	input, output := object{"command": "go test ./..."}, strings.Repeat("ok  \texample.com/shop\t0.2s\n", 40)
	r.session.Now = time.Now()
	id := r.session.Call("Bash", input)
	r.session.Result(id, output, object{"stdout": output})
	return toolEvent("PostToolUse", id, "Bash", input, object{"stdout": output})
}

func nothingNew() object { return nil }

var usualCalls = []struct {
	name string
	race func(*race)
}{
	{"statusline/tick", func(r *race) { r.time(nothingNew, "statusline") }},
	{"statusline/new-rows", func(r *race) { r.time(func() object { r.testRun(); return nil }, "statusline") }},
	{"statusline/beside", func(r *race) { r.time(nothingNew, "statusline", "--beside", "echo mine") }},
	{"line/tick", func(r *race) { r.time(nothingNew, "line") }},
	{"hook/tool", func(r *race) { r.time(r.testRun, "hook") }},
	{"hook/stop", func(r *race) { r.time(func() object { r.testRun(); return stopEvent() }, "hook") }},
	{"hook/receipt", func(r *race) {
		r.time(func() object {
			r.session.Now = time.Now()
			r.session.Prompt("One more thing")
			r.session.Result(r.session.Call("TodoWrite", object{"todos": []object{{"content": "Fix it", "status": "pending"}}}), "", nil)
			r.session.Result(r.session.Call("TodoWrite", object{"todos": []object{{"content": "Fix it", "status": "completed"}}}), "", nil)
			return stopEvent()
		}, "hook")
	}},
	{"hook/mirror", func(r *race) {
		r.time(func() object {
			input := object{"todos": []object{{"content": "Fix it", "status": "in_progress"}}}
			r.session.Now = time.Now()
			return toolEvent("PostToolUse", r.session.Call("TodoWrite", input), "TodoWrite", input, nil)
		}, "hook", "--mirror")
	}},
}

// BenchmarkCall is the cost of each call once a transcript has been read.
func BenchmarkCall(b *testing.B) {
	folder := buildRacers(b)
	for _, call := range usualCalls {
		for _, megabytes := range []int64{0, 20} {
			b.Run(fmt.Sprintf("%s/after-%dMB", call.name, megabytes), func(b *testing.B) {
				call.race(newRace(b, folder, megabytes*1e6))
			})
		}
	}
}

// BenchmarkFirstRead is the cost of a transcript that has no saved state.
func BenchmarkFirstRead(b *testing.B) {
	folder := buildRacers(b)
	for _, megabytes := range []int64{20, 200} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			r := newRace(b, folder, megabytes*1e6)
			transcript, err := os.Stat(r.session.Path)
			succeeds(b, err)
			forget := func() object {
				if !strings.Contains(r.stored("sessions/"+r.session.ID+"/state.jsonl"), fmt.Sprint(`"offset":`, transcript.Size())) {
					b.Skip("this machine needs more than one call to read it")
				}
				succeeds(b, os.RemoveAll(string(r.data)))
				return nil
			}
			r.time(forget, "statusline")
			if runtime.GOOS == "linux" {
				program := r.program
				r.program = filepath.Join(folder, "peak")
				kibibytes, err := strconv.ParseFloat(r.run(r.payload(r.session, forget()), program, "statusline"), 64)
				succeeds(b, err)
				b.ReportMetric(kibibytes/1024, "peak-MiB")
			}
		})
	}
}
