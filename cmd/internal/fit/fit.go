package main

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/headway/headway/cmd/internal/backtest"
	"github.com/headway/headway/estimate"
)

const (
	folds = 5

	// restraint holds a coefficient near its start where the data says little about it.
	restraint = 1e-3
)

// start is a guess in round numbers. Every fit begins here, not at the last one,
// so that it repeats and a held-out repository has no say in it.
var start = estimate.Model{
	Step: estimate.StepModel{Usual: 60, LeadIn: 0.2, PlanWeight: 2, SessionWeight: 0.5},
	List: estimate.ListModel{
		Due: 0.5, AtStart: 1, AtDue: 0.5, Overrun: 0.5, Drag: 0.5,
		Early: 1, Late: 1, Parallel: 0.5, NoneActive: 1,
	},
	ListRange:     estimate.ListRangeModel{Below: 1, Above: 1, FewBelow: 0.5, FewAbove: 0.5},
	Unlisted:      estimate.UnlistedModel{HeadStart: 3, Share: 0.5, Untouched: 0.5, AllEdited: 0.5, Checked: 1},
	UnlistedRange: estimate.UnlistedRangeModel{Below: 1, Above: 1},
}

// fit settles the best guess first, and then the range around it.
func fit(lists, unlisted []backtest.Run, r repositories) (*estimate.Model, error) {
	model := start
	for _, stage := range []struct {
		runs  []backtest.Run
		loss  loss
		parts []any
	}{
		{lists, guessLoss, []any{&model.Step, &model.List}},
		{lists, rangeLoss, []any{&model.ListRange}},
		{unlisted, guessLoss, []any{&model.Unlisted}},
		{unlisted, rangeLoss, []any{&model.UnlistedRange}},
	} {
		weights := r.weights(stage.runs)
		err := minimize(coefficientsOf(stage.parts), func() float64 { return stage.loss.mean(&model, stage.runs, weights) })
		if err != nil {
			return nil, err
		}
	}
	return &model, nil
}

// crossValidate returns a function that guesses at each run with a model that
// was fitted without its repository.
func crossValidate(corpus backtest.Corpus, r repositories) (func([]backtest.Run) []backtest.Guess, error) {
	foldOf := r.deal(slices.Concat(corpus.Lists, corpus.Unlisted))
	var models [folds]*estimate.Model
	var group errgroup.Group
	for fold := range models {
		others := func(runs []backtest.Run) []backtest.Run {
			return slices.DeleteFunc(slices.Clone(runs), func(run backtest.Run) bool { return foldOf[r.of(run)] == fold })
		}
		group.Go(func() (err error) {
			models[fold], err = fit(others(corpus.Lists), others(corpus.Unlisted), r)
			return err
		})
	}
	return func(runs []backtest.Run) (guesses []backtest.Guess) {
		for _, run := range runs {
			guesses = append(guesses, backtest.Guesses(models[foldOf[r.of(run)]], []backtest.Run{run})...)
		}
		return guesses
	}, group.Wait()
}

// A loss says how wrong an estimate was.
type loss func(e estimate.Estimate, truth time.Duration) float64

func (l loss) mean(model *estimate.Model, runs []backtest.Run, weights []float64) float64 {
	sum := 0.0
	for i, run := range runs {
		for _, look := range run.Looks {
			sum += weights[i] / float64(len(run.Looks)) * l(model.TimeLeft(look.Pace, look.Progress), look.Truth)
		}
	}
	return sum
}

// guessLoss is Welsch's: it presses hardest on misses of about 2x, and lets a
// plan that nothing could have foreseen go.
func guessLoss(e estimate.Estimate, truth time.Duration) float64 {
	miss := math.Log2(backtest.Ratio(truth, e.Left))
	return 1 - math.Exp(-miss*miss/2)
}

func rangeLoss(e estimate.Estimate, truth time.Duration) float64 {
	return quantileLoss(0.1, e.Low, truth) + quantileLoss(0.9, e.High, truth)
}

// quantileLoss is least when the truth is under the bound a share p of the time.
// Its corner is rounded, to give the optimizer a gradient.
func quantileLoss(p float64, bound, truth time.Duration) float64 {
	const rounding = 0.02
	miss := math.Log2(backtest.Ratio(truth, bound))
	return math.Hypot(miss, rounding) + (2*p-1)*miss
}

// coefficientsOf returns the fields of some pointers to structs of float64s.
func coefficientsOf(parts []any) []*float64 {
	var coefficients []*float64
	for _, part := range parts {
		for _, field := range reflect.ValueOf(part).Elem().Fields() {
			coefficients = append(coefficients, field.Addr().Interface().(*float64))
		}
	}
	return coefficients
}

// minimize leaves the coefficients where cost is least. It searches their
// logarithms, which keeps them positive.
func minimize(coefficients []*float64, cost func() float64) error {
	from := make([]float64, len(coefficients))
	for i, c := range coefficients {
		from[i] = math.Log(*c)
	}
	objective := func(logs []float64) float64 {
		for i, c := range coefficients {
			*c = math.Exp(logs[i])
		}
		distance := floats.Distance(logs, from, 2)
		return cost() + restraint*distance*distance
	}
	problem := optimize.Problem{
		Func: objective,
		Grad: func(gradient, logs []float64) { fd.Gradient(gradient, objective, logs, &fd.Settings{Step: 1e-6}) },
	}
	settings := &optimize.Settings{
		GradientThreshold: 1e-4,
		Converger:         &optimize.FunctionConverge{Absolute: 1e-6, Iterations: 3},
	}
	result, err := optimize.Minimize(problem, from, settings, &optimize.BFGS{})
	// The model has corners, where a line search can go no further.
	if err != nil && !errors.Is(err, optimize.ErrLinesearcherFailure) {
		return err
	}
	objective(result.X)
	return nil
}
