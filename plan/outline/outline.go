// Package outline reads a plan's markdown as stages and steps, notes the files
// that it means to change, and places a later to-do list into its stages.
//
// Plans come in two shapes. Where work is set out under numbered headings
// ("### 1. Add the handler", "## Step 2: Wire it up"), each heading is a step
// and its bullets are detail. Otherwise headings are stages and top-level list
// items are steps. In both, sections that are not work, such as Context, Risks
// or Files to change, give no steps.
package outline

import (
	"errors"
	"strings"
)

// The largest plan that [Parse] reads.
const (
	MaxBytes = 1 << 20
	MaxSteps = 500
)

// The errors of [Parse], one for each limit.
var (
	ErrTooLarge     = errors.New("the plan is larger than the limit of 1 MiB")
	ErrTooManySteps = errors.New("the plan has more than the limit of 500 steps")
)

// An Outline is the work that a plan sets out. It survives a round trip through JSON.
type Outline struct {
	Stages []Stage `json:"stages"`

	// Files are those that the plan means to change, with forward slashes, in the
	// order first named. Only the first 500 are kept.
	Files []string `json:"files,omitempty"`
}

// A Stage is a run of one or more steps.
type Stage struct {
	// Name is empty where the plan gives none that says anything, as for numbered
	// headings under "Implementation".
	Name  string `json:"name"`
	Steps []Step `json:"steps"`
}

// A Step is one piece of work.
type Step struct {
	Title string   `json:"title"`           // without markup or numbering; 200 characters at most
	Label string   `json:"label,omitempty"` // the numbering of its heading: "2", "3.1", "b"
	Files []string `json:"files,omitempty"` // those of Outline.Files that it names
	Terms []byte   `json:"terms,omitempty"` // a digest of its text, for Place
}

// Parse reads a plan. Any text within the limits is a plan, perhaps of no steps.
func Parse(markdown string) (Outline, error) {
	if len(markdown) > MaxBytes {
		return Outline{}, ErrTooLarge
	}
	document := readSections(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(markdown, "\ufeff")))
	drafts := draftSteps(document)
	if len(drafts) > MaxSteps {
		return Outline{}, ErrTooManySteps
	}

	files, filesByStep := findFiles(document, drafts)
	o := Outline{Files: files}
	titles := newTitleReader()
	for i, d := range drafts {
		if i == 0 || d.stage != drafts[i-1].stage {
			o.Stages = append(o.Stages, Stage{Name: titles.stageName(d.stage)})
		}
		stage := &o.Stages[len(o.Stages)-1]
		stage.Steps = append(stage.Steps, Step{
			Title: titles.stepTitle(d.title),
			Label: d.label,
			Files: filesByStep[i],
			Terms: digest(d.lines, len(drafts)),
		})
	}
	return o, nil
}
