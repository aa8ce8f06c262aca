// Package datadir finds the folders that the binaries work in, and changes their
// files safely when many processes run at once and any of them may be killed.
package datadir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The modes of all that is kept in the data folder.
const (
	FolderMode fs.FileMode = 0o700
	FileMode   fs.FileMode = 0o600
)

// ConfigFolder returns Claude Code's folder: $CLAUDE_CONFIG_DIR, or ~/.claude.
func ConfigFolder() (string, error) {
	if folder := os.Getenv("CLAUDE_CONFIG_DIR"); folder != "" {
		return filepath.Abs(folder)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("finding Claude Code's folder: %w", err)
	}
	return filepath.Join(home, ".claude"), nil
}

// A Dir is the path of Headway's data folder. It is made when first written to.
type Dir string

// Default returns the data folder, headway/ in [ConfigFolder].
func Default() (Dir, error) {
	folder, err := ConfigFolder()
	if err != nil {
		return "", err
	}
	return Dir(filepath.Join(folder, "headway")), nil
}

// ConfigFolder returns the folder of Claude Code's that holds the [Default] one.
func (d Dir) ConfigFolder() string { return filepath.Dir(string(d)) }

// Path returns the path of a file in the folder.
func (d Dir) Path(name string) string { return filepath.Join(string(d), name) }

// Read returns what a file holds, which is nothing if it does not exist.
func (d Dir) Read(name string) ([]byte, error) {
	data, err := os.ReadFile(d.Path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Write replaces a file as [WriteFile] does.
func (d Dir) Write(name string, data []byte) error {
	return d.inFolder(name, func(path string) error { return WriteFile(path, data, FileMode) })
}

// inFolder calls create with a file's path, and again if its folder had to be made.
func (d Dir) inFolder(name string, create func(path string) error) error {
	path := d.Path(name)
	if err := create(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), FolderMode); err != nil {
		return err
	}
	return create(path)
}

// TrimBOM removes the byte order mark that some editors put before a text.
func TrimBOM(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }
