package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

// A timedSession has testdata/stopwatch around the mod's hooks and around its core.
type timedSession struct {
	*session
	log string
}

// A lap is one hook's or message's time, and the core's memory after it.
type lap struct{ ms, bytes float64 }

func startTimed(b *testing.B) timedSession {
	s := install(b, setup{Config: ht.Config{Env: todoWrite}, noMod: true})
	mod, stopwatch := copyOfMod(b, s.Host), filepath.Join(s.Home, "stopwatch")
	if err := os.CopyFS(stopwatch, os.DirFS(filepath.Join("testdata", "stopwatch"))); err != nil {
		b.Fatal(err)
	}
	core := filepath.Join(mod, "hooks", "core.ts")
	s.WriteFile(filepath.Join(mod, "hooks", "real.ts"), "import { watchedWebAssembly as WebAssembly } from './core'\n"+readFile(b, core))
	s.WriteFile(core, strings.NewReplacer("../../../../../plugin/hooks/core", "./real", "../../../../../plugin/hooks/", "./").
		Replace(readFile(b, filepath.Join(stopwatch, "core.ts"))))

	timed := timedSession{s, filepath.Join(s.Home, "debug.log")}
	s.launch("--plugin-dir", stopwatch, "--plugin-dir", mod, "--debug-file", timed.log).Prompt("Get to work")
	return timed
}

// laps waits for at least n laps of one name.
func (s timedSession) laps(name string, n int) (laps []lap) {
	pattern := regexp.MustCompile(`timed ` + name + ` ([\d.e-]+) (\d+)`)
	ht.Eventually(s.t, fmt.Sprint(n, " laps of ", name), func() bool {
		laps = nil
		for _, match := range pattern.FindAllStringSubmatch(readFile(s.t, s.log), -1) {
			ms, _ := strconv.ParseFloat(match[1], 64)
			bytes, _ := strconv.ParseFloat(match[2], 64)
			laps = append(laps, lap{ms, bytes})
		}
		return len(laps) >= n
	})
	return laps
}

func (s timedSession) medianMs(name string, n int) float64 {
	var times []float64
	for _, l := range s.laps(name, n) {
		times = append(times, l.ms)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// manyTitles are all different. Each round rewords another five of them.
func manyTitles(steps, round int) []string {
	verbs := []string{"Add", "Move", "Test", "Document", "Index", "Validate", "Cache"}
	nouns := []string{"invoice", "customer", "refund", "shipment", "coupon", "audit", "session", "payout", "stock"}
	parts := []string{"handler", "schema", "report", "worker", "webhook", "export", "filter", "form"}
	titles := make([]string, steps)
	for i := range titles {
		titles[i] = fmt.Sprintf("%s the %s %s in the billing service", verbs[i%7], nouns[i%9], parts[i%8])
		if (i+steps-5*round%steps)%steps < 5*(round%2) {
			titles[i] += " package"
		}
	}
	return titles
}

// BenchmarkHost plays one session for each case, whatever the iteration count.
// Its figures are medians of what the host and the mod measured from inside.
func BenchmarkHost(b *testing.B) {
	const rounds = 15
	b.Run("hooks", func(b *testing.B) {
		s := startTimed(b)
		s.Play(ht.WriteTodos(1, healthSteps...))
		for range 3 * rounds {
			s.Play(s.write("routes.go"), ht.Shell("true && go vet ./... 2>&1 | tail -n 1"))
		}
		b.ReportMetric(s.medianMs("hook-start", 1), "ms/start")
		b.ReportMetric(s.medianMs("hook-call", 6*rounds), "ms/call")
		b.ReportMetric(s.medianMs("call", 6*rounds), "ms/call-in-core")
		b.ReportMetric(0, "ns/op")
	})
	for _, steps := range []int{30, 500} {
		b.Run(fmt.Sprint(steps, "-steps"), func(b *testing.B) {
			s := startTimed(b)
			for round := range rounds {
				s.Play(ht.WriteTodos(round, manyTitles(steps, round)...))
			}
			b.ReportMetric(s.medianMs("call", rounds), "ms/update")
			b.ReportMetric(s.medianMs("tick", rounds), "ms/tick")
			b.ReportMetric(s.medianMs("draw", rounds), "ms/draw")
			b.ReportMetric(0, "ns/op")
		})
	}
	b.Run("100000-events", func(b *testing.B) {
		s := startTimed(b)
		for done := range len(threeSteps) + 1 {
			s.Play(ht.WriteTodos(done, threeSteps...), s.write("routes.go"))
		}
		s.endTurn()
		const soaks = 20 // of 5,000 events
		var laps []lap
		for i := range soaks {
			s.Prompt("/headway soak")
			laps = s.laps("soak", i+1)
		}
		b.ReportMetric(laps[1].bytes/(1<<20), "MiB-after-10000")
		b.ReportMetric(laps[soaks-1].bytes/(1<<20), "MiB-after-100000")
		b.ReportMetric(0, "ns/op")
	})
}
