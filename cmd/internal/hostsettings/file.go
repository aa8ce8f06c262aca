// Package hostsettings edits Claude Code's settings.json in place.
//
// The file is the person's own. An edit changes only the bytes that it concerns
// and can be taken back exactly, whatever else has changed since.
package hostsettings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/headway/headway/cmd/internal/datadir"
)

// ModID is the mod's name in the settings: the plugin, at its marketplace.
const ModID = "headway@headway"

// A File is a settings file, with the edits that have yet to be saved.
type File struct {
	path   string
	onDisk string
	doc    document
	undo   undoLog
	opened *File // a copy with no edits
}

// Read reads a settings file to look at. One that is missing holds no settings.
// The error for one that is not JSON names the line and column.
func Read(path string) (*File, error) {
	f := &File{path: path}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		f.doc.tail, f.undo.Created = "\n", true
		return f, nil
	}
	if err != nil {
		return nil, err
	}
	f.onDisk = string(text)
	if f.doc, err = parse(f.onDisk); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Open reads the person's own settings, which are beside the data folder, to edit
// them. What the edits replace is kept in that folder, for the run that takes them back.
func Open(data datadir.Dir) (*File, error) {
	f, err := Read(data.Path("../settings.json"))
	if err != nil {
		return nil, err
	}
	missing := f.undo.Created
	if f.undo, err = readUndoLog(data); err != nil {
		return nil, err
	}
	if missing {
		f.undo.Created, f.undo.Was = true, nil
	}
	f.opened = &File{doc: f.doc, undo: f.undo}
	f.opened.undo.Was = maps.Clone(f.undo.Was)
	return f, nil
}

// Path returns the file's name.
func (f *File) Path() string { return f.path }

// ModEnabled reports whether these settings turn the mod on.
func (f *File) ModEnabled() bool { return f.Get(Path{"enabledPlugins", ModID}).Bool() }

// text is what Save writes: nothing at all, for a file that only held our edits.
func (f *File) text() string {
	if f.doc.body == "" && f.undo.Created {
		return ""
	}
	return f.doc.String()
}

// Changed reports whether Save has anything to write.
func (f *File) Changed() bool { return f.text() != f.onDisk }

// Discard drops the edits that have been made since the file was opened.
func (f *File) Discard() { f.doc, f.undo = f.opened.doc, f.opened.undo }

// Diff returns what Save would change, as a unified diff.
func (f *File) Diff() string {
	plain := strings.NewReplacer("\r\n", "\n", byteOrderMark, "")
	return string(diff.Diff(f.path, []byte(plain.Replace(f.onDisk)), f.path, []byte(plain.Replace(f.text()))))
}

// Save replaces the file in one step. It keeps the file's mode, and writes
// through a link. It refuses if the file has changed since it was read.
func (f *File) Save() error {
	if !f.Changed() {
		return nil
	}
	target, mode, err := f.target()
	if err != nil {
		return err
	}
	if now, _ := os.ReadFile(target); string(now) != f.onDisk {
		return fmt.Errorf("%s changed while it was being edited: try again", f.path)
	}
	if err := os.MkdirAll(filepath.Dir(target), datadir.FolderMode); err != nil {
		return err
	}
	// Whenever this stops, the log holds what the settings have lost.
	if f.undo.grew {
		if err := f.undo.save(); err != nil {
			return err
		}
	}
	if text := f.text(); text == "" && f.undo.Created {
		err = os.Remove(target)
	} else {
		err = datadir.WriteFile(target, []byte(text), mode)
	}
	if err != nil {
		return err
	}
	f.onDisk = f.text()
	return f.undo.save()
}

// Writable reports why Save would refuse any change, if it would.
func (f *File) Writable() error {
	_, _, err := f.target()
	return err
}

// target returns the file behind any links, and its mode.
func (f *File) target() (string, fs.FileMode, error) {
	if _, err := os.Lstat(f.path); errors.Is(err, fs.ErrNotExist) {
		return f.path, datadir.FileMode, nil
	}
	target, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return "", 0, fmt.Errorf("%s is a broken link: %w", f.path, err)
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", 0, err
	}
	if info.Mode()&0o200 == 0 {
		return "", 0, fmt.Errorf("%s is read-only: --dry-run shows the change to make", target)
	}
	return target, info.Mode().Perm(), nil
}
