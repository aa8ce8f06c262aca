package live

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/cmd/internal/ledger"
	"github.com/headway/headway/cmd/internal/mirror"
	"github.com/headway/headway/history"
	"github.com/headway/headway/plan"
)

// catchUp reads the new rows, and then lets the tracker's deadlines pass. It moves
// the tracker no further, as rows may be on their way to the disk.
func (s *session) catchUp(cwd string) {
	if s.maySave {
		s.followed.Until = time.Now().Add(readingTime)
	}
	broken := s.followed.Transcript.Broken
	changed, err := s.followed.CatchUp(follow.Observer{
		Started: func(first string) { s.start(cmp.Or(first, cwd)) },
		Applied: s.applied,
	})
	s.changed = s.changed || changed
	if s.behind = errors.Is(err, follow.ErrBehind); !s.behind {
		s.note(err)
	}
	if now := s.followed.Transcript.Broken; now > broken {
		s.note(fmt.Errorf("%s: broken lines were skipped", s.followed.Path))
	}
	for !s.behind {
		deadline, ok := s.followed.Tracker.Deadline()
		if !ok || deadline.After(s.options.Now) {
			return
		}
		event := plan.Event{At: deadline}
		s.applied(event, s.followed.Tracker.Apply(event))
		s.changed = true
	}
}

func (s *session) start(cwd string) {
	s.fromStart = true
	s.owed = slices.DeleteFunc(s.memo.Endings, func(end ending) bool { return end.Told })
	s.memo = memo{Project: follow.ProjectRoot(cwd), Unrecorded: s.memo.Unrecorded, ToldAt: s.memo.ToldAt}
	steps, err := ledger.Steps(s.options.Data, history.Key(s.memo.Project))
	s.note(err)
	s.followed.Tracker.Apply(plan.Event{Change: plan.HistoryLoaded{Steps: steps}})
}

func (s *session) applied(event plan.Event, receipts []plan.Receipt) {
	for _, receipt := range receipts {
		s.ended(receipt, event.At)
	}
	switch change := event.Change.(type) {
	case plan.TurnStarted:
		s.turnStarted(change)
	case plan.InputSkipped:
		s.note(errors.New("left out " + change.Reason))
	case plan.FileEdited:
		s.memo.MirrorDue = s.memo.MirrorDue || s.followsFiles()
	case plan.ListWritten, plan.ListRead, plan.TaskAdded, plan.TaskChanged, plan.TaskRemoved, plan.ListClosed, plan.PlanApproved:
		s.listChanged()
	}
}

// turnStarted drops the receipts of the past once the person has moved on.
func (s *session) turnStarted(turn plan.TurnStarted) {
	if turn.ByPerson {
		s.memo.Endings = nil
	}
}

func (s *session) followsFiles() bool {
	return s.memo.Unfinished && slices.ContainsFunc(s.followed.Tracker.Status(time.Time{}).Plans,
		func(p plan.Plan) bool { return p.List.Source == plan.PlanMode })
}

func (s *session) listChanged() {
	status := s.followed.Tracker.Status(time.Time{})
	for _, reason := range status.Skipped {
		s.note(errors.New("left out " + reason))
	}
	// A finished list stays in the mirror when Claude or the host clears it.
	if len(status.Plans) > 0 || s.memo.Unfinished {
		s.memo.MirrorDue, s.lastListed = true, append([]plan.Plan{}, status.Plans...)
	}
	known := s.memo.Finishing
	s.memo.Finishing, s.memo.Unfinished = nil, false
	for _, p := range status.Plans {
		if p.State != plan.Done {
			s.memo.Unfinished = true
			continue
		}
		// The call that finished a plan has the same id in every copy of a transcript.
		id := planOf(known, p.Seq)
		if id == "" {
			id = digest(s.followed.Hooks.LastCall() + "\n" + p.Steps[len(p.Steps)-1].Title)
		}
		s.memo.Finishing = append(s.memo.Finishing, identity{p.Seq, id})
	}
}

func planOf(identities []identity, seq int) string {
	if i := slices.IndexFunc(identities, func(id identity) bool { return id.Seq == seq }); i >= 0 {
		return identities[i].Plan
	}
	return ""
}

func (s *session) ended(receipt plan.Receipt, at time.Time) {
	end := ending{Receipt: receipt, At: at, Told: s.fromStart && !receipt.At.After(s.memo.ToldAt)}
	if receipt.Finished() {
		end.Plan = planOf(s.memo.Finishing, receipt.PlanSeq)
		origin := ledger.Origin{Session: s.name, Project: history.Key(s.memo.Project), Plan: end.Plan, Hooked: s.hookedBy(receipt.At)}
		s.memo.Unrecorded = appendWithin(s.memo.Unrecorded, ledger.NewRecord(receipt, origin), ledger.MaxRecords)
	}
	s.memo.Endings = appendWithin(s.memo.Endings, end, plan.MaxLists)
}

// hookedBy reports whether any hook of the session had run by a time.
func (s *session) hookedBy(at time.Time) bool {
	file, err := os.Open(s.folder.Path(hooksFile))
	if err != nil {
		return false
	}
	defer file.Close()
	row, _ := bufio.NewReader(file).ReadBytes('\n') // one that is cut short may have no time
	first := gjson.GetBytes(row, "timestamp").Time()
	return !first.IsZero() && !first.After(at)
}

func appendWithin[E any](s []E, element E, limit int) []E {
	return append(s[max(0, len(s)-limit+1):], element)
}

// record hands finished plans to the ledger. If it cannot take them now, they are
// saved for a later process.
func (s *session) record() {
	if len(s.memo.Unrecorded) == 0 {
		return
	}
	added, err := ledger.Add(s.options.Data, s.memo.Unrecorded, time.Now().Add(patience))
	if s.note(err); err != nil {
		return
	}
	s.memo.Unrecorded, s.changed = nil, true
	for i := range s.memo.Endings {
		end := &s.memo.Endings[i]
		isNew := slices.ContainsFunc(added, func(r ledger.Record) bool { return r.Plan == end.Plan })
		isOwed := slices.ContainsFunc(s.owed, func(owed ending) bool { return owed.Plan == end.Plan })
		end.Told = end.Told || s.fromStart && end.Receipt.Finished() && !isNew && !isOwed
	}
}

// mirror writes the session's page if a list has changed since it was written.
func (s *session) mirror() {
	if !s.options.Mirror || !s.memo.MirrorDue || s.behind {
		return
	}
	plans := s.followed.Tracker.Status(s.options.Now).Plans
	if len(plans) == 0 {
		plans = s.lastListed
	}
	if plans != nil {
		if err := s.writePage(plans); err != nil {
			s.note(err)
			return
		}
	}
	s.memo.MirrorDue, s.changed = false, true
}

func (s *session) writePage(plans []plan.Plan) error {
	unlock, err := s.options.Data.Lock("mirror.lock", time.Now().Add(patience))
	if err != nil {
		return err
	}
	defer unlock()
	return mirror.Write(mirror.Page{Session: s.name, Project: s.memo.Project, Updated: s.options.Now, Plans: plans})
}
