package backtest

import (
	"encoding/json"
	"io"
)

// A Report says how the estimate did on a corpus.
type Report struct {
	Transcripts int `json:"transcripts"`
	Projects    int `json:"projects"`
	BrokenLines int `json:"brokenLines"`

	Lists    ListReport     `json:"lists"`
	Unlisted UnlistedReport `json:"noList"`

	LeftOut []Omission `json:"leftOut"`
}

// A ListReport covers the finished lists.
type ListReport struct {
	Plans       int        `json:"plans"`
	All         Comparison `json:"allMoments"`
	Firm        Comparison `json:"firmMoments"` // the only ones at which the plain rule answers
	Calibration []Band     `json:"calibration"`
}

// A Comparison scores two estimators on the same moments.
type Comparison struct {
	Headway Score `json:"headway"`
	Plain   Score `json:"plain"`
}

// An UnlistedReport covers the approved plans, followed by their files alone.
type UnlistedReport struct {
	Plans       int    `json:"plans"`
	Headway     Score  `json:"headway"`
	Calibration []Band `json:"calibration"`
}

// Report scores what guess says about the corpus's lists and about its approved plans.
func (c Corpus) Report(guess func([]Run) []Guess) Report {
	lists, unlisted := guess(c.Lists), guess(c.Unlisted)
	firm := where(lists, func(g Guess) bool { return plainGuess(g.Look).Left > 0 })
	return Report{
		Transcripts: c.Transcripts, Projects: c.Projects, BrokenLines: c.BrokenLines, LeftOut: c.LeftOut,
		Lists:    ListReport{len(c.Lists), compare(lists), compare(firm), calibrate(lists)},
		Unlisted: UnlistedReport{len(c.Unlisted), ScoreOf(unlisted), calibrate(unlisted)},
	}
}

func compare(guesses []Guess) Comparison {
	plain := make([]Guess, len(guesses))
	for i, g := range guesses {
		plain[i] = plainGuess(g.Look)
	}
	return Comparison{ScoreOf(guesses), ScoreOf(plain)}
}

func plainGuess(look Look) Guess {
	left, _ := look.Pace.PlainTimeLeft(look.Progress)
	return Guess{Look: look, Left: left}
}

// Write prints the report as tables and charts, or as one line of JSON.
func (r Report) Write(w io.Writer, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	}
	_, err := io.WriteString(w, r.text())
	return err
}
