package plan

import (
	"slices"
	"strconv"
	"time"
)

// begin starts an empty plan in place of any earlier one on the same list. It
// returns nil if there is no room for another.
func (t *Tracker) begin(id ListID) *list {
	id.Name = cleanTo(id.Name, maxListName)
	previous := t.find(id)
	past := previous.pastIDs()
	if previous != nil {
		t.remove(previous)
	}
	if !t.makeRoom() {
		InputSkipped{"more than " + strconv.Itoa(MaxLists) + " unfinished lists"}.apply(t, "")
		return nil
	}
	t.s.Plans++
	l := &list{
		ID: id, Seq: t.s.Plans, Phase: running, StartedAt: t.s.Clock.Now,
		Retired: past, Timing: startTiming(t.s.Clock.Work), LeadIn: t.s.Clock.Work - t.s.Prompted,
	}
	t.s.Lists = slices.Insert(t.s.Lists, 0, l)
	return l
}

// makeRoom lets the oldest list that is not running go, if the session is full.
func (t *Tracker) makeRoom() bool {
	if len(t.s.Lists) < MaxLists {
		return true
	}
	for _, l := range slices.Backward(t.s.Lists) {
		if l.Phase != running {
			t.remove(l)
			return true
		}
	}
	return false
}

// passTime does what is due by now.
func (t *Tracker) passTime() {
	now := t.s.Clock.Now
	t.s.Jobs = liveJobs(t.s.Jobs, now)
	for _, l := range slices.Backward(t.s.Lists) {
		if l.Phase == joining && now.Sub(l.DoneAt) >= t.options.Join {
			t.finalize(l)
		}
		switch {
		case l.Phase == lingering && now.Sub(l.DoneAt) >= t.options.Linger:
			t.retire(l)
		case l.Files.TurnOver && t.s.Clock.Activity == Resting:
			t.endUnlisted(l)
		}
	}
}

// finalize closes a finished list's join window and issues its receipt.
func (t *Tracker) finalize(l *list) {
	if l.Phase != joining {
		return
	}
	t.s.Finished++
	receipt := Receipt{
		Seq: t.s.Finished, PlanSeq: l.Seq, List: l.ID, At: l.DoneAt, Total: l.Timing.total(),
		Steps: len(l.Steps), Stages: l.stageTimes(), Estimate: l.FirstEstimate,
	}
	t.s.Receipts = latest(append(t.s.Receipts, receipt), maxReceipts)
	receipt.StepTimes = l.Timing.times()
	t.ended = append(t.ended, receipt)
	l.Phase = lingering
	if l.Stages != nil {
		t.s.Outline = nil
	}
}

// stageTimes leaves the time of a step with no stage out, rather than guess.
func (l *list) stageTimes() []StageTime {
	if l.Stages == nil {
		return []StageTime{{Time: l.Timing.total()}}
	}
	stages := make([]StageTime, len(l.Stages))
	for i, name := range l.Stages {
		stages[i].Name = name
	}
	for _, s := range l.Timing.Spans {
		if s.Stage != NoStage {
			stages[s.Stage].Time += s.Time
		}
	}
	return stages
}

// retire takes a list off the screen for good, with a receipt if it is finished.
func (t *Tracker) retire(l *list) {
	t.finalize(l)
	past := l.pastIDs()
	t.s.Session = latest(append(t.s.Session, l.Timing.times()...), maxSessionSteps)
	*l = list{ID: l.ID, Phase: retired, Retired: past}
	if len(past) == 0 {
		t.s.Lists = slices.DeleteFunc(t.s.Lists, func(other *list) bool { return other == l })
	}
}

// remove retires a list and forgets its IDs too.
func (t *Tracker) remove(l *list) {
	t.finalize(l)
	l.Steps, l.Retired = nil, nil
	t.retire(l)
}

// pastIDs returns the IDs of the tasks that final plans on this list finished,
// where its tool can list them again.
func (l *list) pastIDs() []string {
	if l == nil || l.ID.Source != Tasks && l.ID.Source != Board {
		return nil
	}
	ids := slices.Clip(l.Retired)
	if l.Phase == lingering {
		for _, step := range l.Steps {
			ids = append(ids, step.ID)
		}
	}
	return latest(ids, MaxSteps)
}

// sendAway takes an unfinished list off the screen. One with IDs can come back.
func (t *Tracker) sendAway(l *list) {
	if l.ID.Source == Todos || l.ID.Source == PlanMode {
		t.retire(l)
		return
	}
	l.Phase, l.Failure, l.RevisedAt = away, nil, time.Time{}
}

func (c Missed) apply(t *Tracker, agent string) {
	if c.Change == nil {
		return
	}
	ended, receipts := t.ended, t.s.Receipts
	t.distrustTiming()
	c.Change.apply(t, agent)
	t.distrustTiming()
	for _, l := range slices.Backward(t.s.Lists) {
		l.RevisedAt = time.Time{}
		if l.finished() || l.ID.Source == PlanMode {
			t.retire(l)
		}
	}
	t.ended, t.s.Receipts = ended, receipts
}

// distrustTiming keeps each list's current step out of the pace.
func (t *Tracker) distrustTiming() {
	for _, l := range t.s.Lists {
		l.Timing.Unreliable = true
	}
}

func (Settled) apply(t *Tracker, _ string) {
	for _, l := range slices.Backward(t.s.Lists) {
		t.finalize(l)
	}
}

func (SessionEnded) apply(t *Tracker, _ string) {
	Settled{}.apply(t, "")
	t.s = state{
		Version: t.s.Version, Clock: clock{Now: t.s.Clock.Now},
		History: t.s.History, Plans: t.s.Plans, Finished: t.s.Finished,
	}
}
