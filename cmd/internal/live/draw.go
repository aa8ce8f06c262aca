package live

import (
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/hoststatus"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

const (
	// receiptTime is how long a receipt shows in place of its plan.
	receiptTime = 8 * time.Second
	// promptDelay is how long the status line may still run after a permission
	// prompt was asked for, before the prompt takes its place.
	promptDelay = time.Second
)

// A Look says how to draw a session.
type Look struct {
	view.Options

	Colour bool
}

// StatusLine returns a session's rows, each with its line end, when Claude Code runs
// its status line. They are good to print even beside an error.
//
// No event says that a permission was granted, but Claude Code runs no status line
// while the prompt is open. So this call is itself the news that it has closed.
func StatusLine(options Options, payload claude.Payload, look Look) (string, error) {
	return draw(options, payload, look, statusLineFile, func(s *session) {
		if asked, isOpen := s.openPrompt(); isOpen && options.Now.Sub(asked) >= promptDelay {
			s.memo.PromptClosedAt, s.changed = options.Now, true
		}
	})
}

// Line is [StatusLine] for a caller outside Claude Code.
func Line(options Options, transcript string, look Look) (string, error) {
	return draw(options, claude.Payload{TranscriptPath: transcript}, look, lineFile, func(s *session) {
		s.blank = s.followed.Hooks.Exited
	})
}

func draw(options Options, payload claude.Payload, look Look, reelFile string, use func(*session)) (string, error) {
	second := options.Now.Truncate(time.Second) // so that a frame is the same whenever it was drawn
	hosts := hoststatus.Paths(options.Data.ConfigFolder())
	reel := openReel(Folder(options.Data, payload), reelFile, payload.TranscriptPath, hosts, options, look)
	if text, ok := reel.frame(second); ok {
		return text, nil
	}
	s := open(options, payload)
	use(s)
	s.save()
	// After saving: this must stay out of the step's time, which later rows will give exactly.
	if activity, since, ok := s.unwrittenActivity(hosts); ok {
		s.followed.Tracker.Apply(plan.Event{At: since, Change: plan.ActivityChanged{Activity: activity}})
	}
	if s.atRest() && s.followed.Path == payload.TranscriptPath {
		s.note(reel.record(second, func(at time.Time) string { return s.text(at, look) }))
	}
	return s.text(second, look), s.close()
}

// unwrittenActivity returns what Claude has turned to since the last row, if anything.
func (s *session) unwrittenActivity(hosts []string) (activity plan.Activity, since time.Time, ok bool) {
	if s.followed.Transcript.Memory.Activity == plan.Resting {
		return activity, since, false
	}
	host := latestHost(hosts, s.name)
	status, changedAt, last := host.Status, host.Since(), s.followed.Transcript.Memory.Last
	asked, asking := s.followed.Hooks.Asking()
	switch {
	case wasKilled(host):
		return plan.Resting, last, true
	case status == hoststatus.Idle && changedAt.After(last):
		return plan.Resting, changedAt, true
	case asking && status == hoststatus.Busy && changedAt.After(asked):
		return plan.Busy, changedAt, true
	default:
		return plan.Busy, s.memo.PromptClosedAt, asking && s.memo.PromptClosedAt.After(asked)
	}
}

// openPrompt returns when a permission prompt opened that the status line has not
// been run since.
func (s *session) openPrompt() (since time.Time, isOpen bool) {
	asked, asking := s.followed.Hooks.Asking()
	return asked, asking && s.memo.PromptClosedAt.Before(asked)
}

// atRest reports whether there was nothing to do, and will be nothing until a file changes.
func (s *session) atRest() bool {
	_, hasDeadline := s.followed.Tracker.Deadline()
	_, prompted := s.openPrompt()
	return s.maySave && !s.changed && !hasDeadline && !prompted && len(s.problems) == 0
}

// text returns the latest receipt, if it is recent, and the lines of the other plans.
func (s *session) text(at time.Time, look Look) string {
	if s.behind || s.blank {
		return ""
	}
	status := s.followed.Tracker.Status(at)
	var rows []view.Row
	for _, end := range s.memo.Endings {
		if at.Sub(end.At).Abs() < receiptTime {
			rows = []view.Row{view.ReceiptRow(end.Receipt, look.Options)}
			status.Plans = slices.DeleteFunc(status.Plans, func(p plan.Plan) bool { return p.Seq == end.Receipt.PlanSeq })
		}
	}
	var text strings.Builder
	for _, row := range append(rows, view.Lines(status, look.Options)...) {
		text.WriteString(row.Text(look.Colour) + "\n")
	}
	return text.String()
}
