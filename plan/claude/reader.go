package claude

import (
	"bufio"
	"errors"
	"io"

	"github.com/headway/headway/plan"
)

// Buffer sizes. A session may have hundreds of subagents.
const (
	mainBuffer     = 64 << 10
	subagentBuffer = 8 << 10
)

// A Reader streams the events of a session from its transcript and those of its
// subagents, merged by time. It is used like a [bufio.Scanner].
//
// A broken line is counted in the [Transcript] and skipped. A line longer than
// [MaxLine] becomes a [plan.InputSkipped].
type Reader struct {
	transcript *Transcript
	hooks      *Hooks  // or nil
	files      []lines // the main one first
	pending    []plan.Event
	event      plan.Event
	err        error
}

// NewReader returns a reader that carries on from what transcript remembers, and
// keeps it up to date.
func NewReader(transcript *Transcript, main io.Reader, subagents ...io.Reader) *Reader {
	files := []lines{{source: bufio.NewReaderSize(main, mainBuffer)}}
	for _, subagent := range subagents {
		files = append(files, lines{source: bufio.NewReaderSize(subagent, subagentBuffer)})
	}
	return &Reader{transcript: transcript, files: files}
}

// Scan moves to the next event. It returns false at the end of the input or on an error.
func (r *Reader) Scan() bool {
	for len(r.pending) == 0 {
		next, err := r.earliest()
		switch {
		case errors.Is(err, errLongLine):
			r.pending = []plan.Event{{At: r.transcript.Memory.Last, Change: plan.InputSkipped{Reason: err.Error()}}}
		case next == nil:
			r.err = err
			return false
		default:
			r.pending = r.read(next.take(), next == &r.files[0])
		}
	}
	r.event, r.pending = r.pending[0], r.pending[1:]
	return true
}

func (r *Reader) read(next *row, isMain bool) []plan.Event {
	if r.hooks != nil && !isMain && string(next.kind) == hookKind {
		return r.hooks.readHook(r.transcript, next)
	}
	next.sidechain = next.sidechain || !isMain
	if r.hooks != nil {
		return r.hooks.readRow(r.transcript, next)
	}
	return r.transcript.read(next)
}

// earliest returns the file whose next row comes first, or nil if none has one.
func (r *Reader) earliest() (*lines, error) {
	var first *lines
	for i := range r.files {
		file := &r.files[i]
		if err := file.fill(&r.transcript.Broken); err != nil {
			return nil, err
		}
		if file.ready && (first == nil || file.row.at.Before(first.row.at)) {
			first = file
		}
	}
	return first, nil
}

// Event returns the event that Scan moved to.
func (r *Reader) Event() plan.Event { return r.event }

// Err returns the error that stopped Scan, if any.
func (r *Reader) Err() error { return r.err }

// BetweenRows reports whether every event of the rows read so far has been scanned.
func (r *Reader) BetweenRows() bool { return len(r.pending) == 0 }

// Consumed returns how many bytes of each input have been read for good, in the
// order given to [NewReader]. Between rows, and so once Scan has returned false,
// a later reader can carry on from there.
func (r *Reader) Consumed() []int64 {
	consumed := make([]int64, len(r.files))
	for i := range r.files {
		consumed[i] = r.files[i].offset
	}
	return consumed
}
