package outline

import (
	"slices"
	"strings"
)

// A draft is a step as the plan wrote it.
type draft struct {
	stage *section // nil for a stage with no name
	title string
	label string
	lines []string
}

func draftSteps(plan *section) []draft {
	if steps := numberedSections(plan); len(steps) >= 2 {
		return fromHeadings(plan, steps)
	}
	return fromLists(plan)
}

func (s *section) asStep(stage *section) draft {
	return draft{stage: stage, title: s.title, label: s.label, lines: s.workLines()}
}

// A standing says how likely a numbered heading is to be a step. Plans number
// their design points and their files too, and only the best standing counts.
type standing uint8

const (
	inDesign standing = iota
	inFileList
	inWork
	declared // it says "Step" or "Phase"
)

// numberedSections returns the outermost numbered sections that are steps.
func numberedSections(plan *section) map[*section]bool {
	var found [declared + 1][]*section
	var visit func(parent *section, within standing)
	visit = func(parent *section, within standing) {
		for _, s := range parent.children {
			// "1. Context" numbers a chapter, but under "Changes" it is a change.
			chapter := s.unit == bare && parent == plan && s.topic != work
			switch {
			case s.topic == checking && s.unit == unnumbered, s.topic == background && (s.unit != bare || chapter):
			case s.unit >= stepUnit:
				found[declared] = append(found[declared], s)
			case s.unit != unnumbered && !chapter:
				found[within] = append(found[within], s)
			case s.topic == design:
				visit(s, inDesign)
			case s.topic == fileList:
				visit(s, inFileList)
			case s.topic == work:
				visit(s, within)
			case s.topic != checking:
				visit(s, inWork)
			}
		}
	}
	visit(plan, inWork)

	steps := map[*section]bool{}
	for _, sections := range slices.Backward(found[:]) {
		for _, s := range sections {
			steps[s] = true
		}
		if len(steps) >= 2 {
			break
		}
	}
	return steps
}

// fromHeadings makes a step of each numbered section. The checks, tests and docs
// that a plan appends to them without a number are a step each.
func fromHeadings(plan *section, numbered map[*section]bool) []draft {
	var drafts []draft
	var visit func(parent, stage *section)
	visit = func(parent, stage *section) {
		for _, s := range parent.children {
			switch {
			case numbered[s]:
				drafts = append(drafts, s.numberedSteps(stage)...)
			case s.topic == checking && len(drafts) > 0:
				drafts = append(drafts, s.asStep(s))
			case s.topic == work:
				before := len(drafts)
				if visit(s, s); len(drafts) == before && before > 0 && isFollowUp(s.title) {
					drafts = append(drafts, s.asStep(s))
				}
			case s.topic != background:
				visit(s, stage)
			}
		}
	}
	visit(plan, nil)
	return drafts
}

func isFollowUp(title string) bool {
	first, _, _ := strings.Cut(strings.ToLower(mainClause(title)), " ")
	return slices.Contains([]string{"test", "tests", "docs", "documentation", "cleanup"}, first)
}

// numberedSteps returns a numbered section as one step, or as a stage of the
// numbered sections within it.
func (s *section) numberedSteps(stage *section) []draft {
	var parts []draft
	for _, child := range s.children {
		if child.unit != unnumbered && (child.topic != background || child.unit == bare) {
			parts = append(parts, child.asStep(s))
		}
	}
	switch {
	case len(parts) >= 2 || len(parts) == 1 && s.unit == phaseUnit:
		parts[0].lines = append(parts[0].lines, s.lines...)
		return parts
	case s.unit == phaseUnit:
		return []draft{s.asStep(s)}
	default:
		return []draft{s.asStep(stage)}
	}
}

// fromLists makes a stage of each top section, and steps of its list items.
func fromLists(plan *section) []draft {
	sections := slices.DeleteFunc(slices.Clone(plan.children), func(s *section) bool { return s.topic.isAside() })
	if slices.ContainsFunc(sections, (*section).isElaborate) {
		return fromProse(plan, sections)
	}
	var drafts []draft
	for _, s := range sections {
		drafts = s.appendItems(drafts, s)
	}
	// A list above the first stage is a summary, unless it is all the work there is.
	if !slices.ContainsFunc(drafts, func(d draft) bool { return d.stage.topic != checking }) {
		if own := itemSteps(plan.items, nil); len(own) > 0 {
			return append(own, drafts...)
		}
		return fromProse(plan, sections)
	}
	return drafts
}

func (s *section) appendItems(drafts []draft, stage *section) []draft {
	drafts = append(drafts, itemSteps(s.items, stage)...)
	for _, child := range s.children {
		if !child.topic.isAside() {
			drafts = child.appendItems(drafts, stage)
		}
	}
	return drafts
}

func itemSteps(items []item, stage *section) []draft {
	drafts := make([]draft, len(items))
	for i, it := range items {
		drafts[i] = draft{stage: stage, title: it.title, lines: it.lines}
	}
	return drafts
}

// isElaborate reports whether a section is more than lists with a line to introduce
// each, so that its bullets are likely to be detail.
func (s *section) isElaborate() bool {
	if len(s.children) > 0 {
		return slices.ContainsFunc(s.children, func(c *section) bool { return c.prose || namesFile(c.title) })
	}
	listed := 0
	for _, it := range s.items {
		listed += len(it.lines)
	}
	return len(s.lines)-listed > maxIntroLines
}

const maxIntroLines = 2

// fromProse reads a plan that explains its work at length without numbering it.
// Each source of steps is tried in turn, and the checks are one step at the end.
func fromProse(plan *section, sections []*section) []draft {
	var drafts []draft
	for _, source := range []func(*section) []draft{orderedSteps, describedSteps, designedSteps} {
		for _, s := range sections {
			drafts = append(drafts, source(s)...)
		}
		if len(drafts) > 0 {
			break
		}
	}
	if len(drafts) == 0 {
		drafts = itemSteps(plan.items, nil)
	}
	for _, s := range sections {
		if s.topic == checking {
			drafts = append(drafts, s.asStep(s))
		}
	}
	return drafts
}

// orderedSteps returns the numbered list of an "Implementation order" or the like.
func orderedSteps(s *section) []draft {
	if s.topic != sequence && (s.topic != generic || len(s.children) > 0) {
		return nil
	}
	return itemSteps(slices.DeleteFunc(slices.Clone(s.items), func(it item) bool { return !it.ordered }), nil)
}

// describedSteps returns the subsections of a section of work, or else the section.
func describedSteps(s *section) []draft {
	if s.topic != work && s.topic != generic {
		return nil
	}
	return s.parts()
}

func designedSteps(s *section) []draft {
	if s.topic != design {
		return nil
	}
	return s.parts()
}

func (s *section) parts() []draft {
	var stage *section
	if s.topic == work {
		stage = s
	}
	var drafts []draft
	for _, child := range s.children {
		if !child.topic.isAside() {
			drafts = append(drafts, child.asStep(stage))
		}
	}
	if len(drafts) == 0 && (len(s.lines) > 0 || s.prose || s.topic == work) {
		return []draft{s.asStep(nil)}
	}
	return drafts
}
