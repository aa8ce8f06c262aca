package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/datadir"
)

// MaxRecords is how many of the latest records done.jsonl keeps.
const MaxRecords = 500

// A log is done.jsonl.
type log []entry

// An entry is a line as it was written, and those fields that tell its plan from
// others. To decode every field of every line would cost a hook many times its start.
type entry struct {
	Record

	line []byte
}

func readLog(dir datadir.Dir) (log, error) {
	data, err := dir.Read(DoneFile)
	if err != nil {
		return nil, err
	}
	var entries log
	number := 0
	for line := range bytes.Lines(datadir.TrimBOM(data)) {
		number++
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		e, err := decodeEntry(line)
		if err != nil {
			return nil, unreadable(dir, DoneFile, fmt.Errorf("line %d: %w", number, err))
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func decodeEntry(line []byte) (entry, error) {
	e := entry{line: line}
	gjson.ParseBytes(line).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "version":
			e.Version = int(value.Int())
		case "number":
			e.Number = int(value.Int())
		case "at":
			e.At = value.Int()
		case "session":
			e.Session = value.Str
		case "project":
			e.Project = value.Str
		case "plan":
			e.Plan = value.Str
		case "hooked":
			e.Hooked = value.Bool()
		}
		return true
	})
	switch {
	case e.Version > version:
		return e, errNewer
	case e.Version != version || !json.Valid(line):
		return e, errors.New("not a record")
	default:
		return e, nil
	}
}

// has reports whether a plan is in the log, or is older than all that a full log
// remembers and so may have been.
func (l log) has(record Record) bool {
	forgotten := len(l) >= MaxRecords && !slices.ContainsFunc(l, func(e entry) bool { return e.At < record.At })
	return forgotten || slices.ContainsFunc(l, func(e entry) bool { return e.repeats(record) })
}

func (l log) lastNumber() int {
	if len(l) == 0 {
		return 0
	}
	return l[len(l)-1].Number
}

func (l *log) add(record Record) error {
	line, err := json.Marshal(record)
	*l = append(*l, entry{record, line})
	return err
}

func (l log) encode() []byte {
	var data []byte
	for _, e := range latest(l, MaxRecords) {
		data = append(append(data, e.line...), '\n')
	}
	return data
}
