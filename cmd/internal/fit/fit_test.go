package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/internal/backtest"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/estimate"
)

// simulate returns a repository's runs, which take factor times what the starting
// model says, with log-normal noise.
func simulate(repository int, factor float64, unlisted bool) []backtest.Run {
	random := rand.New(rand.NewPCG(1, uint64(repository)))
	runs := make([]backtest.Run, 4)
	for i := range runs {
		runs[i].Transcript = fmt.Sprintf("/corpus/%d/%d.jsonl", repository, i)
		for range 20 {
			left := 1 + random.IntN(8)
			at := estimate.Progress{Left: left, Total: 8, Active: 1, Unlisted: unlisted, FilesEdited: 8 - left, FilesNamed: 8}
			at = at.After(time.Duration(random.IntN(300)) * time.Second)
			truth := float64(start.TimeLeft(estimate.Pace{}, at).Left) * factor * math.Exp(random.NormFloat64()/2)
			runs[i].Looks = append(runs[i].Looks, backtest.Look{Progress: at, Truth: time.Duration(truth)})
		}
	}
	return runs
}

func corpusOf(factors ...float64) (c backtest.Corpus) {
	for repository, factor := range factors {
		c.Lists = append(c.Lists, simulate(repository, factor, false)...)
		c.Unlisted = append(c.Unlisted, simulate(repository, factor, true)...)
	}
	return c
}

func TestAFitIsCalibratedOnRepositoriesItHasNotSeen(t *testing.T) {
	corpus := corpusOf(3, 3, 3, 3, 3)
	heldOut, err := crossValidate(corpus, nil)
	if err != nil {
		t.Fatal(err)
	}
	report := corpus.Report(heldOut)
	for _, score := range []backtest.Score{report.Lists.All.Headway, report.Unlisted.Headway} {
		if math.Abs(score.Bias-1) > 0.1 || math.Abs(score.Range.Held-0.8) > 0.05 || score.Within2x < 0.75 {
			t.Errorf("%+v with range %+v", score, *score.Range)
		}
	}

	var plot struct {
		Dots []struct{} `xml:"g>circle"`
	}
	if err := xml.Unmarshal(plotOf(report), &plot); err != nil {
		t.Fatal(err)
	}
	if want := len(report.Lists.Calibration) + len(report.Unlisted.Calibration); len(plot.Dots) != want {
		t.Errorf("the plot has %d dots for %d bands", len(plot.Dots), want)
	}
}

func TestARepositoryHasNoSayInItsOwnGuesses(t *testing.T) {
	var guesses [2][]backtest.Guess
	for i, factor := range []float64{1, 2} {
		heldOut, err := crossValidate(corpusOf(factor, 1, 1, 1, 1), nil)
		if err != nil {
			t.Fatal(err)
		}
		guesses[i] = heldOut(simulate(0, 1, false))
	}
	if a, b := guesses[0][0], guesses[1][0]; a != b {
		t.Errorf("its own slowness moved a guess from %v to %v", a.Left, b.Left)
	}
}

func TestALargeRepositoryCountsAsTheRootOfItsSize(t *testing.T) {
	r := repositories{"a": "large", "b": "large"}
	runs := []backtest.Run{{Transcript: "/small/1.jsonl"}}
	for range 20 {
		runs = append(runs, backtest.Run{Transcript: "/a/1.jsonl"}, backtest.Run{Transcript: "/b/1.jsonl"})
	}
	if weights := r.weights(runs); math.Abs(weights[0]-1.0/21) > 1e-9 || math.Abs(weights[1]-0.5/21) > 1e-9 {
		t.Errorf("weights %v", weights[:2])
	}
}

func TestTheCommittedCoefficientsAreAsTheFitterWritesThem(t *testing.T) {
	committed, err := os.ReadFile("../../../estimate/fitted.go")
	if err != nil {
		t.Fatal(err)
	}
	model := estimate.Fitted()
	written, err := sourceOf(&model, backtest.Corpus{})
	if err != nil {
		t.Fatal(err)
	}
	_, want, _ := strings.Cut(string(committed), "var fitted")
	if _, got, _ := strings.Cut(string(written), "var fitted"); got == "" || got != want {
		t.Error(cmp.Diff(want, got))
	}
}

func TestTooFewTranscriptsWriteNothing(t *testing.T) {
	folder := t.TempDir()
	var output bytes.Buffer
	status := program().Main(cli.Env{Stdout: &output, Stderr: &output}, []string{"-model", folder + "/fitted.go", folder})
	if _, err := os.Stat(folder + "/fitted.go"); status != 1 || err == nil || !strings.Contains(output.String(), "too few transcripts") {
		t.Errorf("status %d, file error %v, output %q", status, err, &output)
	}
}

func TestGroupsAreReadAsASpreadsheetSavesThem(t *testing.T) {
	got := repositories{}
	if err := got.parse("\uFEFFa\tshop\tMIT\r\n\r\n b \tshop\r\n"); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(repositories{"a": "shop", "b": "shop"}, got); diff != "" {
		t.Error(diff)
	}
	if err := got.parse("a\tshop\nb,shop\n"); err == nil || !strings.HasPrefix(err.Error(), "line 2:") {
		t.Errorf("commas: got %v", err)
	}
}

func FuzzGroups(f *testing.F) {
	f.Add("\uFEFFa\tshop\tMIT\r\n\nb\t\n")
	f.Fuzz(func(t *testing.T, text string) {
		r := repositories{}
		_ = r.parse(text) // what it read before an error is held to the same rule
		for folder, repository := range r {
			if folder == "" || repository == "" || strings.ContainsAny(folder+repository, "\t\n") {
				t.Errorf("read %q as %q", folder, repository)
			}
		}
	})
}
