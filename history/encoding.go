package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"
)

const (
	version       = 1
	byteOrderMark = "\uFEFF"
	maxStepMs     = math.MaxInt64 / int64(time.Millisecond)
)

// ErrNewer is the error for a history that a later version of Headway wrote.
var ErrNewer = errors.New("the history was written by a newer Headway")

type stored struct {
	Version  int             `json:"version"`
	Projects []storedProject `json:"projects,omitempty"`
}

type storedProject struct {
	Key    string  `json:"key"`
	StepMs []int64 `json:"stepMs"`
}

// Encode returns the history as one line of JSON.
func (h *History) Encode() []byte {
	out := stored{Version: version}
	for _, p := range h.projects {
		stepMs := make([]int64, len(p.steps))
		for i, step := range p.steps {
			stepMs[i] = step.Milliseconds()
		}
		out.Projects = append(out.Projects, storedProject{p.key, stepMs})
	}
	data, _ := json.Marshal(out) // strings and integers always encode
	return data
}

// Decode reads what [History.Encode] wrote. Empty input is an empty history. After
// an error, [ErrNewer] or any other, the caller should not overwrite the data.
func Decode(data []byte) (*History, error) {
	h := new(History)
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte(byteOrderMark)))
	if len(data) == 0 {
		return h, nil
	}
	var in stored
	err := json.Unmarshal(data, &in)
	switch {
	case in.Version > version: // whatever shape its other fields have
		return nil, fmt.Errorf("%w (format %d)", ErrNewer, in.Version)
	case err != nil:
		return nil, fmt.Errorf("the history is damaged: %w", err)
	case in.Version != version:
		return nil, errors.New("the history is damaged: it has no format version")
	}
	for _, p := range in.Projects {
		steps := make([]time.Duration, len(p.StepMs))
		for i, ms := range p.StepMs {
			if ms < 0 || ms > maxStepMs {
				return nil, fmt.Errorf("the history is damaged: a step took %d ms", ms)
			}
			steps[i] = time.Duration(ms) * time.Millisecond
		}
		h.Add(p.Key, steps)
	}
	return h, nil
}
