package follow

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	extension       = ".jsonl"
	subagentsFolder = "subagents"
	sampleSize      = 512 // bytes at each end of what was read, by which a file is recognised
)

// A position is how far a file has been read, and how to know that file again.
type position struct {
	Offset   int64  `json:"offset"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // Unix nanoseconds
	Sample   uint64 `json:"sample"`
}

// A grown file is open at the first byte that has not been read.
type grown struct {
	*os.File

	position position
}

type grownFiles []grown

func (files grownFiles) close() {
	for _, file := range files {
		_ = file.Close() // only read from
	}
}

// Projects returns where in a config folder Claude Code keeps its transcripts, a
// folder for each project.
func Projects(configFolder string) string { return filepath.Join(configFolder, "projects") }

// Files returns the path of a transcript, then those of its subagents' transcripts.
func Files(path string) []string {
	paths := []string{path}
	folder := filepath.Join(strings.TrimSuffix(path, extension), subagentsFolder)
	entries, _ := os.ReadDir(folder) // most sessions have none
	for _, entry := range entries {
		if entry.Type().IsRegular() && strings.HasSuffix(entry.Name(), extension) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// openGrown opens those of a session's files that have changed, the main one
// first. It opens none unless they all continue what was read of them.
func (s *Session) openGrown() (files grownFiles, continues bool, err error) {
	names := Files(s.Path)
	if s.HooksPath != "" {
		names = append(names, s.HooksPath)
	}
	for _, name := range names {
		at, known := s.positions[name]
		file, same, err := openAt(name, at)
		if s.HooksPath != "" && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if file.File != nil {
			files = append(files, file)
		}
		if moved := name == s.Path && !known && len(s.positions) > 0; err != nil || !same || moved {
			files.close()
			return nil, false, err
		}
	}
	return files, true, nil
}

// openAt opens a file at a position, unless it is unchanged or is another file.
func openAt(name string, at position) (file grown, same bool, err error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return grown{}, false, err
	case !info.Mode().IsRegular():
		return grown{}, false, fmt.Errorf("%s is not a regular file", name)
	case info.Size() == at.Size && info.ModTime().UnixNano() == at.Modified:
		return grown{}, true, nil
	case info.Size() < at.Offset || at.Offset < 0:
		return grown{}, false, nil
	}
	if file.File, err = os.Open(name); err != nil {
		return grown{}, false, err
	}
	file.position = position{Offset: at.Offset, Size: info.Size(), Modified: info.ModTime().UnixNano()}
	if at.Offset == 0 {
		return file, true, nil
	}
	if _, err := file.Seek(at.Offset, io.SeekStart); err != nil || file.after(0).Sample != at.Sample {
		_ = file.Close() // only read from
		return grown{}, false, err
	}
	return file, true, nil
}

// after returns the file's position once more bytes have been consumed.
func (f grown) after(consumed int64) position {
	at := f.position
	at.Offset += consumed
	hash := fnv.New64a()
	sample := make([]byte, min(sampleSize, at.Offset))
	for _, start := range []int64{0, at.Offset - int64(len(sample))} {
		n, _ := f.ReadAt(sample, start) // a short read gives another hash, which is the answer
		hash.Write(sample[:n])
	}
	at.Sample = hash.Sum64()
	return at
}

// Find returns the transcripts in and below a folder, in lexical order. Those of
// subagents are not sessions, and are left out.
func Find(folder string) ([]string, error) {
	var paths []string
	// The separator makes the walk enter a folder that is a symbolic link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == subagentsFolder:
			return fs.SkipDir
		case !entry.IsDir() && strings.HasSuffix(path, extension):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}
