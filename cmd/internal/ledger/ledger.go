// Package ledger records each finished plan exactly once: as a line of done.jsonl,
// and as step times in its project's pace history.
//
// Two files cannot change in one step, so done.jsonl leads. Its lines are numbered
// and hold the step times, and pace.json notes the last line that it has taken in.
// Whoever comes after a killed process finds the rest there.
package ledger

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
)

// The ledger's files in the data folder.
const (
	DoneFile = "done.jsonl"
	PaceFile = "pace.json"
	lockFile = "ledger.lock"
)

const version = 1

var errNewer = errors.New("written by a newer Headway")

// Add writes those of the records that the ledger lacks, and returns them. It waits
// for other processes until the deadline. After an error it is safe to try again.
func Add(dir datadir.Dir, records []Record, deadline time.Time) (added []Record, err error) {
	unlock, err := dir.Lock(lockFile, deadline)
	if err != nil {
		return nil, err
	}
	defer unlock()
	log, err := readLog(dir)
	if err != nil {
		return nil, err
	}
	pace, paceErr := readPace(dir)
	for _, record := range records {
		if !log.has(record) {
			record.Version, record.Number = version, max(log.lastNumber(), pace.Through)+1
			added = append(added, record)
			if err := log.add(record); err != nil {
				return nil, err
			}
		}
	}
	if len(added) > 0 {
		if err := dir.Write(DoneFile, log.encode()); err != nil {
			return nil, err
		}
	}
	if paceErr == nil && pace.takeIn(log) {
		paceErr = pace.write(dir)
	}
	return added, paceErr
}

// Steps returns the step times of the project with a history.Key, oldest first.
func Steps(dir datadir.Dir, project string) ([]time.Duration, error) {
	pace, err := readPace(dir)
	return pace.history.Steps(project), err
}

// Check reports the files of the ledger that cannot be read. They are left as
// they are, and nothing is added to them.
func Check(dir datadir.Dir) error {
	_, logErr := readLog(dir)
	_, paceErr := readPace(dir)
	return errors.Join(logErr, paceErr)
}

func unreadable(dir datadir.Dir, name string, err error) error {
	return fmt.Errorf("%s is left as it is: %w", dir.Path(name), err)
}

func latest[E any](s []E, n int) []E { return slices.Clip(s[max(0, len(s)-n):]) }
