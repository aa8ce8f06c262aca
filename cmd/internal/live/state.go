package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/cmd/internal/ledger"
	"github.com/headway/headway/plan"
)

const stateVersion = 1

// A memo is what one process leaves for the next to do. It is the first line of a
// session's state, and the second is how far its transcript has been read.
type memo struct {
	Version int    `json:"version"`
	Project string `json:"project,omitempty"` // its folder

	// Finishing holds the identity of each finished plan that is not yet final.
	Finishing  []identity      `json:"finishing,omitempty"`
	Unrecorded []ledger.Record `json:"unrecorded,omitempty"`
	Endings    []ending        `json:"endings,omitempty"` // of the latest turn
	ToldAt     time.Time       `json:"toldAt,omitzero"`   // when a hook last took the receipts

	// PromptClosedAt is when the status line first ran after a permission prompt opened.
	PromptClosedAt time.Time `json:"promptClosedAt,omitzero"`

	MirrorDue  bool `json:"mirrorDue,omitempty"`
	Unfinished bool `json:"unfinished,omitempty"` // a list was, at the last change to any
}

type identity struct {
	Seq  int    `json:"seq"`
	Plan string `json:"plan"`
}

// An ending is the receipt of a plan that became final.
type ending struct {
	Receipt plan.Receipt `json:"receipt"`
	Plan    string       `json:"plan,omitempty"` // its identity, if it finished
	At      time.Time    `json:"at"`
	Told    bool         `json:"told,omitempty"`
}

// load reads the saved state. If there is none that can be used, the session is
// read from its start: damaged state is set aside, and a newer release's is kept.
func (s *session) load(transcript string) {
	options := s.options.Tracker
	s.followed = follow.New(transcript, options)
	data, err := s.folder.Read(stateFile)
	if err != nil || len(data) == 0 {
		s.isNew = err == nil
		s.note(err)
		return
	}
	saved, followed, err := decodeState(data, options)
	if err == nil {
		s.memo, s.followed = saved, followed
		return
	}
	s.note(fmt.Errorf("%s: %w", s.folder.Path(stateFile), err))
	if errors.Is(err, plan.ErrNewer) {
		s.maySave = false
	} else if s.maySave {
		s.note(os.Rename(s.folder.Path(stateFile), s.folder.Path(damagedFile)))
	}
}

func decodeState(data []byte, options plan.Options) (saved memo, followed *follow.Session, err error) {
	first, second, _ := bytes.Cut(data, []byte("\n"))
	err = json.Unmarshal(first, &saved)
	switch {
	case saved.Version > stateVersion:
		return saved, nil, plan.ErrNewer
	case err != nil:
		return saved, nil, err
	case saved.Version != stateVersion:
		return saved, nil, errors.New("not a session's state")
	}
	followed, err = follow.Load(second, options)
	return saved, followed, err
}

func (s *session) save() {
	if s.changed && s.maySave {
		s.note(s.write())
	}
}

func (s *session) write() error {
	s.memo.Version = stateVersion
	first, err := json.Marshal(&s.memo)
	if err != nil {
		return err
	}
	second, err := s.followed.Save()
	if err != nil {
		return err
	}
	if s.isNew {
		s.note(prune(s.options.Data, s.options.Now))
	}
	return s.folder.Cache(stateFile, bytes.Join([][]byte{first, second, nil}, []byte("\n")))
}
