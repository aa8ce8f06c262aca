package match

import "strings"

// stem returns what the forms of an English word have in common.
func stem(w string) string {
	switch w {
	case "authentication", "authenticate":
		return "auth"
	case "configuration", "configure", "configured", "configuring":
		return "config"
	case "docs", "documentation", "document", "documented", "documenting":
		return "doc"
	case "database", "databases":
		return "db"
	case "dependency", "dependencies":
		return "dep"
	case "repository", "repositories":
		return "repo"
	case "environment", "environments":
		return "env"
	case "application", "applications":
		return "app"
	case "verification":
		return "verif"
	case "wrote", "written":
		return "writ"
	case "built":
		return "build"
	case "ran":
		return "run"
	}
	if !strings.HasSuffix(w, "ss") {
		w = trim(w, "s", 3)
	}
	w = trim(trim(trim(w, "ing", 3), "ed", 3), "ion", 5)
	w = trim(trim(trim(trim(w, "e", 3), "at", 5), "y", 4), "i", 4)
	if n := len(w); n > 3 && w[n-1] == w[n-2] && isASCIILetter(w[n-1]) {
		w = w[:n-1]
	}
	return w
}

// trim takes an ending off w, if that leaves at least keep letters.
func trim(w, ending string, keep int) string {
	if len(w)-len(ending) < keep {
		return w
	}
	return strings.TrimSuffix(w, ending)
}

// isFiller reports whether a word says nothing about which step is meant.
func isFiller(w string) bool {
	switch w {
	case "a", "an", "the", "and", "or", "then", "also", "all", "any", "each", "its", "it", "their", "our",
		"this", "that", "these", "those", "is", "are", "be", "as", "so", "up", "now", "properly", "correctly",
		"step", "phase", "done", "の", "を", "に", "は", "が", "と", "する", "的", "了", "을", "를":
		return true
	}
	return false
}

// preposition returns the relation that a word sets up, or "" if it sets up none.
func preposition(w string) string {
	switch w {
	case "to", "into", "onto", "→":
		return "to"
	case "with", "using", "via", "by":
		return "with"
	case "for", "of", "in", "on", "at":
		return "for"
	case "from":
		return w
	}
	return ""
}

// isParticle reports whether a word can change the meaning of the one before it.
func isParticle(w string) bool {
	switch w {
	case "in", "on", "up", "down", "out", "off":
		return true
	}
	return false
}

// changesWork reports whether adding a word, given as its stem, makes a title
// another job on the same subject: "Add the handler", "Add tests for the handler".
func changesWork(stemmed string) bool {
	switch stemmed {
	case "test", "doc", "review", "benchmark", "plan", "revert", "undo", "remov", "delet", "disabl", "deploy":
		return true
	}
	return false
}

// reversesOrRepeats reports whether a word undoes a title or asks for it once
// more, even from within parentheses.
func reversesOrRepeats(w string) bool {
	switch w {
	case "not", "don't", "never", "without", "again", "retry", "redo", "rerun", "re-run", "round", "second", "another", "remaining",
		"不", "再", "ない", "しない":
		return true
	}
	return false
}

// A verbSense is a set of things that a title's opening verb can mean.
type verbSense uint16

const (
	compose verbSense = 1 << iota
	construct
	alter
	discard
	execute
	confirm
	repair
	connect
	reshape
	prepare
	study
)

// sense returns what a verb, given as its stem, can mean. Verbs with a sense in
// common can stand for each other.
func sense(stemmed string) verbSense {
	switch stemmed {
	case "add", "creat", "implement", "introduc", "mak":
		return compose | construct
	case "writ", "defin":
		return compose
	case "build":
		return construct
	case "updat", "modif", "chang", "edit", "adjust", "revis":
		return alter
	case "remov", "delet", "drop":
		return discard
	case "run", "execut":
		return execute
	case "verif", "check", "valid", "confirm", "ensur":
		return confirm
	case "fix", "repair", "resolv", "correct":
		return repair
	case "wir", "connect", "hook":
		return connect
	case "refactor", "rework", "restructur":
		return reshape
	case "set", "setup", "config":
		return prepare
	case "investig", "explor", "examin", "analyz", "research":
		return study
	}
	return 0
}
