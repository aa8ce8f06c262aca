package ledger

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/history"
)

// A pace is pace.json.
type pace struct {
	Version int             `json:"version"`
	Through int             `json:"through"` // the number of the last record taken in
	History json.RawMessage `json:"history"`

	history history.History
}

// readPace returns an empty pace beside any error.
func readPace(dir datadir.Dir) (pace, error) {
	data, err := dir.Read(PaceFile)
	if err != nil || len(data) == 0 {
		return pace{}, err
	}
	p, err := decodePace(datadir.TrimBOM(data))
	if err != nil {
		return pace{}, unreadable(dir, PaceFile, err)
	}
	return p, nil
}

func decodePace(data []byte) (p pace, err error) {
	err = json.Unmarshal(data, &p)
	switch {
	case p.Version > version:
		return p, errNewer
	case err != nil:
		return p, err
	case p.Version != version:
		return p, errors.New("not a pace history")
	}
	decoded, err := history.Decode(p.History)
	if err == nil {
		p.history = *decoded
	}
	return p, err
}

// takeIn adds the step times of the records that it has yet to see, and reports
// whether there were any.
func (p *pace) takeIn(records log) (changed bool) {
	for _, e := range records {
		if e.Number <= p.Through {
			continue
		}
		var steps []time.Duration
		for _, ms := range gjson.GetBytes(e.line, "stepMs").Array() {
			steps = append(steps, time.Duration(ms.Int())*time.Millisecond)
		}
		p.history.Add(e.Project, steps)
		p.Through, changed = e.Number, true
	}
	return changed
}

func (p *pace) write(dir datadir.Dir) error {
	p.Version, p.History = version, p.history.Encode()
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return dir.Write(PaceFile, append(data, '\n'))
}
