package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A heading is a section's title with its numbering taken off.
type heading struct {
	title string // still markdown
	label string // "2" for "Step 2: Wire it up"; empty if it is not numbered
	unit  unit
	topic topic
}

// A unit is what a numbered heading counts.
type unit uint8

const (
	unnumbered unit = iota
	bare            // "2. Wire it up"
	counted         // "Fix 2: ...", "Commit 2 — ..."
	stepUnit        // "Step 2"
	phaseUnit       // "Phase 2", "Part B": large enough to be a stage
)

// maxHeadingBytes is as much of a heading or list item as a title can come from.
const maxHeadingBytes = 1000

func readHeading(source string) heading {
	source = source[:min(len(source), maxHeadingBytes)]
	word, label, rest := splitLabel(source)
	if label == "" {
		return heading{title: source, topic: topicOf(source)}
	}
	h := heading{title: rest, label: label, unit: unitOf(word), topic: topicOf(rest)}
	switch {
	case h.unit == counted && countsIdeas(word):
		h.topic = background
	case h.unit > bare && h.topic != checking && h.topic != generic:
		h.topic = work
	}
	if rest == "" {
		h.title = source
	}
	return h
}

// boldHeading reads a line such as "**Step 2: Wire it up**" as a heading.
func boldHeading(line string) (heading, bool) {
	if !strings.HasPrefix(line, "**") {
		return heading{}, false
	}
	h := readHeading(line)
	return h, h.unit >= stepUnit || h.unit == bare && strings.HasSuffix(line, "**")
}

// splitLabel splits "Step 2a: Wire it up" into "step", "2a" and "Wire it up".
// The label is empty if s is not numbered.
func splitLabel(s string) (word, label, rest string) {
	rest = strings.TrimLeftFunc(s, func(r rune) bool { return r != '`' && !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	bold := strings.HasSuffix(s[:len(s)-len(rest)], "**")

	afterWord := strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsLetter(r) && !isHanNumeral(r) })
	word, rest = strings.ToLower(rest[:len(rest)-len(afterWord)]), strings.TrimLeft(afterWord, " #")
	known := unitOf(word) >= stepUnit || countsIdeas(word)
	if len(word) == 1 && (strings.HasPrefix(afterWord, ". ") || strings.HasPrefix(afterWord, ") ")) {
		return "", word, strings.TrimSpace(afterWord[1:]) // "B. Wire it up"
	}

	size := numberLength(rest, known)
	if size == 0 {
		return "", "", s
	}
	label, rest = strings.ToLower(rest[:size]), rest[size:]
	if word == "第" { // "第2步": the unit follows the number
		afterUnit := strings.TrimLeftFunc(rest, unicode.IsLetter)
		word, rest = rest[:len(rest)-len(afterUnit)], afterUnit
	}

	// Without a mark after it, a number may be part of the title: "404 page".
	title := strings.TrimLeft(rest, labelMarks+" *")
	marked := strings.ContainsAny(rest[:len(rest)-len(title)], labelMarks) && !strings.HasPrefix(rest, "-")
	spaced := rest == "" || rest[0] == ' '
	evident := spaced && (known || word == "" && strings.Contains(label, "."))
	if !marked && !evident {
		return "", "", s
	}
	// Put back or take off the half of a bold span that the label parted.
	if strings.HasSuffix(rest[:len(rest)-len(title)], " **") {
		title = "**" + title
	} else if bold && strings.Count(title, "**")%2 == 1 {
		title = strings.Replace(title, "**", "", 1)
	}
	return word, label, title
}

const labelMarks = ".):]—–-：、．）"

// numberLength returns the length of the "2", "3.1" or "2a" that s starts with.
// Where letters count, "B", "C1" and "IV" are numbers too.
func numberLength(s string, letters bool) int {
	if n := len(s) - len(strings.TrimLeftFunc(s, isHanNumeral)); n > 0 {
		return n
	}
	isDigit := func(i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }
	isLetter := func(i int) bool {
		r, _ := utf8.DecodeRuneInString(s[min(i, len(s)):])
		return r < utf8.RuneSelf && unicode.IsLetter(r)
	}
	n := 0
	if letters {
		if n = len(s) - len(strings.TrimLeft(s, "IVX")); n == 0 && isLetter(0) && s[0] <= 'Z' {
			n = 1
		}
	}
	for isDigit(n) || n > 0 && isDigit(n+1) && s[n] == '.' {
		n++
	}
	if n > 0 && isDigit(n-1) && isLetter(n) {
		n++
	}
	if isLetter(n) || n > len("10.10.10") {
		return 0
	}
	return n
}

func isHanNumeral(r rune) bool {
	return r > unicode.MaxASCII && strings.ContainsRune("一二三四五六七八九十", r)
}

func unitOf(word string) unit {
	switch word {
	case "":
		return bare
	case "step", "task", "étape", "schritt", "paso", "passo", "шаг", "步", "步骤", "步驟", "ステップ", "手順", "단계":
		return stepUnit
	case "phase", "stage", "part", "track", "milestone", "wave", "fase", "этап", "阶段", "階段", "フェーズ":
		return phaseUnit
	default:
		return counted
	}
}

// countsIdeas reports whether headings numbered with a word set out thinking, not work.
func countsIdeas(word string) bool {
	switch word {
	case "option", "alternative", "risk", "question", "decision", "example", "scenario", "appendix", "finding", "cause":
		return true
	}
	return false
}
