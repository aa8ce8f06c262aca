package mod

import (
	"strconv"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

// widestWindow bounds the padding that one draw can ask for, in columns.
const widestWindow = 2000

// A piece is one of the host's elements, in a row of them.
type piece struct {
	Text  string    `json:"text"`
	Color view.Tone `json:"color,omitempty"`
	Bold  bool      `json:"bold,omitempty"`

	// With a key it is a button.
	Key    string `json:"key,omitempty"`
	Hotkey string `json:"hotkey,omitempty"`
	Plain  bool   `json:"plain,omitempty"`

	// With cells it is a drawn bar, and Text says its value.
	Cells   int `json:"cells,omitempty"`
	Percent int `json:"percent,omitempty"`
}

// draw lays out one site. The host allows no writes meanwhile, and events may be
// queued behind it, so it only peeks at the tracker.
func (m *Mod) draw(in *message) {
	now := m.clock.peek(in, m.timer.due)
	status, desktop := m.tracker.Status(now), in.Surface == "desktop"
	options := m.settings.View(min(max(1, in.Columns), widestWindow))
	options.ScreenReader = in.ScreenReader

	var rows []view.Row
	switch in.Site {
	case "pane":
		m.timer.pane, rows = site{drawn: true}, m.pane(status, options, in)
	case "band":
		options.Dismissible = desktop || in.Fullscreen
		m.timer.band, rows = site{drawn: true}, m.lines(status, options)
	case "dialog": // the host allows only a few rows above one, and the desktop keeps its band
		if rows = m.lines(status, options); len(rows) > 0 && !desktop {
			rows = rows[:1]
		} else {
			rows = nil
		}
	}
	for _, row := range rows {
		m.reply.Rows = append(m.reply.Rows, piecesOf(row, desktop))
	}
	m.setTimer(status, now)
}

func (m *Mod) lines(status plan.Status, options view.Options) []view.Row {
	if m.memory.Hidden {
		return nil
	}
	return view.Lines(status, options)
}

func (m *Mod) pane(status plan.Status, options view.Options, in *message) []view.Row {
	return view.Pane(status, view.PaneOptions{
		Options: options, Full: in.Placement == "full", All: m.memory.ShowAll, Zone: m.clock.zone(in.MinutesEast),
		Buttons: true, LineHidden: m.memory.Hidden, NoListTools: m.noListTools,
	})
}

func piecesOf(row view.Row, drawnBar bool) []piece {
	var pieces []piece
	for _, span := range row.Spans {
		p := piece{Text: span.Text, Color: span.Tone, Bold: span.Bold}
		switch span.Role {
		case "":
		case view.Bar:
			if drawnBar {
				pieces = withBar(pieces, span, row)
				continue
			}
		case view.Dismiss:
			p.Key, p.Plain = buttonKey(span.Role, row.List), true
		case view.ToggleLine:
			p.Key, p.Hotkey = buttonKey(span.Role, row.List), "h"
		case view.ToggleAll:
			p.Key, p.Hotkey = buttonKey(span.Role, row.List), "a"
		case view.EnableTools: // no hotkey: a stray key must not start spending tokens
			p.Key = buttonKey(span.Role, row.List)
		}
		if p.Text != "" {
			pieces = append(pieces, p)
		}
	}
	if len(pieces) == 0 {
		return []piece{{Text: " "}} // an empty row would have no height
	}
	return pieces
}

// withBar makes one drawn bar of the filled span and the empty one.
func withBar(pieces []piece, span view.Span, row view.Row) []piece {
	if last := len(pieces) - 1; last >= 0 && pieces[last].Cells > 0 {
		pieces[last].Cells += view.Cells(span.Text)
		return pieces
	}
	return append(pieces, piece{
		Text: strconv.Itoa(row.Done) + " of " + strconv.Itoa(row.Total), Color: span.Tone,
		Cells: view.Cells(span.Text), Percent: view.Share(row.Done, row.Total, 100),
	})
}
