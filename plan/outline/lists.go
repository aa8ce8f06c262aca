package outline

import (
	"slices"
	"strings"
)

// fromLists makes a stage of each top section, and steps of its list items.
func fromLists(plan *section) []draft {
	sections := slices.DeleteFunc(slices.Clone(plan.children), func(s *section) bool { return s.topic.isAside() })
	recapped := slices.ContainsFunc(sections, func(s *section) bool { return s.topic == sequence }) && orderedSteps(plan) != nil
	if recapped || slices.ContainsFunc(sections, (*section).isElaborate) {
		return fromProse(plan)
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
		return fromProse(plan)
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

// fromProse reads a plan that explains its work at length without numbered
// headings. Each source of steps is tried in turn, and the checks are one step.
func fromProse(plan *section) []draft {
	drafts := orderedSteps(plan)
	if len(drafts) == 0 {
		drafts = describedSteps(plan, work, generic)
	}
	if len(drafts) == 0 {
		drafts = describedSteps(plan, design, fileList)
	}
	if len(drafts) == 0 {
		drafts = itemSteps(plan.items, nil)
	}
	for _, s := range plan.children {
		if s.topic == checking {
			drafts = append(drafts, s.asStep(s))
		}
	}
	return drafts
}

// orderedSteps returns the first numbered list under "Steps", "Implementation
// order" or the like.
func orderedSteps(plan *section) []draft {
	for _, s := range plan.children {
		if s.topic == sequence || s.topic == generic && len(s.children) == 0 {
			ordered := slices.DeleteFunc(slices.Clone(s.items), func(it item) bool { return !it.ordered })
			if len(ordered) >= 2 {
				return itemSteps(ordered, nil)
			}
		}
	}
	return nil
}

// describedSteps returns the parts of the top sections on the given topics.
func describedSteps(plan *section, topics ...topic) []draft {
	var drafts []draft
	for _, s := range plan.children {
		// Files with a heading each are where some plans describe the work.
		if slices.Contains(topics, s.topic) || s.topic == fileList && len(s.children) > 0 {
			drafts = append(drafts, s.parts(plan.title)...)
		}
	}
	return drafts
}

// parts returns a section's subsections as steps, or else its entries if it lists
// files, or else itself: under the plan's title, if its own is only "Change".
func (s *section) parts(planTitle string) []draft {
	var stage *section
	if s.topic == work {
		stage = s
	}
	var drafts []draft
	for _, child := range s.children {
		switch child.topic {
		case background:
		case fileList:
			if len(drafts) == 0 {
				drafts = itemSteps(child.items, stage)
			}
		default:
			drafts = append(drafts, child.asStep(stage))
		}
	}
	switch {
	case len(drafts) > 0:
		return drafts
	case s.topic == fileList:
		return itemSteps(s.items, nil)
	case len(s.lines) == 0 && !s.prose && s.topic != work:
		return nil
	}
	whole := s.asStep(nil)
	if s.topic != work && planTitle != "" {
		whole.title = strings.TrimPrefix(planTitle, "Plan: ")
	}
	return []draft{whole}
}
