package outline

import (
	"strings"
	"unicode"
)

// A topic is what a heading says its section is for. Where the words of one
// heading suggest several, the later in this list wins: "Implementation notes"
// are notes.
type topic uint8

const (
	qualifier  topic = iota // of a word: it suggests nothing, as "Key" in "Key risks"
	generic                 // work, under a name that says no more: "Implementation"
	design                  // work, unless the plan sets that out elsewhere: "Approach"
	sequence                // the work once more, in order: "Implementation order"
	checking                // "Verification"
	background              // not work: "Context", "Risks"
	fileList                // "Files to change"
	work                    // anything else
)

func (t topic) isAside() bool { return t == background || t == fileList }

// topicOf judges a heading by its words up to any colon, dash or parenthesis.
// One word outside the usual vocabulary makes it work: "Context" is an aside,
// "Context menu" is not.
func topicOf(title string) topic {
	name := strings.ToLower(mainClause(title))
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' })
	if len(words) == 0 || strings.Contains(name, "`") {
		return work
	}
	if disclaims(words) {
		return background
	}
	found, aboutFiles, forReading := qualifier, false, false
	for _, word := range words {
		t := topicOfWord(word)
		found, aboutFiles = max(found, t), aboutFiles || t == fileList
		forReading = forReading || t == background && word != "summary" && word != "overview"
	}
	switch {
	case found == qualifier, found == fileList && namesFile(title): // "New file: routes.go"
		return work
	case found == work && words[0] == "verification":
		return checking
	case name == "build order", name == "build sequence":
		return sequence
	case name == "test plan", name == "testing strategy":
		return checking
	case found == work && len(words) > 1 && words[0] == "files" && !forReading:
		return fileList
	case aboutFiles && forReading && (found == fileList || words[0] == "files"):
		return background
	}
	return found
}

// mainClause returns a title up to its first remark.
func mainClause(title string) string {
	if i := strings.IndexAny(title, ":(—–：（"); i > 0 {
		title = title[:i]
	}
	title, _, _ = strings.Cut(title, " - ")
	return strings.TrimSpace(title)
}

// disclaims reports whether a heading explains, or lists what will not be done.
func disclaims(words []string) bool {
	switch words[0] {
	case "why", "no", "non", "reused", "reusable", "prior":
		return true
	}
	for i, word := range words {
		next := ""
		if i+1 < len(words) {
			next = words[i+1]
		}
		switch word {
		case "unchanged", "untouched", "won't":
			return true
		case "already", "stays":
			if words[0] == "what" {
				return true
			}
		case "not":
			if words[0] == "what" || next != "found" && topicOfWord(words[0]) != work || next == "doing" {
				return true
			}
		case "to":
			if next == "reuse" || next == "follow" || next == "preserve" {
				return true
			}
		}
	}
	return false
}

func topicOfWord(word string) topic {
	switch strings.TrimSuffix(word, "s") {
	case "a", "an", "the", "and", "or", "of", "to", "for", "in", "out", "by", "be", "we", "we're", "will", "i", "thi", "not",
		"key", "critical", "main", "important", "relevant", "other", "additional", "open", "known", "potential", "possible",
		"proposed", "recommended", "suggested", "planned", "required", "needed", "detailed", "technical", "high", "level",
		"new", "final", "manual", "automated", "end", "root", "edge", "target", "affected", "involved", "touched", "touch",
		"create", "created", "modify", "modified", "changed", "update", "updated", "delete", "add", "list", "user", "how":
		return qualifier
	case "implementation", "change", "step", "plan", "task", "todo", "phase", "fix", "fixe", "edit", "modification",
		"work", "outline", "detail", "deliverable", "checklist", "action", "commit", "execution", "实现", "実装", "구현":
		return generic
	case "approach", "design", "architecture", "solution", "strategy", "issue", "bug", "structure", "what":
		return design
	case "order", "ordering", "sequence", "sequencing", "workflow", "実行順序":
		return sequence
	case "verification", "verify", "validation", "testing", "vérification", "验证", "驗證", "驗證方式", "検証", "검증":
		return checking
	case "context", "background", "overview", "summary", "goal", "objective", "purpose", "motivation", "problem", "statement",
		"cause", "analysi", "finding", "current", "existing", "state", "statu", "behavior", "behaviour", "scope", "requirement",
		"constraint", "assumption", "prerequisite", "decision", "rationale", "principle", "alternative", "considered",
		"consideration", "tradeoff", "trade", "off", "risk", "mitigation", "assessment", "pitfall", "gotcha", "caveat",
		"limitation", "case", "question", "note", "reference", "referenced", "ref", "read", "appendix", "expected", "outcome",
		"result", "impact", "benefit", "succes", "acceptance", "criteria", "estimate", "estimated", "effort", "timeline",
		"future", "follow", "up", "rollback", "tl", "dr", "contexte", "背景", "概要", "概述", "目标", "目標", "风险", "風險", "リスク", "배경":
		return background
	case "file", "fichier", "à", "modifier", "修改文件", "修改檔案", "變更檔案", "変更対象", "変更ファイル":
		return fileList
	default:
		return work
	}
}
