package estimate_test

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/headway/headway/estimate"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// uneven is a full history, with about the level and the skew of real ones.
var uneven = slices.Repeat(seconds(45, 14, 110, 30, 60, 280, 20, 52, 75, 25), 4)

func scaled(times []time.Duration, factor float64) []time.Duration {
	out := make([]time.Duration, len(times))
	for i, t := range times {
		out[i] = time.Duration(float64(t) * factor)
	}
	return out
}

func near(got, want time.Duration, factor float64) bool {
	return math.Abs(math.Log(float64(got)/float64(want))) <= math.Log(factor)
}

func TestAnEstimateNeedsOnlySomethingLeft(t *testing.T) {
	var pace estimate.Pace
	if e := pace.TimeLeft(underWay(0, 6)); e.Firm || !near(e.Left, 6*time.Minute, 1.5) {
		t.Errorf("six steps with nothing timed: %+v", e)
	}
	if e := pace.TimeLeft(underWay(6, 6)); e.Known() {
		t.Errorf("a finished plan: %+v", e)
	}
}

func TestASteadyPlanCountsDownAtAnyPace(t *testing.T) {
	const steps = 6
	for _, step := range seconds(6, 60, 600) {
		history, previous := slices.Repeat([]time.Duration{step}, 40), estimate.Longest
		for elapsed := time.Duration(0); elapsed < steps*step; elapsed += step / 12 {
			done, truth := int(elapsed/step), steps*step-elapsed
			at := estimate.Progress{Left: steps - done, Total: steps, Active: 1, LeadIn: step}
			e := estimate.NewPace(history[:done], nil, history).TimeLeft(at.After(elapsed % step))
			if (e.Left-truth).Abs() > step/4+truth/10 || e.Left > previous+step/10 {
				t.Errorf("with %v left it says %v, after %v", truth, e.Left, previous)
			}
			if truth >= step && (truth < e.Low || truth > e.High || e.High > 5*e.Low) {
				t.Errorf("with %v left the range is %v to %v", truth, e.Low, e.High)
			}
			previous = e.Left
		}
	}
}

func TestASlowOrFastProjectIsEstimatedAtItsOwnScale(t *testing.T) {
	at := func(factor float64, done int, onStep time.Duration, unlisted bool) estimate.Estimate {
		times := scaled([]time.Duration{onStep, time.Minute}, factor)
		progress := estimate.Progress{Left: 6 - done, Total: 6, Active: 1, LeadIn: times[1], Unlisted: unlisted, FilesNamed: 5}
		return estimate.NewPace(scaled(uneven[:done], factor), nil, scaled(uneven, factor)).TimeLeft(progress.After(times[0]))
	}
	for _, factor := range []float64{0.1, 10, 100} {
		for done := range 6 {
			for _, onStep := range seconds(0, 40, 600) {
				for _, unlisted := range []bool{false, true} {
					got, usual := at(factor, done, onStep, unlisted), at(1, done, onStep, unlisted)
					want := scaled([]time.Duration{usual.Low, usual.Left, usual.High}, factor)
					if !near(got.Low, want[0], 1.3) || !near(got.Left, want[1], 1.3) || !near(got.High, want[2], 1.3) {
						t.Errorf("at %vx, %d done, %v on, unlisted %v: got %+v, want %v", factor, done, onStep, unlisted, got, want)
					}
				}
			}
		}
	}
}

func TestOneOddFirstStepStaysNearTheHistory(t *testing.T) {
	history := scaled(uneven, 4)
	usual := estimate.NewPace(seconds(240), nil, history).TimeLeft(underWay(1, 10)).Left
	for _, odd := range seconds(0, 5, 7200) {
		if got := estimate.NewPace([]time.Duration{odd}, nil, history).TimeLeft(underWay(1, 10)).Left; !near(got, usual, 1.6) {
			t.Errorf("a first step of %v moves %v to %v", odd, usual, got)
		}
	}
}

func TestManyStepsOutweighTheHistory(t *testing.T) {
	slow := scaled(uneven[:10], 10)
	got := estimate.NewPace(slow, nil, uneven).TimeLeft(underWay(10, 20)).Left
	if usual := estimate.NewPace(uneven[:10], nil, uneven).TimeLeft(underWay(10, 20)).Left; got < 4*usual {
		t.Errorf("ten steps at a tenth of the speed move %v only to %v", usual, got)
	}
}

func TestEditedFilesShortenAPlanWithNoList(t *testing.T) {
	pace, previous := estimate.NewPace(seconds(60, 60), nil, nil), estimate.Longest
	for edited := range 9 {
		e := pace.TimeLeft(estimate.Progress{Unlisted: true, Elapsed: 3 * time.Minute, FilesEdited: edited, FilesNamed: 8})
		if !e.Known() || e.Firm || e.Left >= previous {
			t.Errorf("%d files edited: %+v, after %v", edited, e, previous)
		}
		previous = e.Left
	}
	checked := estimate.Progress{Unlisted: true, Elapsed: 3 * time.Minute, FilesEdited: 8, FilesNamed: 8, Checked: true}
	if got := pace.TimeLeft(checked).Left; got >= previous {
		t.Errorf("a check that passed moves %v to %v", previous, got)
	}
}

func drawPace(t *rapid.T, times *rapid.Generator[time.Duration]) estimate.Pace {
	steps := rapid.SliceOfN(times, 0, 500)
	return estimate.NewPace(steps.Draw(t, "plan"), steps.Draw(t, "session"), steps.Draw(t, "history"))
}

func drawProgress(t *rapid.T, counts *rapid.Generator[int], times *rapid.Generator[time.Duration]) estimate.Progress {
	return estimate.Progress{
		Left: counts.Draw(t, "left"), Total: counts.Draw(t, "total"), Active: counts.Draw(t, "active"),
		Elapsed: times.Draw(t, "elapsed"), LeadIn: times.Draw(t, "lead-in"), Unlisted: rapid.Bool().Draw(t, "unlisted"),
		FilesEdited: counts.Draw(t, "edited"), FilesNamed: counts.Draw(t, "named"), Checked: rapid.Bool().Draw(t, "checked"),
	}
}

func TestAnyInputGivesAnOrderedRange(t *testing.T) {
	times := rapid.Map(rapid.Int64(), func(n int64) time.Duration { return time.Duration(n) })
	rapid.Check(t, func(t *rapid.T) {
		pace, at := drawPace(t, times), drawProgress(t, rapid.Int(), times)
		at.OnStep = times.Draw(t, "on step")
		e := pace.TimeLeft(at)
		if e.Known() != (at.Left > 0 || at.Unlisted) || e.Low < 0 || e.Low > e.Left || e.Left > e.High || e.High > estimate.Longest {
			t.Fatalf("%+v", e)
		}
		if plain, _ := pace.PlainTimeLeft(at); plain < 0 || pace.Step < 0 {
			t.Fatalf("the plain rule says %v, at a pace of %v", plain, pace.Step)
		}
	})
}

func TestTheEstimateIsCalmThroughALongStep(t *testing.T) {
	times := rapid.Map(rapid.Int64Range(0, 900), func(n int64) time.Duration { return time.Duration(n) * time.Second })
	rapid.Check(t, func(t *rapid.T) {
		pace, at := drawPace(t, times), drawProgress(t, rapid.IntRange(1, 500), times)
		previous, rising := pace.TimeLeft(at), false
		for onStep := time.Second; onStep < 3*time.Hour; onStep += max(time.Second, onStep/20) {
			e := pace.TimeLeft(at.After(onStep))
			if rising && (e.Left < previous.Left || e.High-e.Low < previous.High-previous.Low) {
				t.Fatalf("after %v it turns down again, from %+v to %+v", onStep, previous, e)
			}
			if !at.Unlisted && onStep >= 3*time.Minute && e.Left < time.Minute {
				t.Fatalf("after %v on one step it says %v", onStep, e.Left)
			}
			previous, rising = e, rising || e.Left > previous.Left
		}
		if !rising {
			t.Fatalf("three hours on, it has only fallen, to %+v", previous)
		}
	})
}

func BenchmarkTimeLeft(b *testing.B) {
	pace, at := estimate.NewPace(uneven[:3], uneven[:12], uneven), underWay(3, 8).After(2*time.Minute)
	for b.Loop() {
		pace.TimeLeft(at)
	}
}
