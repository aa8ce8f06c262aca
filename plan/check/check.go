// Package check finds the tests, builds and linters that a shell line runs.
//
// A check is known by its name alone, such as "npm test" or "pytest". Every name
// comes from a fixed vocabulary, so no argument of a command is ever kept.
//
// Lines are read as Bash. One that does not parse, is over 64 KiB or nests
// brackets more than 32 deep has no checks.
package check

import (
	"slices"
	"strings"
)

const (
	maxLength   = 64 << 10
	maxBrackets = 32
)

// Names returns the checks that passed if a line exits with 0, each once, in
// order. It leaves out a check whose status is lost, as in "npm test | tail" or
// "npm test || true".
func Names(commandLine string) []string {
	var r reader
	return distinct(r.script(commandLine).withoutOthers())
}

// Blamed returns the checks that answer for a line's non-zero exit status: one
// of them failed. They are its [Names], or none when some other command that can
// fail has the last word, as in "npm test && git push". Commands that lead up to
// a check, as in "cd app && npm test", are taken to have worked.
func Blamed(commandLine string) []string {
	var r reader
	return distinct(r.script(commandLine).checks())
}

func distinct(names []string) []string {
	var once []string
	for _, name := range names {
		if !slices.Contains(once, name) {
			once = append(once, name)
		}
	}
	return once
}

// worthParsing turns most lines away in one pass, with no allocation.
func worthParsing(line string) bool {
	return len(line) <= maxLength && mentionsProgram(line) && shallow(line)
}

func mentionsProgram(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if _, known := lookup(word); known {
			return true
		}
	}
	return false
}

func shallow(line string) bool {
	depth := 0
	for i := range len(line) {
		switch line[i] {
		case '(', '{':
			if depth++; depth > maxBrackets {
				return false
			}
		case ')', '}':
			depth = max(depth-1, 0)
		}
	}
	return true
}
