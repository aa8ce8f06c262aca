//go:build !linux

package hoststatus

import (
	"errors"
	"os"
	"syscall"
)

// Alive reports whether the host's process runs, and whether that is certain:
// here one that runs may be a later one with the same PID.
func (h File) Alive() (alive, certain bool) {
	process, err := os.FindProcess(h.PID)
	if err != nil {
		return false, true
	}
	defer process.Release() //nolint:errcheck // only a handle
	gone := errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
	return !gone, gone
}
