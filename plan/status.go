package plan

import (
	"time"

	"github.com/headway/headway/estimate"
)

// A Status is all that a view needs at one moment. Its text is free of escapes,
// controls and invisible marks. Its slices are shared with the tracker, which
// never changes them: treat them as read-only.
type Status struct {
	At       time.Time
	Activity Activity
	Plans    []Plan    // those that show, the most recently changed first
	Agents   int       // subagents at work, teammates aside
	Jobs     []Job     // oldest first
	Receipts []Receipt // of this session's latest finished plans, oldest first
	Skipped  []string  // why input was left out, latest last
}

// Activity is what the session is doing. The clock runs only while it is Busy.
type Activity string

// The activities of a session.
const (
	Resting Activity = ""        // between turns
	Busy    Activity = "busy"    // Claude or a subagent works
	Blocked Activity = "blocked" // on a question, a permission prompt or a plan approval
)

// A Plan is a list of steps, or an approved plan that no list has followed.
type Plan struct {
	Seq       int // counts this session's plans from 1
	List      ListID
	State     State
	StartedAt time.Time
	Dismissed bool // hidden from the line until it changes

	Stages  []string // names, in order; none for a flat list
	Steps   []Step
	Current int // index in Steps: the first in progress, else the first pending; -1 when done
	Done    int // finished steps

	// Files is the only progress known of a [PlanMode] plan. Its Steps all stay
	// pending, and Current is the one that names the file last edited, or -1.
	Files FileCount

	Elapsed  time.Duration     // working time since the plan began
	OnStep   time.Duration     // working time since the last step finished
	Estimate estimate.Estimate // zero when done
	Pace     estimate.Pace     // what Estimate rests on,
	Progress estimate.Progress // with this

	Overdue  bool     // the current step has run three times the pace, and 30 s at least
	Revision Revision // zero except for a few seconds after the list was revised
	Failure  string   // the failed check's name, such as "npm test"; "check" for one of several
}

// A State says in a word how a plan stands.
type State string

// The states of a plan. Of those that apply, the first listed wins.
const (
	Done     State = "done"
	Waiting  State = "waiting"  // for the person
	Failed   State = "failed"   // a check did
	Approved State = "approved" // with no list, and none of its files edited yet
	Idle     State = "idle"
	Working  State = "working"
)

// A Step is one entry of a plan.
type Step struct {
	Key        int           `json:"key"`             // unique in its plan, and kept through rewording
	ID         string        `json:"id,omitempty"`    // its tool's own
	Title      string        `json:"title"`           // without its indent
	Depth      int           `json:"depth,omitempty"` // 0 at the top level
	Stage      int           `json:"stage"`           // index in Plan.Stages, or NoStage
	State      StepState     `json:"state"`
	Time       time.Duration `json:"time,omitempty"` // working time of a finished step; 0 if not seen
	FinishedAt time.Time     `json:"finishedAt,omitzero"`
	Owner      string        `json:"owner,omitempty"`
	BlockedBy  []string      `json:"blockedBy,omitempty"` // IDs; see [Plan.Blockers]

	// Carried marks a step that stays finished though a rewrite listed it as pending.
	Carried bool `json:"carried,omitempty"`
}

// NoStage is the stage of a step that could not be placed with confidence.
const NoStage = -1

// A StepState is how far one step is.
type StepState string

// The states of a step.
const (
	Pending    StepState = "pending"
	InProgress StepState = "in_progress"
	Completed  StepState = "completed"
)

// A Revision counts the steps that a rewrite added and removed.
type Revision struct {
	Added   int `json:"added,omitempty"`
	Removed int `json:"removed,omitempty"`
}

// A FileCount is how many of the files that a plan names have been edited.
type FileCount struct {
	Edited int `json:"edited,omitempty"`
	Named  int `json:"named,omitempty"`
}

// A Job is work that runs beside the main conversation.
type Job struct {
	ID         string    `json:"id"`
	Kind       JobKind   `json:"kind"`
	Background bool      `json:"background,omitempty"`
	Name       string    `json:"name,omitempty"`
	Purpose    string    `json:"purpose,omitempty"`
	Doing      string    `json:"doing,omitempty"` // its latest activity
	StartedAt  time.Time `json:"startedAt"`
	ActiveAt   time.Time `json:"activeAt"`
}

// A JobKind says what runs a job.
type JobKind string

// The kinds of job.
const (
	Subagent JobKind = "subagent"
	Command  JobKind = "command"
	Teammate JobKind = "teammate"
)

// A Receipt sums up a plan that ended. Each plan has one at most.
type Receipt struct {
	Seq     int           `json:"seq"`     // counts this session's finished plans from 1; 0 if not Finished
	PlanSeq int           `json:"planSeq"` // the plan's Seq
	List    ListID        `json:"list"`
	At      time.Time     `json:"at"` // when the last step finished, or the turn ended
	Total   time.Duration `json:"total"`
	Steps   int           `json:"steps"`
	Stages  []StageTime   `json:"stages"` // in order; one unnamed stage for a flat list

	// Estimate is the time so far plus the time left at the first firm figure,
	// or 0 if there never was one.
	Estimate time.Duration `json:"estimate,omitempty"`
	// StepTimes are what the plan taught about pace, for the project's history.
	StepTimes []time.Duration `json:"-"`
	// Files is set for a [PlanMode] plan.
	Files FileCount `json:"files,omitzero"`
}

// Finished reports whether every step was seen to finish. If not, the receipt
// is of an approved plan whose turn ended, which says nothing of its being done.
func (r Receipt) Finished() bool { return r.List.Source != PlanMode }

// A StageTime is the working time spent on one stage.
type StageTime struct {
	Name string        `json:"name,omitempty"`
	Time time.Duration `json:"time"`
}

// Stalled reports whether a subagent has shown no activity for some minutes.
func (j Job) Stalled(now time.Time) bool {
	return j.Kind == Subagent && now.Sub(j.ActiveAt) >= stalledAfter
}

// Stage returns the name of the current step's stage, or "" if it has none.
func (p Plan) Stage() string {
	if p.Current < 0 || p.Steps[p.Current].Stage == NoStage {
		return ""
	}
	return p.Stages[p.Steps[p.Current].Stage]
}

// Blockers returns the unfinished steps that step waits for. It is ready when
// there are none. Unknown IDs block nothing.
func (p Plan) Blockers(step Step) []Step {
	if step.State == Completed {
		return nil
	}
	var blockers []Step
	for _, id := range step.BlockedBy {
		if i := indexOfID(p.Steps, id); i >= 0 && id != step.ID && p.Steps[i].State != Completed {
			blockers = append(blockers, p.Steps[i])
		}
	}
	return blockers
}
