package live

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
)

// What is pruned can be read again from a transcript, but for the permission waits.
const (
	maxSessions = 200
	maxAge      = 14 * 24 * time.Hour
)

// prune removes the state of old sessions, and what killed writes left behind.
func prune(dir datadir.Dir, now time.Time) error {
	sessions, sessionsErr := newestFirst(dir.Path(sessionsFolder), "*")
	leftovers, leftoversErr := newestFirst(string(dir), datadir.TempPattern)
	errs := []error{sessionsErr, leftoversErr}
	for _, files := range [][]datedFile{sessions, leftovers} {
		for i, file := range files {
			if i >= maxSessions || now.Sub(file.modified) > maxAge {
				errs = append(errs, os.RemoveAll(file.path))
			}
		}
	}
	return errors.Join(errs...)
}

type datedFile struct {
	path     string
	modified time.Time
}

// newestFirst lists what in a folder matches a pattern. A missing folder is empty.
func newestFirst(folder, pattern string) ([]datedFile, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []datedFile
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); !matches {
			continue
		}
		if info, err := entry.Info(); err == nil { // else it has just been removed
			files = append(files, datedFile{filepath.Join(folder, entry.Name()), info.ModTime()})
		}
	}
	slices.SortStableFunc(files, func(a, b datedFile) int { return b.modified.Compare(a.modified) })
	return files, err
}
