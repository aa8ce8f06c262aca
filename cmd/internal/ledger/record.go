package ledger

import (
	"time"

	"github.com/headway/headway/history"
	"github.com/headway/headway/plan"
)

// maxStages bounds the size of a record. Later stages are added to the last.
const maxStages = 50

// A Record is one finished plan. It holds no title and no path.
type Record struct {
	Version int `json:"version"`
	Number  int `json:"number"` // counts the ledger's records from 1

	// The fields of the mod's headway.done.
	Seq        int     `json:"seq"`
	At         int64   `json:"at"` // Unix milliseconds
	TotalMs    int64   `json:"totalMs"`
	Steps      int     `json:"steps"`
	StageMs    []int64 `json:"stageMs"`
	EstimateMs *int64  `json:"estimateMs"`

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
}

// NewRecord returns the record of a finished plan.
func NewRecord(receipt plan.Receipt, origin Origin) Record {
	record := Record{
		Seq: receipt.Seq, At: receipt.At.UnixMilli(), TotalMs: receipt.Total.Milliseconds(), Steps: receipt.Steps,
		StageMs: make([]int64, min(len(receipt.Stages), maxStages)), StepMs: []int64{}, Origin: origin,
	}
	for i, stage := range receipt.Stages {
		record.StageMs[min(i, maxStages-1)] += stage.Time.Milliseconds()
	}
	for _, step := range latest(receipt.StepTimes, history.MaxSteps) {
		record.StepMs = append(record.StepMs, step.Milliseconds())
	}
	if receipt.Estimate > 0 {
		record.EstimateMs = new(receipt.Estimate.Milliseconds())
	}
	return record
}

// sameMoment allows for a hook hearing of a call a little before its row is stamped.
const sameMoment = 2 * time.Second

// repeats reports whether two records are of one plan. A forked session has the
// plans of its parent, under its own id.
func (r Record) repeats(other Record) bool {
	apart := time.UnixMilli(r.At).Sub(time.UnixMilli(other.At)).Abs()
	return r.Plan == other.Plan && r.Project == other.Project && (r.Session == other.Session || apart <= sameMoment)
}
