package view

import "strings"

// The length of a bar, in cells.
const (
	compactBar = 12 // at most; up to here it has a cell for each step
	wideBarMin = 10
	wideBarMax = 60
)

// Share scales done of total to a whole number out of scale. It is never all of
// it before the end, nor nothing after the first step.
func Share(done, total, scale int) int {
	switch {
	case done <= 0:
		return 0
	case done >= total:
		return scale
	default:
		return min(max(done*scale/total, 1), scale-1)
	}
}

// appendBar adds the bar's filled part and its empty part, where there is any of each.
func (l *line) appendBar(spans []Span) []Span {
	filled, empty := l.glyphs().filled, l.glyphs().empty
	if l.Style == Wide {
		filled, empty = "━", "─"
	}
	share := Share(l.done, l.total, l.barCells)
	if share > 0 {
		spans = append(spans, Span{Text: strings.Repeat(filled, share), Tone: l.tone, Role: Bar})
	}
	if share < l.barCells {
		spans = append(spans, Span{Text: strings.Repeat(empty, l.barCells-share), Tone: Muted, Role: Bar})
	}
	return spans
}
