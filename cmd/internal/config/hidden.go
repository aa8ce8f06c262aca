package config

import (
	"errors"
	"io/fs"
	"os"

	"github.com/headway/headway/cmd/internal/datadir"
)

// hiddenFile is empty, and hides the line by being there. So the config file is
// the person's alone, and is never written.
const hiddenFile = "hidden"

// Hidden reports whether the person has hidden the line.
func Hidden(dir datadir.Dir) bool {
	_, err := os.Stat(dir.Path(hiddenFile))
	return err == nil
}

// SetHidden hides the line in every session, or shows it again.
func SetHidden(dir datadir.Dir, hidden bool) error {
	if hidden {
		return dir.Write(hiddenFile, nil)
	}
	if err := os.Remove(dir.Path(hiddenFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
