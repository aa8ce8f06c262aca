package ledger

import (
	"time"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/history"
	"github.com/headway/headway/plan"
)

// maxStages bounds the size of a record. Later stages are added to the last.
const maxStages = 50

// A Record is one finished plan. It holds no title and no path.
type Record struct {
	Version int `json:"version"`
	Number  int `json:"number"` // counts the ledger's records from 1

	view.Done
	Origin

	StepMs []int64 `json:"stepMs"` // what the plan adds to the pace history
}

// An Origin says whose plan a record is of.
type Origin struct {
	Session string `json:"session"`
	Project string `json:"project"` // its history.Key
	// Plan is a hash of what is the same about a plan however often its transcript
	// is read or copied.
	Plan string `json:"plan"`
	// Hooked says that the session's own hooks had run by the plan's end, so that it
	// is no copy of another session's.
	Hooked bool `json:"hooked,omitempty"`
}

// NewRecord returns the record of a finished plan.
func NewRecord(receipt plan.Receipt, origin Origin) Record {
	record := Record{Done: view.DoneOf(receipt), Origin: origin, StepMs: []int64{}}
	for last := len(record.StageMs) - 1; last >= maxStages; last-- {
		record.StageMs[last-1] += record.StageMs[last]
		record.StageMs = record.StageMs[:last]
	}
	for _, step := range latest(receipt.StepTimes, history.MaxSteps) {
		record.StepMs = append(record.StepMs, step.Milliseconds())
	}
	return record
}

// sameMoment allows for a hook hearing of a call a little before its row is stamped.
const sameMoment = 2 * time.Second

// repeats reports whether two records are of one plan. A forked session has the
// plans of its parent, under its own id.
func (r Record) repeats(other Record) bool {
	apart := time.UnixMilli(r.At).Sub(time.UnixMilli(other.At)).Abs()
	forked := apart <= sameMoment && (!r.Hooked || !other.Hooked)
	return r.Plan == other.Plan && r.Project == other.Project && (r.Session == other.Session || forked)
}
