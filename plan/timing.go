package plan

import (
	"slices"
	"time"
)

// timing divides a plan's working time among its steps. Its points in time are
// readings of the working clock.
type timing struct {
	Start   time.Duration `json:"start"`
	Mark    time.Duration `json:"mark"`    // when a step last finished
	Updated time.Duration `json:"updated"` // when the list last changed
	Spans   []span        `json:"spans,omitempty"`
	Batch   int           `json:"batch,omitempty"` // how many of the last spans finished together

	// Unreliable is set when the wall clock jumped during the current step, or part of it was missed.
	Unreliable bool `json:"unreliable,omitempty"`
}

// A span is the time that one step took. It outlives the step's removal.
type span struct {
	Key   int           `json:"key"`
	Stage int           `json:"stage"`
	Time  time.Duration `json:"time"`
}

func startTiming(work time.Duration) timing {
	return timing{Start: work, Mark: work, Updated: work}
}

func (t *timing) total() time.Duration { return t.Updated - t.Start }

// finish gives the time since the last step finished to the steps that finish
// now, and to those that finished just before them.
func (t *timing) finish(steps []span, work time.Duration) {
	if len(steps) == 0 {
		return
	}
	shared := work - t.Mark
	t.Mark = work
	if t.Unreliable {
		t.Unreliable, t.Batch = false, 0
		return
	}
	if shared > together {
		t.Batch = 0
	}
	for _, earlier := range latest(t.Spans, t.Batch) {
		shared += earlier.Time
	}
	t.Spans = latest(append(t.Spans, steps...), MaxSteps)
	t.Batch = min(t.Batch+len(steps), len(t.Spans))
	batch := latest(t.Spans, t.Batch)
	for i := range batch {
		batch[i].Time = shared / time.Duration(len(batch))
	}
}

// reopen takes a step's span back, for the next step to finish.
func (t *timing) reopen(key int) {
	if i := slices.IndexFunc(t.Spans, func(s span) bool { return s.Key == key }); i >= 0 {
		t.Mark -= t.Spans[i].Time
		t.Spans, t.Batch = slices.Delete(t.Spans, i, i+1), 0
	}
}

// skipTo leaves out the time since the last update, which went on other work.
func (t *timing) skipTo(work time.Duration) {
	absence := work - t.Updated
	t.Start, t.Mark, t.Batch = t.Start+absence, t.Mark+absence, 0
}

// times returns the step times, oldest first.
func (t *timing) times() []time.Duration {
	times := make([]time.Duration, len(t.Spans))
	for i, s := range t.Spans {
		times[i] = s.Time
	}
	return times
}
