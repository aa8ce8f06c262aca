package plan

import (
	"slices"

	"github.com/headway/headway/plan/outline"
)

// fileProgress follows an approved plan that has no list, by the files it names.
type fileProgress struct {
	Named   int   `json:"named,omitempty"`
	Edited  []int `json:"edited,omitempty"`  // indexes in the outline's files
	Step    int   `json:"step,omitempty"`    // the one that names the file last edited, or -1
	Checked bool  `json:"checked,omitempty"` // a check passed after Edited last grew

	TurnOver    bool `json:"turnOver,omitempty"` // it is kept only for a subagent
	Interrupted bool `json:"interrupted,omitempty"`
}

func (f *fileProgress) count() FileCount { return FileCount{Edited: len(f.Edited), Named: f.Named} }

func (f *fileProgress) describe(p *Plan) {
	p.Files, p.Current = f.count(), f.Step
	p.Progress.Unlisted, p.Progress.Checked = true, f.Checked
	p.Progress.FilesEdited, p.Progress.FilesNamed = p.Files.Edited, p.Files.Named
}

func (c PlanApproved) apply(t *Tracker, agent string) {
	if agent != "" {
		return
	}
	approved, err := outline.Parse(c.Markdown)
	if err != nil {
		InputSkipped{"an approved plan: " + err.Error()}.apply(t, "")
		return
	}
	// Claude's own list was for the planning, or for the work before it.
	for _, l := range slices.Backward(t.s.Lists) {
		t.finalize(l)
		l.Placed = false
		if l.Phase == running && l.ID.Name == "" {
			t.sendAway(l)
		}
	}
	t.s.Outline, t.s.OutlineQuiet = &approved, heard
	l := t.begin(ListID{Source: PlanMode})
	if l == nil {
		return
	}
	l.Stages = stageNames(&approved)
	for i, stage := range approved.Stages {
		for _, step := range stage.Steps {
			l.LastKey++
			l.Steps = append(l.Steps, Step{Key: l.LastKey, Title: Clean(step.Title), Stage: i, State: Pending})
		}
	}
	l.Files = fileProgress{Named: len(approved.Files), Step: -1}
	t.measurePace()
}

func (c FileEdited) apply(t *Tracker, _ string) {
	l := t.find(ListID{Source: PlanMode})
	if l == nil || t.s.Outline == nil {
		return
	}
	file := t.s.Outline.FileIndex(c.Path)
	if file < 0 {
		return
	}
	if step := t.s.Outline.StepOf(file); step < len(l.Steps) {
		l.Files.Step = step
	}
	if !slices.Contains(l.Files.Edited, file) {
		l.Files.Edited = append(l.Files.Edited, file)
		l.Files.Checked, l.Dismissed = false, false
	}
}

// endUnlisted ends an approved plan whose turn is over, unless a subagent works on.
func (t *Tracker) endUnlisted(l *list) {
	if countSubagents(t.s.Jobs) > 0 {
		return
	}
	if !l.Files.Interrupted {
		t.ended = append(t.ended, Receipt{
			PlanSeq: l.Seq, List: l.ID, At: t.s.Clock.Now, Total: t.s.Clock.Work - l.Timing.Start,
			Steps: len(l.Steps), Files: l.Files.count(),
		})
	}
	t.retire(l)
}

// place puts steps into an outline's stages. A list with no step that belongs
// there stays flat.
func (l *list) place(steps []Step, approved *outline.Outline) {
	l.Stages, l.Placed = nil, true
	for i, stage := range approved.Place(titlesOf(steps)) {
		steps[i].Stage = stage
		if stage != NoStage && l.Stages == nil {
			l.Stages = stageNames(approved)
		}
	}
	for i, s := range l.Timing.Spans {
		if s.Stage >= len(l.Stages) {
			l.Timing.Spans[i].Stage = NoStage
		}
	}
}

func stageNames(approved *outline.Outline) []string {
	names := make([]string, len(approved.Stages))
	for i, stage := range approved.Stages {
		names[i] = Clean(stage.Name)
	}
	return names
}
