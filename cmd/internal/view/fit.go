package view

import "strconv"

// How short a title gets before the next part gives way, in cells.
const (
	comfortableTitle = 24
	shortestTitle    = 8
)

// The wide style's share of the width for label and bar, and the cells it keeps
// for the rest, so that the bar holds still as the note changes.
const (
	labelPercent = 35
	barPercent   = 40
	wideRest     = 40
	unlimitedBar = 40
)

func (l *line) labelWidth() int { return Cells(l.stage) + Cells(l.title) }

func (l *line) isWide() bool { return l.Style == Wide && !l.ScreenReader && l.total > 0 }

// layOut fits the line to the width. Its parts give way in a fixed order: the
// range, the end of a long title, the agents, the stage, more of the title, the
// note, the title, the button, and last the length of the bar.
func (l *line) layOut(longestLabel int) Row {
	l.size(longestLabel)
	if spans := l.spans(); l.Width <= 0 || widthOf(spans) <= l.Width {
		return l.row(spans)
	}
	excess := func() int { return max(0, widthOf(l.spans())-l.Width) }
	for _, part := range [...]struct {
		text     *string
		titleMin int // once that part has gone
	}{
		{&l.spread, comfortableTitle}, {&l.chip, comfortableTitle}, {&l.stage, shortestTitle}, {&l.note.Text, 0},
	} {
		*part.text = ""
		if excess() > 0 {
			l.labelSlot = 0
		}
		if room := Cells(l.title) - excess(); room >= min(Cells(l.title), part.titleMin) {
			l.title = cut(l.title, room, l.glyphs().ellipsis)
			return l.row(l.spans())
		}
	}
	l.title, l.Dismissible = "", false
	l.barCells = max(1, l.barCells-excess())
	return l.Fit(l.row(l.spans()))
}

// size sets the length of the bar, and of the wide style's label.
func (l *line) size(longestLabel int) {
	switch {
	case !l.isWide():
		l.barCells = min(l.total, compactBar)
	case l.Width <= 0:
		l.labelSlot, l.barCells = longestLabel, unlimitedBar
	default:
		l.labelSlot = max(shortestTitle, min(longestLabel, l.Width*labelPercent/100))
		if l.labelSlot-Cells(l.stage) < min(Cells(l.title), comfortableTitle) {
			l.stage = ""
		}
		l.title = cut(l.title, l.labelSlot-Cells(l.stage), l.glyphs().ellipsis)
		l.barCells = min(l.Width*barPercent/100, l.Width-l.labelSlot-wideRest)
		l.barCells = min(max(l.barCells, wideBarMin), wideBarMax)
	}
}

func (l *line) row(spans []Span) Row {
	return Row{Spans: spans, List: l.list, Done: l.done, Total: l.total}
}

func (l *line) spans() []Span {
	spans := make([]Span, 0, 10)
	add := func(text string, tone Tone) {
		if text != "" {
			spans = append(spans, Span{Text: text, Tone: tone})
		}
	}
	text, gap := Normal, " "
	if l.tone == Muted {
		text = Muted
	}
	if l.glyph != "" {
		add(l.glyph+" ", l.tone)
	} else if l.isWide() {
		add(l.glyphs().working+" ", l.tone)
	}
	add(l.stage, Muted)
	switch {
	case l.isWide():
		gap = "  "
		add(l.title+spaces(l.labelSlot-l.labelWidth())+gap, text)
		spans = l.appendBar(spans)
		percent := strconv.Itoa(Share(l.done, l.total, 100)) + "%"
		add(gap+l.count+spaces(len("  100%")-len(percent))+percent, text)
	case l.ScreenReader:
		gap = ", "
		add(l.title+l.count, text)
	case l.total > 0:
		add(l.title+l.count+gap, text)
		spans = l.appendBar(spans)
	default:
		add(l.title, text)
	}
	if l.note.Text != "" {
		spans = append(spans, Span{Text: gap + l.note.Text, Tone: l.note.Tone, Bold: l.note.Bold})
	}
	add(l.spread+l.chip, Muted)
	if l.Dismissible {
		spans = append(spans, plain(" "), Span{Text: l.glyphs().dismiss, Tone: Muted, Role: Dismiss})
	}
	return spans
}
