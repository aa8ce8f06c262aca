package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/headway/headway/cmd/internal/datadir"
)

func decodeExport(data []byte) (file export, err error) {
	if data = datadir.TrimBOM(data); !utf8.Valid(data) {
		return file, notAnExport("it is not UTF-8 text")
	}
	var header struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return file, notAnExport(mistakeIn(data, err))
	}
	switch {
	case header.Version > exportVersion:
		return file, fmt.Errorf("the export %w (format %d, and this program reads up to %d)", ErrNewer, header.Version, exportVersion)
	case header.Version < 1:
		return file, notAnExport(`it has no "version"`)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // they would be lost
	if err := decoder.Decode(&file); err != nil {
		return file, notAnExport(mistakeIn(data, err))
	}
	return file, nil
}

func notAnExport(why string) error { return refuse(ErrInvalid, "not an export of a board: %s", why) }

// mistakeIn words an error of the JSON decoder for whoever has to mend the file.
func mistakeIn(data []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("line %d: %v", line(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return "it is not a JSON object"
		}
		return fmt.Sprintf("line %d: %s cannot be the %s there", line(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	if parse, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Sprintf("%q is not a time such as 2026-03-02T09:00:00Z", parse.Value)
	}
	return err.Error()
}
