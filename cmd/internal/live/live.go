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

	followed *follow.Session
	memo     memo
	isNew    bool // it has no saved state
	busy     bool // another process has it, and will give its receipts
	maySave  bool
	changed  bool // since it was loaded

	behind     bool        // there are rows left to read
	fromStart  bool        // the rows read may have been read before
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

// visit brings a session up to date, lets use look at it, and saves it. It does all
// that it can whatever fails, so the session is good to draw beside any error.
func visit(options Options, payload claude.Payload, use func(*session)) (*session, error) {
	// A plan has to show for an instant after its last step, to be seen finished.
	options.Tracker.Linger = max(options.Tracker.Linger, time.Nanosecond)
	s := &session{options: options, name: nameOf(payload), folder: Folder(options.Data, payload)}
	unlock, err := s.folder.Lock(lockFile, time.Now().Add(patience))
	s.busy = errors.Is(err, datadir.ErrBusy)
	if s.note(err); err == nil {
		s.maySave = true
		defer unlock()
	}
	s.load(payload.TranscriptPath)
	s.locate(payload.TranscriptPath)
	s.catchUp(payload.Cwd)
	s.record()
	use(s)
	s.mirror()
	s.note(s.save())
	return s, errors.Join(s.problems...)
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
