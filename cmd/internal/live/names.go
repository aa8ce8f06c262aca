package live

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"

	"github.com/headway/headway/cmd/internal/mirror"
	"github.com/headway/headway/plan/claude"
)

// The files in the folder of a session.
const (
	sessionsFolder = "sessions"
	stateFile      = "state.jsonl"
	damagedFile    = "state.damaged"
	hooksFile      = "hooks.jsonl"
	lockFile       = "lock"
	statusLineFile = "statusline.frames"
	lineFile       = "line.frames"
)

// nameOf returns a session's id in a form that is safe in a file's name: as it is
// if it is plain, and else its hash. A transcript is named for its session.
func nameOf(payload claude.Payload) string {
	id := cmp.Or(payload.SessionID, strings.TrimSuffix(filepath.Base(payload.TranscriptPath), ".jsonl"))
	if mirror.IsPlain(id) {
		return id
	}
	return digest(id)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
