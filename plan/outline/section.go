package outline

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// A section is a heading and what follows it, up to the next of its level.
type section struct {
	heading
	level    int
	lines    []string // its own text as written, less code blocks
	items    []item   // the top-level list items among those lines
	prose    bool     // it has paragraphs or code outside its lists
	children []*section
}

type item struct {
	title   string   // its first paragraph
	lines   []string // all of it
	ordered bool
}

// boldLevel ranks a bold "**Step 1: ...**" paragraph below every real heading.
const boldLevel = 7

// readSections returns the section that holds the whole plan: the one under its
// title, if it has a title.
func readSections(source string) *section {
	root := &section{}
	open := []*section{root}
	begin := func(h heading, level int) {
		for open[len(open)-1].level >= level {
			open = open[:len(open)-1]
		}
		s, parent := &section{heading: h, level: level}, open[len(open)-1]
		parent.children = append(parent.children, s)
		open = append(open, s)
	}

	for block := range newBlockParser().Parse([]byte(source)).Children() {
		current := open[len(open)-1]
		switch block := block.(type) {
		case *ast.Heading:
			begin(readHeading(strings.Join(appendLines(nil, block, source), " ")), block.Level)
		case *ast.List:
			current.addList(block, source)
		case *ast.Paragraph:
			lines := appendLines(nil, block, source)
			if h, ok := boldHeading(lines[0]); ok && (current.label == "" || current.level == boldLevel) {
				begin(h, boldLevel)
				current, lines = open[len(open)-1], lines[1:]
			}
			current.lines, current.prose = append(current.lines, lines...), true
		case *ast.CodeBlock:
			current.prose = true
		}
	}
	return belowTitle(root)
}

// belowTitle passes over the headings that hold the whole plan, so that the
// shallowest level used twice is the top one.
func belowTitle(s *section) *section {
	for len(s.children) > 0 && len(s.items) == 0 {
		first, others := s.children[0], s.children[1:]
		if len(others) > 0 || first.topic.isAside() && (first.level > 1 || len(first.children) == 0) {
			break
		}
		first.lines = append(s.lines, first.lines...)
		s = first
	}
	return s
}

func (s *section) addList(list *ast.List, source string) {
	for node := range list.Children() {
		start := len(s.lines)
		s.lines = appendLines(s.lines, node, source)
		if len(s.lines) == start {
			continue
		}
		it := item{title: s.lines[start], lines: s.lines[start:], ordered: list.IsOrdered()}
		if first, ok := node.FirstChild().(*ast.Paragraph); ok {
			it.title = strings.Join(it.lines[:len(first.Source())], " ")
		}
		s.items = append(s.items, it)
	}
}

// appendLines appends the lines of the paragraphs and headings in a block.
func appendLines(lines []string, node ast.Node, source string) []string {
	switch node.Kind() {
	case ast.KindParagraph, ast.KindHeading:
		if block, ok := node.(ast.BlockNode); ok {
			for _, line := range block.Source() {
				lines = append(lines, strings.TrimSpace(source[line.Start:line.Stop]))
			}
		}
	case ast.KindList, ast.KindListItem:
		for child := range node.Children() {
			lines = appendLines(lines, child, source)
		}
	}
	return lines
}

// workLines returns the text of a section and of those within it, less asides.
func (s *section) workLines() []string {
	lines := append([]string{s.title}, s.lines...)
	for _, child := range s.children {
		if child.topic != background {
			lines = append(lines, child.workLines()...)
		}
	}
	return lines
}

// newBlockParser leaves inline markup alone, which only titles need, and reads a
// quotation as a paragraph, since nothing in one is a step.
func newBlockParser() parser.Parser {
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1),
		util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized[parser.BlockParser](shallowLists{parser.NewListParser()}, 3),
		util.Prioritized(parser.NewListItemParser(), 4),
		util.Prioritized(parser.NewCodeBlockParser(), 5),
		util.Prioritized(parser.NewATXHeadingParser(), 6),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 7),
		util.Prioritized(parser.NewHTMLBlockParser(), 8),
		util.Prioritized(parser.NewParagraphParser(), 9),
	))
}

// shallowLists reads lists nested deeper than maxListDepth as text. Every line
// visits every open list, so unbounded nesting would take quadratic time.
type shallowLists struct{ parser.BlockParser }

const maxListDepth = 6

func (p shallowLists) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindListItem {
			depth++
		}
	}
	if depth >= maxListDepth {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}
