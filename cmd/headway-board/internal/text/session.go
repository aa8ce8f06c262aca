package text

import (
	"strings"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/view"
)

// State says how a session stands, with a mark that needs no colour.
func State(state store.SessionState) (mark, word string, tone view.Tone) {
	switch state {
	case store.NeedsYou:
		return "?", "needs you", view.Warning
	case store.Working:
		return "●", "working", view.Accent
	case store.Idle:
		return "○", "idle", view.Normal
	default:
		return "·", "ended", view.Muted
	}
}

// Line returns a session's line, or else how its last plan went.
func Line(s store.LiveSession, o view.Options) view.Row {
	if lines := view.Lines(s.Status, o); len(lines) > 0 {
		return lines[0]
	}
	if receipts := s.Status.Receipts; len(receipts) > 0 {
		return view.ReceiptRow(receipts[len(receipts)-1], o)
	}
	return o.Fit(view.Row{Spans: []view.Span{{Text: strings.TrimSuffix("No plan · "+s.Title, " · "), Tone: view.Muted}}})
}
