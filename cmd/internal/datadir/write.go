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
