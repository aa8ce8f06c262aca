package plan

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

const snapshotVersion = 1

// ErrNewer is the error for a snapshot that a later release of Headway saved.
var ErrNewer = errors.New("saved by a newer release of Headway")

// Snapshot returns the tracker's state as versioned JSON.
func (t *Tracker) Snapshot() []byte {
	data, _ := json.Marshal(&t.s) //nolint:errchkjson // fails only on a year past 9999, and Restore then says so
	return data
}

// SnapshotWithin returns a snapshot of at most size bytes, by leaving out what
// matters least: first the past, then the ends of titles, then the older lists.
// It returns nil if even an empty tracker needs more.
func (t *Tracker) SnapshotWithin(size int) []byte {
	trims := []func(*state){
		func(*state) {},
		func(s *state) {
			s.Receipts, s.Skipped, s.Jobs, s.Foreign = latest(s.Receipts, 1), nil, nil, nil
			s.Lists = slices.DeleteFunc(slices.Clone(s.Lists), func(l *list) bool { return l.Phase != running })
		},
		func(s *state) { s.Outline, s.Lists = nil, shortened(s.Lists, MaxTitle/2) },
		func(s *state) { s.Lists = shortened(s.Lists[:min(len(s.Lists), 1)], MaxTitle/2) },
		func(s *state) { s.Session, s.Lists = nil, shortened(s.Lists, MaxTitle/5) },
		func(s *state) { s.Lists, s.Receipts, s.History = nil, nil, nil },
	}
	trimmed := Tracker{s: t.s}
	for _, trim := range trims {
		trim(&trimmed.s)
		if data := trimmed.Snapshot(); len(data) <= size {
			return data
		}
	}
	return nil
}

// shortened returns copies of lists with their titles cut and their asides dropped.
func shortened(lists []*list, titleLength int) []*list {
	short := make([]*list, len(lists))
	for i, l := range lists {
		clone := *l
		clone.Steps, clone.Retired, clone.Parked = slices.Clone(l.Steps), nil, nil
		for j := range clone.Steps {
			step := &clone.Steps[j]
			step.Title, step.FinishedAt = cleanTo(step.Title, titleLength), time.Time{}
		}
		short[i] = &clone
	}
	return short
}

// Restore returns the tracker that a snapshot was taken of, to carry on with the
// events that followed it.
func Restore(snapshot []byte, options Options) (*Tracker, error) {
	t := New(options)
	t.s.Version = 0
	err := json.Unmarshal(snapshot, &t.s)
	switch {
	case t.s.Version > snapshotVersion:
		return nil, fmt.Errorf("plan snapshot version %d: %w", t.s.Version, ErrNewer)
	case err != nil:
		return nil, fmt.Errorf("plan snapshot: %w", err)
	case t.s.Version != snapshotVersion || slices.ContainsFunc(t.s.Lists, (*list).damaged):
		return nil, errors.New("plan snapshot: damaged")
	}
	for _, l := range t.s.Lists {
		l.tally = tallyOf(l.Steps)
	}
	t.measurePace()
	return t, nil
}

// Resume returns the tracker that a snapshot was taken of, as a conversation that
// is taken up again at now. It is resting, the time away does not count, and
// nothing runs in the background. A plan that was complete has no second receipt.
func Resume(snapshot []byte, options Options, now time.Time) (*Tracker, error) {
	t, err := Restore(snapshot, options)
	if err != nil {
		return nil, err
	}
	t.s.Clock, t.s.Turn, t.s.Jobs = clock{Now: now, Work: t.s.Clock.Work}, turn{}, nil
	for _, l := range slices.Backward(t.s.Lists) {
		l.RevisedAt = time.Time{}
		if l.finished() || l.Files.TurnOver {
			t.retire(l)
		}
	}
	t.ended = nil
	return t, nil
}

// damaged reports whether a list that was read back breaks a rule that the
// tracker or a view relies on.
func (l *list) damaged() bool {
	if l == nil || len(l.Steps) > MaxSteps {
		return true
	}
	badStage := func(stage int) bool { return stage < NoStage || stage >= len(l.Stages) }
	badStep := func(s Step) bool {
		return !s.State.valid() || s.Key <= 0 || s.Depth < 0 || s.Depth > maxDepth || s.Title != Clean(s.Title)
	}
	return slices.ContainsFunc(l.Steps, func(s Step) bool { return badStep(s) || badStage(s.Stage) }) ||
		slices.ContainsFunc(l.Parked, badStep) ||
		slices.ContainsFunc(l.Timing.Spans, func(s span) bool { return badStage(s.Stage) }) ||
		l.Timing.Batch < 0 || l.Timing.Batch > len(l.Timing.Spans) ||
		l.ID.Source == PlanMode && (l.Files.Step < -1 || l.Files.Step >= len(l.Steps))
}
