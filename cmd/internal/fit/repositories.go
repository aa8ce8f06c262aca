package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/headway/headway/cmd/internal/backtest"
)

// fullWeightPlans is how many plans a repository may have before each counts for less.
const fullWeightPlans = 10

// repositories maps the name of a folder of transcripts to its repository. A
// folder that it lacks is a repository of its own.
type repositories map[string]string

// readRepositories takes the first two columns of a tab-separated file, if a path is given.
func readRepositories(path string) (repositories, error) {
	r := repositories{}
	if path == "" {
		return r, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := r.parse(string(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

func (r repositories) parse(text string) error {
	for i, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		folder, rest, _ := strings.Cut(line, "\t")
		repository, _, _ := strings.Cut(rest, "\t")
		folder, repository = strings.TrimSpace(folder), strings.TrimSpace(repository)
		if folder == "" || repository == "" {
			return fmt.Errorf("line %d: want a folder's name, a tab and a repository", i+1)
		}
		r[folder] = repository
	}
	return nil
}

func (r repositories) of(run backtest.Run) string {
	folder := filepath.Dir(run.Transcript)
	return cmp.Or(r[filepath.Base(folder)], folder)
}

func (r repositories) sizes(runs []backtest.Run) map[string]int {
	sizes := map[string]int{}
	for _, run := range runs {
		sizes[r.of(run)]++
	}
	return sizes
}

// weights lets a large repository count as the square root of its size, so that
// no one author's habits set the coefficients. They add up to 1.
func (r repositories) weights(runs []backtest.Run) []float64 {
	sizes := r.sizes(runs)
	weights := make([]float64, len(runs))
	for i, run := range runs {
		weights[i] = min(1, math.Sqrt(fullWeightPlans/float64(sizes[r.of(run)])))
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

// deal puts each repository whole into one fold: the largest first, into the emptiest.
func (r repositories) deal(runs []backtest.Run) map[string]int {
	sizes := r.sizes(runs)
	names := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(sizes[b]-sizes[a], strings.Compare(a, b))
	})
	foldOf, filled := map[string]int{}, make([]int, folds)
	for _, name := range names {
		fold := slices.Index(filled, slices.Min(filled))
		foldOf[name] = fold
		filled[fold] += sizes[name]
	}
	return foldOf
}
