package watch

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

// chrome is the rows around the body: the header, the footer and a gap by each.
const chrome = 4

func (m *model) bodyHeight() int { return max(1, m.height-chrome) }

func (m *model) View() tea.View {
	if m.width == 0 {
		return tea.View{AltScreen: true}
	}
	height := m.bodyHeight()
	body := m.body(height)
	if len(body) > height {
		body = append(body[:height-1], m.draw([]view.Row{row(muted("… more below"))})...)
	}
	body = append(body, make([]string, height-len(body))...)
	lines := slices.Concat([]string{m.header(), ""}, body, []string{"", m.footer()})
	screen := tea.View{Content: lipgloss.NewStyle().MaxWidth(m.width).Render(strings.Join(lines, "\n")), AltScreen: true}
	if q := m.question; q != nil && !q.isYesOrNo() {
		screen.Cursor = q.input.Cursor()
		screen.Cursor.Y = len(lines) - 1
	}
	return screen
}

func (m *model) body(height int) []string {
	switch {
	case m.page.lines != nil:
		lines := m.page.lines()
		return lines[min(m.page.top, len(lines)):]
	case m.noProject != nil:
		return m.paragraph("Nothing to show yet: " + m.noProject.Error() + ".")
	case m.tab == sessionsTab:
		return m.sessionsBody(height)
	default:
		return m.tasksBody(height)
	}
}

func (m *model) header() string {
	var header strings.Builder
	for i, name := range []string{"Sessions", "Tasks"} {
		active := tab(i) == m.tab
		header.WriteString(lipgloss.NewStyle().Padding(0, 1).Bold(active).Reverse(active).Render(name))
	}
	counts := map[store.SessionState]int{}
	for _, s := range m.sessions.all {
		counts[s.State]++
	}
	summary := row()
	add := func(wanted bool, span view.Span) {
		if wanted {
			summary.Spans = append(summary.Spans, view.Span{Text: "  "}, span)
		}
	}
	add(counts[store.NeedsYou] > 0, view.Span{Text: fmt.Sprint(counts[store.NeedsYou], " waiting for you"), Tone: view.Warning, Bold: true})
	add(counts[store.Working] > 0, view.Span{Text: fmt.Sprint(counts[store.Working], " working"), Tone: view.Accent})
	add(m.scope() != "", muted(m.scope()))
	add(m.tab == tasksTab && m.tasks.search != "", muted("search: "+plan.Clean(m.tasks.search)))
	return header.String() + summary.ANSI()
}

// scope names the project and the board that the screen is limited to.
func (m *model) scope() string {
	var limits []string
	if m.project != "" {
		limits = append(limits, text.Project(m.project))
	}
	if m.Board != "" {
		limits = append(limits, "board "+plan.Clean(m.Board))
	}
	return strings.Join(limits, ", ")
}

func (m *model) footer() string {
	footer := row(muted(m.hints()))
	switch q := m.question; {
	case q != nil && q.isYesOrNo():
		footer = row(view.Span{Text: q.ask + " y/n", Tone: view.Warning})
	case q != nil:
		q.input.SetWidth(max(1, m.width-view.Cells(q.input.Prompt)-1))
		return q.input.View()
	case m.note.Text != "":
		footer = row(m.note)
	case m.indexing.done < m.indexing.total:
		const cells = 20
		filled := view.Share(m.indexing.done, m.indexing.total, cells)
		footer = row(view.Span{Text: "Indexing "}, view.Span{Text: strings.Repeat("▰", filled), Tone: view.Accent},
			muted(fmt.Sprintf("%s %d/%d", strings.Repeat("▱", cells-filled), m.indexing.done, m.indexing.total)))
	}
	return m.draw([]view.Row{footer})[0]
}

func (m *model) draw(rows []view.Row) []string {
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = view.Options{Width: m.width}.Fit(r).ANSI()
	}
	return lines
}

func (m *model) rule(heading string) string {
	return m.draw([]view.Row{row(muted("── "), view.Span{Text: heading},
		muted(" "+strings.Repeat("─", max(0, m.width-view.Cells("── "+heading+" ")))))})[0]
}

func (m *model) wrap(safe string) []string {
	return strings.Split(lipgloss.Wrap(strings.TrimRight(safe, "\n"), m.width, ""), "\n")
}

func (m *model) paragraph(sentences string) []string { return m.wrap(plan.Clean(sentences)) }

// window returns as many rows as fit a height, with the selected one near the middle.
func window(rows []view.Row, selected, height int) []view.Row {
	top := max(0, min(selected-height/2, len(rows)-height))
	return rows[top:min(top+height, len(rows))]
}

func row(spans ...view.Span) view.Row { return view.Row{Spans: spans} }
func muted(text string) view.Span     { return view.Span{Text: text, Tone: view.Muted} }

func pointer(selected bool) view.Span {
	if selected {
		return view.Span{Text: "❯ ", Tone: view.Accent, Bold: true}
	}
	return view.Span{Text: "  "}
}
