package hostsettings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"

	"github.com/headway/headway/cmd/internal/datadir"
)

const (
	undoName    = "undo.json"
	undoVersion = 1
)

// An undoLog holds the few values that edits replaced. It is no copy of the
// settings, which may hold secrets.
type undoLog struct {
	Version int               `json:"version"`
	Created bool              `json:"created,omitempty"` // there was no settings file
	Was     map[string]string `json:"was"`               // JSON text as it was written, by path

	data datadir.Dir
	grew bool
}

func readUndoLog(data datadir.Dir) (undoLog, error) {
	log := undoLog{Version: undoVersion, data: data}
	text, err := data.Read(undoName)
	if err != nil || len(text) == 0 {
		return log, err
	}
	if err := log.decode(text); err != nil {
		return log, fmt.Errorf("%s: %w", data.Path(undoName), err)
	}
	return log, nil
}

func (l *undoLog) decode(text []byte) error {
	err := json.Unmarshal(text, l)
	if l.Version > undoVersion {
		return errors.New("written by a newer Headway: use that one")
	}
	for path, was := range l.Was {
		if path+was != "" && !json.Valid([]byte(was)) {
			err = fmt.Errorf("the value of %q is not JSON", path)
		}
	}
	if err != nil {
		return fmt.Errorf("damaged (%w): move it away to go on without it", err)
	}
	return nil
}

func (l *undoLog) note(path Path, raw string) {
	if l.Was == nil {
		l.Was = map[string]string{}
	}
	l.Was[path.String()], l.grew = raw, true
}

// forget drops the notes on path and on all that is inside it.
func (l *undoLog) forget(path Path) {
	maps.DeleteFunc(l.Was, func(key, _ string) bool {
		return len(path) == 0 || strings.HasPrefix(key+".", path.String()+".")
	})
}

func (l *undoLog) save() error {
	if len(l.Was) == 0 {
		if err := os.Remove(l.data.Path(undoName)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	return l.data.Write(undoName, []byte(encode(l)+"\n"))
}
