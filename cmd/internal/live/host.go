package live

import (
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/datadir"
)

// What Claude Code says of itself.
const (
	hostBusy = "busy"
	hostIdle = "idle"
)

// hostFiles returns the files in which each running Claude Code keeps its status.
// They alone tell of an Esc before Claude has begun to reply, which leaves no row and
// runs no hook. Nothing documents them, so the line does without if it must.
func hostFiles(data datadir.Dir) (paths []string) {
	folder := filepath.Join(data.ConfigFolder(), "sessions")
	entries, _ := os.ReadDir(folder) // an older Claude Code has none
	for _, entry := range entries {
		if entry.Type().IsRegular() && filepath.Ext(entry.Name()) == ".json" {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// hostStatus returns the latest word on a session. A killed process leaves its file
// behind, beside that of the one that resumed the session.
func hostStatus(paths []string, session string) (status string, since time.Time) {
	for _, path := range paths {
		data, _ := os.ReadFile(path) // then its process has just ended
		file := gjson.ParseBytes(data)
		if at := time.UnixMilli(file.Get("statusUpdatedAt").Int()); file.Get("sessionId").Str == session && at.After(since) {
			status, since = file.Get("status").Str, at
		}
	}
	return status, since
}
