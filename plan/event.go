package plan

import "time"

// An Event is one thing that happened in a session.
type Event struct {
	At     time.Time // wall time; one earlier than the last event's is taken as that
	Agent  string    // the subagent that acted, or "" for the main conversation
	Change Change    // nil only tells the tracker the time
}

// A Change is what an [Event] reports: one of the types in this package.
type Change interface {
	apply(t *Tracker, agent string)
}

// A ListID tells the lists of a session apart.
type ListID struct {
	Source Source `json:"source"`
	Name   string `json:"name,omitempty"` // "" for Claude Code's own lists
}

// A Source is the kind of tool that keeps a list.
type Source string

// The sources of a plan.
const (
	Todos    Source = "todos"    // TodoWrite
	Tasks    Source = "tasks"    // TaskCreate, TaskUpdate and TaskList
	Named    Source = "named"    // a work_state_write tool
	Board    Source = "board"    // the board's manage_tasks tool
	PlanMode Source = "planMode" // an approved plan that no list has followed
)

// An Item is one entry of a list, as its tool reports it.
type Item struct {
	ID        string // "" where the tool has none: such items are known by their titles
	Title     string // two leading spaces or a tab nest it one level
	State     StepState
	Owner     string
	BlockedBy []string // IDs
}

// ListWritten replaces a whole list.
type ListWritten struct {
	List  ListID
	Items []Item
}

// ListRead reports what a list holds now. Its items have IDs. Those first met
// here already finished teach nothing about pace.
type ListRead struct {
	List  ListID
	Items []Item
}

// TaskAdded adds an item, which has an ID, to the end of a list.
type TaskAdded struct {
	List ListID
	Item Item
}

// TaskChanged changes the item with Item.ID. Empty fields stay as they were,
// and Item.BlockedBy adds to the item's blockers.
type TaskChanged struct {
	List   ListID
	Item   Item
	Blocks []string // IDs of the items that now wait for this one
	Upsert bool     // add the item if the list lacks it
}

// TaskRemoved deletes an item from a list.
type TaskRemoved struct {
	List ListID
	ID   string
}

// ListClosed lets a list go. It has a receipt only if it was finished.
type ListClosed struct{ List ListID }

// ListDismissed hides a list from the line until it next changes.
type ListDismissed struct{ List ListID }

// PlanApproved reports that the person approved a plan-mode plan.
type PlanApproved struct{ Markdown string } //nolint:revive // Approved is the state that follows

// FileEdited reports that Claude or a subagent wrote to a file.
type FileEdited struct{ Path string }

// ChecksRan reports how a command line that ran tests, builds or linters ended.
type ChecksRan struct {
	Names  []string // such as "npm test"
	Failed bool
}

// ActivityChanged starts or stops the working clock.
type ActivityChanged struct {
	Activity Activity
	// Missed is how much of the pause that ends here was work after all, such
	// as the wait for a background command. No more than the pause is counted.
	Missed time.Duration
}

// TurnStarted begins a turn of the main conversation.
type TurnStarted struct {
	ByPerson bool // false for a turn begun by a task notification or a teammate
}

// TurnEnded ends a turn of the main conversation.
type TurnEnded struct{ Interrupted bool }

// JobStarted reports work that runs beside the main conversation. With the ID
// of a known job it updates that job.
type JobStarted struct {
	ID         string
	Kind       JobKind
	Background bool
	Name       string // a teammate's or named subagent's name
	Purpose    string // a subagent's description, or a command's
}

// JobActive reports what a subagent did last.
type JobActive struct {
	ID    string
	Doing string // such as "Edit routes.go"
}

// JobEnded reports that a job finished, failed or was stopped.
type JobEnded struct{ ID string }

// JobsInherited gives a session the background jobs of the one that it replaced.
type JobsInherited struct{ Jobs []Job }

// Missed reports a change from the past that the tracker was not told of. It moves
// the lists on, but takes no time, teaches nothing about pace and earns no receipt.
type Missed struct{ Change Change }

// HistoryLoaded gives the project's step times from earlier sessions, oldest first.
type HistoryLoaded struct{ Steps []time.Duration }

// InputSkipped reports input that was left out, for the person to read.
type InputSkipped struct{ Reason string }

// Settled makes every finished list final now, for a caller that has no timer.
type Settled struct{}

// SessionEnded makes every finished list final and drops all else.
type SessionEnded struct{}
