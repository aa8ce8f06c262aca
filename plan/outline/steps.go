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
	steps, standing := numberedSections(plan)
	switch {
	case steps == nil:
		return fromLists(plan)
	case standing < inWork && len(orderedSteps(plan)) > 0:
		return fromProse(plan)
	default:
		return fromHeadings(plan, steps)
	}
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

// numberedSections returns the outermost numbered sections that are steps, if
// there are two or more, and their standing.
func numberedSections(plan *section) (map[*section]bool, standing) {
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
	for rank, sections := range slices.Backward(found[:]) {
		for _, s := range sections {
			steps[s] = true
		}
		if len(steps) >= 2 {
			return steps, standing(rank)
		}
	}
	return nil, inDesign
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
	return slices.Contains([]string{"test", "tests", "docs", "documentation", "cleanup"}, first) || namesFile(first)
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
	case len(parts) >= 2 && s.unit != stepUnit || len(parts) == 1 && s.unit == phaseUnit:
		parts[0].lines = append(parts[0].lines, s.lines...)
		return parts
	case s.unit == phaseUnit:
		return []draft{s.asStep(s)}
	default:
		return []draft{s.asStep(stage)}
	}
}
