package plan

import "time"

// Input past MaxSteps or MaxLists is left out, and [Status.Skipped] says so.
const (
	MaxTitle = 200 // characters; a longer title is cut
	MaxSteps = 500 // in a list
	MaxLists = 20  // unfinished at once
)

// MaxSilence is the most working time that a gap between two events counts for.
// A session that is silent for longer was probably killed, or its machine slept.
const MaxSilence = 30 * time.Minute

const (
	maxListName     = 60
	maxDepth        = 8
	maxJobs         = 100
	maxReceipts     = 20
	maxSkipped      = 5
	maxSessionSteps = 500

	quietTurns    = 2               // an unfinished plan leaves after this many without an update
	together      = 2 * time.Second // steps finished this close share one span
	writingPause  = 5 * time.Second // a longer one ends the first writing of a list
	revisionFlash = 4 * time.Second
	overdueFactor = 3
	overdueFloor  = 30 * time.Second
	stalledAfter  = 3 * time.Minute
	clockJump     = time.Minute // an event this far in the past means that the clock was set back
)

// latest returns the last n elements of s.
func latest[S ~[]E, E any](s S, n int) S {
	return s[max(0, len(s)-n):]
}
