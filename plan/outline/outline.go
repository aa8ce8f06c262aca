// Package outline reads a plan's markdown as stages and steps.
package outline

import (
	"errors"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/headway/headway/match"
)

// MaxBytes is the size of the largest plan that Parse reads.
const MaxBytes = 1 << 20

// ErrTooLarge is returned for a plan of more than MaxBytes.
var ErrTooLarge = errors.New("the plan is larger than the limit of 1 MiB")

// An Outline is the work that a plan sets out.
type Outline struct {
	Stages []Stage  `json:"stages"`
	Files  []string `json:"files,omitempty"`
}

// A Stage is a run of steps under one heading. Its name may be empty.
type Stage struct {
	Name  string `json:"name"`
	Steps []Step `json:"steps"`
}

// A Step is one piece of work.
type Step struct {
	Title string   `json:"title"`
	Files []string `json:"files,omitempty"`
}

// Parse reads a plan.
func Parse(markdown string) (Outline, error) {
	if len(markdown) > MaxBytes {
		return Outline{}, ErrTooLarge
	}
	source := []byte(markdown)
	text := func(n ast.Node) string {
		if b, ok := n.(ast.BlockNode); ok && len(b.Source()) > 0 {
			return strings.TrimSpace(markdown[b.Source()[0].Start:b.Source()[0].Stop])
		}
		return ""
	}
	var o Outline
	stage := Stage{}
	flush := func() {
		if len(stage.Steps) > 0 {
			o.Stages = append(o.Stages, stage)
		}
	}
	for n := range parser.New().Parse(source).Children() {
		switch n.Kind() {
		case ast.KindHeading:
			flush()
			stage = Stage{Name: text(n)}
		case ast.KindList:
			for item := range n.Children() {
				step := Step{Title: text(item.FirstChild())}
				for i, part := range strings.Split(step.Title, "`") {
					if i%2 == 1 && strings.Contains(part, ".") {
						step.Files = append(step.Files, part)
						if !slices.Contains(o.Files, part) {
							o.Files = append(o.Files, part)
						}
					}
				}
				stage.Steps = append(stage.Steps, step)
			}
		}
	}
	flush()
	return o, nil
}

// Place returns the index of each title's stage, or -1.
func (o Outline) Place(titles []string) []int {
	var steps []string
	var stages []int
	for i, stage := range o.Stages {
		for _, step := range stage.Steps {
			steps, stages = append(steps, step.Title), append(stages, i)
		}
	}
	placed := match.Pair(steps, titles)
	for i, j := range placed {
		if j >= 0 {
			placed[i] = stages[j]
		}
	}
	return placed
}

// FileIndex returns the index in Files of an edited path, or -1.
func (o Outline) FileIndex(editedPath string) int {
	return slices.IndexFunc(o.Files, func(f string) bool { return strings.HasSuffix("/"+editedPath, "/"+f) })
}

// StepOf returns the index, among all steps, of the first that names a file, or -1.
func (o Outline) StepOf(fileIndex int) int {
	n := 0
	for _, stage := range o.Stages {
		for _, step := range stage.Steps {
			if fileIndex >= 0 && fileIndex < len(o.Files) && slices.Contains(step.Files, o.Files[fileIndex]) {
				return n
			}
			n++
		}
	}
	return -1
}
