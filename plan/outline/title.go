package outline

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

const (
	maxTitleLength = 200 // characters
	longTitle      = 60  // bytes; past this, a title's bold lead stands for it
	longStageName  = 24  // bytes; past this, a stage's name loses its remarks
)

// A titleReader turns a line of markdown into plain text. It knows no HTML, so
// that "List<T>" stays whole.
type titleReader struct{ parser parser.Parser }

func newTitleReader() titleReader {
	return titleReader{parser.New(parser.WithDefaultParsers(false),
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1),
			util.Prioritized(parser.NewLinkParser(), 2),
			util.Prioritized(parser.NewEmphasisParser(), 3),
		),
	)}
}

func (r titleReader) stepTitle(markdown string) string {
	for _, box := range []string{"[ ] ", "[x] ", "[X] "} {
		markdown = strings.TrimPrefix(markdown, box)
	}
	// "**Add the handler** — and then a paragraph on how"
	if rest, bold := strings.CutPrefix(markdown, "**"); bold && len(markdown) > longTitle {
		lead, after, closed := strings.Cut(rest, "**")
		if closed && strings.Contains(lead, " ") && (endsClause(lead) || startsRemark(after)) {
			markdown = strings.TrimSuffix(lead, ".")
		}
	}
	return r.plain(markdown)
}

func endsClause(s string) bool { return strings.HasSuffix(s, ":") || strings.HasSuffix(s, ".") }

func startsRemark(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(s))
	return strings.ContainsRune(":(—–-", first)
}

// stageName is short where it can be, since it shares a line with a step's title.
func (r titleReader) stageName(s *section) string {
	if s == nil {
		return ""
	}
	name := r.plain(s.title)
	for _, remark := range []string{" (", "（", " — ", " – ", " - "} {
		if i := strings.Index(name, remark); i > 0 && len(name) > longStageName {
			name = name[:i]
		}
	}
	return name
}

func (r titleReader) plain(markdown string) string {
	text := markdown[:min(len(markdown), maxHeadingBytes)]
	if strings.ContainsAny(text, "`*_[\\&") {
		source := []byte(text)
		var b strings.Builder
		writeText(&b, r.parser.Parse(source), source)
		text = b.String()
	}
	text = strings.TrimRight(strings.Join(strings.Fields(strings.ToValidUTF8(text, "")), " "), ":： ")
	if utf8.RuneCountInString(text) > maxTitleLength {
		return string([]rune(text)[:maxTitleLength])
	}
	return strings.Clone(text) // or it would keep the whole plan in memory
}

func writeText(b *strings.Builder, node ast.Node, source []byte) {
	switch node := node.(type) {
	case *ast.Text:
		b.WriteString(node.Value.Value(source))
	case *ast.CodeSpan:
		b.WriteString(node.Value.Value(source))
	default:
		for child := range node.Children() {
			writeText(b, child, source)
		}
	}
}
