package datadir

import (
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// ErrBusy is the error for a lock that another process held until the deadline.
var ErrBusy = errors.New("another process holds the lock")

const (
	firstRetry = 200 * time.Microsecond
	lastRetry  = 10 * time.Millisecond
)

// Lock takes the lock that a file of the folder stands for, and waits for it until
// the deadline at most. The system releases the lock of a process that is killed.
func (d Dir) Lock(name string, deadline time.Time) (unlock func(), err error) {
	lock := flock.New(d.Path(name), flock.SetPermissions(FileMode))
	for retry := firstRetry; ; retry = min(2*retry, lastRetry) {
		locked := false
		err := d.inFolder(name, func(string) (err error) {
			locked, err = lock.TryLock()
			return err
		})
		switch {
		case err != nil:
			return nil, err
		case locked:
			return func() { _ = lock.Unlock() }, nil // exiting releases it too
		case time.Until(deadline) < retry:
			return nil, fmt.Errorf("%s: %w", lock.Path(), ErrBusy)
		}
		time.Sleep(retry)
	}
}
