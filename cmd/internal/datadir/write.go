package datadir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPattern matches the names of the files that a killed write leaves behind.
const TempPattern = ".headway-*.tmp"

// WriteFile replaces the file at path in one step: a reader sees all of the old
// contents or all of the new, even after a power cut. A link at path is replaced,
// not followed.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), TempPattern)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the write's error is the one to report
	}
	return err
}

// Cache replaces a file that can be made again, in one step but without waiting
// for the disk. The caller holds the file's lock.
func (d Dir) Cache(name string, data []byte) error {
	path := d.Path(name)
	if err := os.WriteFile(path+".new", data, FileMode); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// Append adds a line to a file in one write, which needs no lock.
func (d Dir) Append(name string, line []byte) error {
	return d.inFolder(name, func(path string) error {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, FileMode)
		if err != nil {
			return err
		}
		_, err = file.Write(line)
		return errors.Join(err, file.Close())
	})
}
