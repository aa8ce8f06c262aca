package outline

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// A mention is a file's name in a line of the plan.
type mention struct {
	path   string
	intent intent
}

// An intent is what the words before a file's name say about it.
type intent uint8

const (
	consulted intent = iota // "as in routes.go"
	passing                 // nothing either way
	leading                 // it opens the line, as in a list of files
	changed                 // "add it to routes.go"
)

// mentions yields the files that a line names.
func mentions(line string) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		if !mayNameFile(line) {
			return
		}
		s := sentence{intent: leading}
		if leavesAlone(line) {
			s.intent = passing
		}
		for token, quoted := range tokens(line) {
			if name := filePath(token, quoted); name != "" {
				if !yield(mention{name, s.readFile()}) {
					return
				}
			} else {
				s.readWord(token, quoted)
			}
			if !quoted && strings.HasSuffix(token, ".") {
				s = sentence{intent: passing}
			}
		}
	}
}

// leavesAlone reports whether an entry in a list of files is there to be read.
func leavesAlone(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc([]string{"no change", "unchanged", "read-only", "read only", "reference only", "for reference", "(reference"},
		func(remark string) bool { return strings.Contains(line, remark) })
}

func namesFile(line string) bool {
	for range mentions(line) {
		return true
	}
	return false
}

// A sentence follows what has been said so far about the files that come next.
type sentence struct {
	intent   intent
	begun    bool
	removing bool // so "from routes.go" changes the file
	citing   int  // for how many more words a file is only an example
}

// citationWords is how far "like" or "see" reaches: "like the handlers in routes.go".
const citationWords = 5

func (s *sentence) readFile() intent {
	if s.citing > 0 {
		s.citing = 1
		return consulted
	}
	return s.intent
}

func (s *sentence) readWord(token string, quoted bool) {
	word := strings.ToLower(strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) }))
	if word == "" || word == "and" || word == "or" || token == "[x]" {
		return
	}
	first := !s.begun
	s.begun, s.citing = true, max(s.citing-1, 0)
	if s.intent == leading {
		s.intent = passing
	}
	if quoted {
		return
	}
	switch word {
	case "delete", "drop", "extract", "move", "remove":
		s.intent, s.removing = changed, true
	case "add", "append", "bump", "change", "create", "edit", "extend", "fix", "implement", "insert", "modified", "modify",
		"new", "refactor", "register", "rename", "replace", "rewrite", "update", "wire", "write":
		if s.intent != consulted {
			s.intent = changed
		}
	case "file", "files", "location":
		if first {
			s.intent = leading
		}
	case "read", "run", "reference", "pattern", "no", "do", "don't", "keep", "leave":
		if first {
			s.intent = consulted
		}
	case "then":
		*s = sentence{intent: passing}
	case "from":
		if !s.removing {
			s.citing = citationWords
		}
	case "see", "like", "as", "similar", "mirror", "mirrors", "mirroring", "follow", "follows", "following", "reuse", "reuses",
		"reusing", "cf", "per", "e.g", "already", "based":
		s.citing = citationWords
	case "to", "into":
		// "Add the field from the request to api.go", but "similar to api.go".
		if s.citing < citationWords-1 {
			s.citing = 0
		}
	}
}

// tokens yields the words of a line, and whether each is in backticks. A path in
// backticks may hold spaces.
func tokens(line string) iter.Seq2[string, bool] {
	isBreak := func(r rune) bool {
		return r <= ' ' || r == '|' || r == ',' || r > unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsMark(r)
	}
	return func(yield func(string, bool) bool) {
		quoted := true
		for span := range strings.SplitSeq(strings.ReplaceAll(line, "](", " "), "`") {
			if quoted = !quoted; quoted && isSpacedPath(span) {
				if !yield(span, true) {
					return
				}
				continue
			}
			for token := range strings.FieldsFuncSeq(span, isBreak) {
				if !yield(token, quoted) {
					return
				}
			}
		}
	}
}

func isSpacedPath(span string) bool {
	first, rest, spaced := strings.Cut(span, " ")
	return spaced && strings.ContainsAny(first, `/\`) && !strings.Contains(first, ".") && !strings.Contains(rest, " -") &&
		filePath(span, true) != ""
}
