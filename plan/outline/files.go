package outline

import (
	"path"
	"slices"
	"strings"
)

// maxFiles bounds the files of a plan, and maxStepFiles those of one step.
const (
	maxFiles     = 500
	maxStepFiles = 50
)

// FileIndex returns the index in Files of the file at editedPath, or -1. A plan
// names files by the end of their path, and the longest name that fits wins.
// Either kind of slash separates folders, and a path with a drive letter matches
// in any case.
func (o Outline) FileIndex(editedPath string) int {
	edited := path.Clean(strings.ReplaceAll(editedPath, `\`, "/"))
	windows := len(edited) > 1 && edited[1] == ':'
	if windows {
		edited = strings.ToLower(edited)
	}
	best := -1
	for i, name := range o.Files {
		if windows {
			name = strings.ToLower(name)
		}
		if endsWithPath(edited, name) && (best < 0 || len(name) > len(o.Files[best])) {
			best = i
		}
	}
	return best
}

// StepOf returns the first step that names Files[fileIndex], as an index among
// the steps of all stages, or -1.
func (o Outline) StepOf(fileIndex int) int {
	if fileIndex < 0 || fileIndex >= len(o.Files) {
		return -1
	}
	index := 0
	for _, stage := range o.Stages {
		for _, step := range stage.Steps {
			if slices.Contains(step.Files, o.Files[fileIndex]) {
				return index
			}
			index++
		}
	}
	return -1
}

// endsWithPath reports whether end is whole, or some of its last elements.
func endsWithPath(whole, end string) bool {
	before, found := strings.CutSuffix(whole, end)
	return found && (before == "" || before[len(before)-1] == '/' || strings.HasPrefix(end, "/"))
}

// findFiles returns the files that a plan means to change, and those of each step.
func findFiles(plan *section, drafts []draft) (all []string, byStep [][]string) {
	var set fileSet
	named := make([][]mention, len(drafts))
	for i, d := range drafts {
		for m := range d.mentions {
			if len(named[i]) < maxFiles {
				named[i] = append(named[i], m)
			}
			if m.intent == changed {
				set.add(m.path)
			}
		}
	}
	set.addListed(plan, false)
	all = set.distinct()

	// A step that only passes over a file gets it if no step sets out to change it.
	byStep = make([][]string, len(drafts))
	claimed := map[string]intent{}
	for _, wanted := range []intent{changed, passing} {
		for i, ms := range named {
			for _, m := range ms {
				if m.intent != wanted || len(byStep[i]) == maxStepFiles {
					continue
				}
				if file := set.resolve(m.path); file != "" && claimed[file] <= wanted && !slices.Contains(byStep[i], file) {
					byStep[i], claimed[file] = append(byStep[i], file), wanted
				}
			}
		}
	}
	return all, byStep
}

// mentions yields the files that a step changes or passes over. A file in its
// title or at the start of a line is changed, unless the step is only a check.
func (d draft) mentions(yield func(mention) bool) {
	check := d.stage != nil && d.stage.topic == checking
	for n, line := range d.lines {
		for m := range mentions(line) {
			if m.intent == consulted || check && m.intent != changed {
				continue
			}
			if n == 0 || m.intent == leading {
				m.intent = changed
			}
			if !yield(m) {
				return
			}
		}
	}
}

// A fileSet gathers the names by which a plan calls its files. One file may have
// several: "routes.go" and "api/routes.go".
type fileSet struct {
	names  []string
	byBase map[string][]string
	full   map[string]string // resolve's answers
}

func (f *fileSet) add(name string) {
	base := path.Base(name)
	if len(f.names) == maxFiles || slices.Contains(f.byBase[base], name) {
		return
	}
	if f.byBase == nil {
		f.byBase, f.full = map[string][]string{}, map[string]string{}
	}
	name = strings.Clone(name)
	f.names, f.byBase[base] = append(f.names, name), append(f.byBase[base], name)
}

// addListed adds the files that lead the lines of "Files to change" sections.
func (f *fileSet) addListed(s *section, listing bool) {
	if listing {
		for _, line := range append([]string{s.title}, s.lines...) {
			for m := range mentions(line) {
				if m.intent >= leading {
					f.add(m.path)
				}
			}
		}
	}
	for _, child := range s.children {
		if child.topic != background {
			f.addListed(child, listing || child.topic == fileList)
		}
	}
}

// resolve returns the fullest name of the file called name, or "" if the plan
// changes no such file or several.
func (f *fileSet) resolve(name string) string {
	namesakes := f.byBase[path.Base(name)]
	if full, ok := f.full[name]; ok || len(namesakes) == 0 {
		return full
	}
	full := ""
	for _, other := range namesakes {
		if endsWithPath(other, name) && len(other) > len(full) {
			full = other
		}
	}
	for _, other := range namesakes {
		if endsWithPath(other, name) && other != name && !endsWithPath(full, other) {
			full = ""
		}
	}
	f.full[name] = full
	return full
}

// distinct returns each file once, under its fullest name.
func (f *fileSet) distinct() []string {
	var files []string
	for _, name := range f.names {
		if full := f.resolve(name); full != "" && !slices.Contains(files, full) {
			files = append(files, full)
		}
	}
	return files
}
