// Package live keeps up with a session from processes that each live for a
// moment: the status line, the hooks and "headway line".
//
// A hook only adds a row to a file beside the saved state. Whoever needs to know
// how things stand takes the session's lock, reads the new rows of that file and
// of the transcript, records the plans that finished, and then saves. So a process
// may be killed anywhere: the next one reads the same rows, and the ledger knows
// what it has already.
package live

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

const (
	// patience is how long a process waits for each lock that another holds.
	patience = time.Second
	// readingTime is how long one reads before it leaves the rest to the next. So a
	// transcript of any size gets read, though each process has two seconds.
	readingTime = time.Second
)

// Options say where and how a session is kept.
type Options struct {
	Data    datadir.Dir
	Tracker plan.Options
	Mirror  bool
	Now     time.Time
}

// A session is one process's hold on a session.
type session struct {
	options Options
	name    string
	folder  datadir.Dir
	unlock  func()

	followed *follow.Session
	memo     memo
	isNew    bool // it has no saved state
	busy     bool // another process has it, and will give its receipts
	maySave  bool
	changed  bool // since it was loaded

	behind     bool        // there are rows left to read
	blank      bool        // it has exited, so there is nothing to draw
	fromStart  bool        // the rows read may have been read before
	owed       []ending    // the receipts that were yet to be given when it started over
	lastListed []plan.Plan // the plans at the last change to a list that was read
	problems   []error
}

// AddHook notes what a hook was told, for whoever next looks at its session.
func AddHook(options Options, hook claude.Payload) error {
	row := hook.Row(options.Now)
	if row == nil {
		return nil
	}
	return Folder(options.Data, hook).Append(hooksFile, row)
}

// Folder returns the folder for all that is kept of a payload's session.
func Folder(data datadir.Dir, payload claude.Payload) datadir.Dir {
	return datadir.Dir(data.Path(filepath.Join(sessionsFolder, nameOf(payload))))
}

// AfterHook brings a hook's session up to date. At the end of a turn it returns
// the receipts that the person has yet to be given, which count as given from then on.
func AfterHook(options Options, hook claude.Payload) (untold []plan.Receipt, err error) {
	s := open(options, hook)
	for i := range s.memo.Endings {
		if end := &s.memo.Endings[i]; hook.EndsTurn() && !end.Told && !s.behind && !s.busy {
			untold = append(untold, end.Receipt)
			end.Told, s.memo.ToldAt, s.changed = true, options.Now, true
		}
	}
	s.save()
	return untold, s.close()
}

// open locks a session and brings it up to date. It does all that it can whatever
// fails, so the session is good to draw.
func open(options Options, payload claude.Payload) *session {
	// A plan has to show for an instant after its last step, to be seen finished.
	options.Tracker.Linger = max(options.Tracker.Linger, time.Nanosecond)
	s := &session{options: options, name: nameOf(payload), folder: Folder(options.Data, payload)}
	var err error
	s.unlock, err = s.folder.Lock(lockFile, time.Now().Add(patience))
	s.maySave, s.busy = err == nil, errors.Is(err, datadir.ErrBusy)
	s.note(err)
	s.load(payload.TranscriptPath)
	s.locate(payload.TranscriptPath)
	s.catchUp(payload.Cwd)
	s.record()
	s.mirror()
	return s
}

// close unlocks the session, and returns all that went wrong.
func (s *session) close() error {
	if s.unlock != nil {
		s.unlock()
	}
	return errors.Join(s.problems...)
}

// locate follows a transcript that has moved, but not back to where it was.
func (s *session) locate(transcript string) {
	s.followed.HooksPath = s.folder.Path(hooksFile)
	if transcript == s.followed.Path {
		return
	}
	if _, err := os.Stat(transcript); err == nil {
		s.followed.Path = transcript
	}
}

func (s *session) note(err error) {
	if err != nil {
		s.problems = append(s.problems, err)
	}
}
