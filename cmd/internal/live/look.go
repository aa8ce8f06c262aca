package live

import (
	"slices"
	"time"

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

// A Sight is what there is to draw of a session.
type Sight struct {
	plan.Status

	Ended []plan.Receipt // of the plans that ended in the last few seconds
}

// StatusLine returns how a session stands when Claude Code runs its status line.
// It is good to draw even beside an error.
//
// No event says that a permission was granted, but Claude Code runs no status line
// while the prompt is open. So this call is itself the news that it has closed.
func StatusLine(options Options, payload claude.Payload) (Sight, error) {
	s, err := visit(options, payload, func(s *session) {
		asked, asking := s.followed.Hooks.Asking()
		if asking && options.Now.Sub(asked) >= promptDelay && s.memo.PromptClosedAt.Before(asked) {
			s.memo.PromptClosedAt, s.changed = options.Now, true
		}
	})
	return s.sight(), err
}

// Look returns how a transcript's session stands, for a caller outside Claude Code.
// There is nothing to draw of one that has exited.
func Look(options Options, transcript string) (Sight, error) {
	s, err := visit(options, claude.Payload{TranscriptPath: transcript}, func(*session) {})
	if s.followed.Hooks.Exited {
		return Sight{}, err
	}
	return s.sight(), err
}

// AfterHook brings a hook's session up to date. At the end of a turn it returns
// the receipts that the person has yet to be given, which count as given from then on.
func AfterHook(options Options, hook claude.Payload) (untold []plan.Receipt, err error) {
	_, err = visit(options, hook, func(s *session) {
		for i := range s.memo.Endings {
			if end := &s.memo.Endings[i]; hook.EndsTurn() && !end.Told && !s.behind && !s.busy {
				untold = append(untold, end.Receipt)
				end.Told, s.memo.ToldAt, s.changed = true, options.Now, true
			}
		}
	})
	return untold, err
}

// sight may change the tracker, so it comes after saving. That keeps the guess at
// when a prompt closed out of the step's time, which its hook will give exactly.
func (s *session) sight() Sight {
	if s.behind {
		return Sight{}
	}
	now, tracker := s.options.Now, s.followed.Tracker
	if asked, asking := s.followed.Hooks.Asking(); asking && s.memo.PromptClosedAt.After(asked) {
		tracker.Apply(plan.Event{At: s.memo.PromptClosedAt, Change: plan.ActivityChanged{Activity: plan.Busy}})
	}
	sight := Sight{Status: tracker.Status(now)}
	for _, end := range s.memo.Endings {
		if now.Sub(end.At).Abs() < receiptTime {
			sight.Ended = append(sight.Ended, end.Receipt)
			sight.Plans = slices.DeleteFunc(sight.Plans, func(p plan.Plan) bool { return p.Seq == end.Receipt.PlanSeq })
		}
	}
	return sight
}
