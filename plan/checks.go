package plan

import "slices"

func (c ChecksRan) apply(t *Tracker, agent string) {
	if agent != "" || len(c.Names) == 0 {
		return
	}
	var names []string
	for _, name := range c.Names {
		if name = cleanTo(name, maxListName); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if !c.Failed {
		for _, l := range t.s.Lists {
			l.Files.Checked = len(l.Files.Edited) > 0
			if !slices.ContainsFunc(l.Failure, func(name string) bool { return !slices.Contains(names, name) }) {
				l.Failure = nil
			}
		}
		return
	}
	newest := slices.IndexFunc(t.s.Lists, func(l *list) bool { return l.Phase == running || l.finished() })
	if newest >= 0 && t.s.Lists[newest].Phase == running {
		t.s.Lists[newest].Failure = names
	}
}

// failureName names no check of a line that ran several: it has one exit status.
func failureName(checks []string) string {
	switch len(checks) {
	case 0:
		return ""
	case 1:
		return checks[0]
	default:
		return "check"
	}
}
