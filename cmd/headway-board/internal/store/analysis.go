package store

import "time"

// An Analysis is how far inference has read a session's transcript.
type Analysis struct {
	Session  string    `json:"session"`
	Offset   int64     `json:"offset"`           // in bytes
	Failures int       `json:"failures"`         // in a row
	RetryAt  time.Time `json:"retryAt,omitzero"` // no new attempt before then
}

func (a *Analysis) columns() []any { return []any{&a.Session, &a.Offset, &a.Failures, &a.RetryAt} }

// Analysis returns a session's analysis, at offset 0 if there has been none.
func (tx *Tx) Analysis(session string) (Analysis, error) {
	analysis := Analysis{Session: session}
	_, err := tx.row(`SELECT * FROM analyses WHERE session = ?`, session).found(analysis.columns()...)
	return analysis, err
}

// SaveAnalysis stores an analysis that read on from an offset. It returns
// [ErrConflict] if another has moved the offset since. Called in the same
// [Store.Write] as the answer's operations, it makes each answer count once.
// Check [Tx.Forgotten] there too.
func (tx *Tx) SaveAnalysis(from int64, analysis Analysis) error {
	stored, err := tx.Analysis(analysis.Session)
	if err != nil {
		return err
	}
	if stored.Offset != from {
		return refuse(ErrConflict, "that part of session %s has been analysed already", analysis.Session)
	}
	return tx.exec(`REPLACE INTO analyses VALUES (?, ?, ?, ?)`,
		analysis.Session, analysis.Offset, analysis.Failures, analysis.RetryAt)
}
