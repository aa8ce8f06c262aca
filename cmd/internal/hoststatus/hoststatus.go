// Package hoststatus reads the file that each running Claude Code keeps in
// sessions/PID.json. It tells what a transcript cannot: that a permission prompt is
// open, that Esc came before any reply, or that the process is gone. Nothing
// documents the file, so every caller also works without it.
package hoststatus

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// What Claude Code says of itself.
const (
	Busy    = "busy"
	Waiting = "waiting"
	Idle    = "idle"
)

// A File is one process's word on its session. A killed process leaves its file
// behind, beside that of the one that resumed the session.
type File struct {
	PID       int    `json:"pid"`
	Session   string `json:"sessionId"`
	Status    string `json:"status"`
	StatusAt  int64  `json:"statusUpdatedAt"` // epoch milliseconds
	ProcStart string `json:"procStart"`       // tells the process from a later one with its PID
	PIDDomain string `json:"pidDomain"`       // tells whether its PID means anything here
}

// Since returns when the status last changed.
func (h File) Since() time.Time { return time.UnixMilli(h.StatusAt).UTC() }

// Folder returns where in a config folder the files are.
func Folder(configFolder string) string { return filepath.Join(configFolder, "sessions") }

// PathOf returns the path of one process's file.
func PathOf(configFolder string, pid int) string {
	return filepath.Join(Folder(configFolder), strconv.Itoa(pid)+".json")
}

// Paths lists the files.
func Paths(configFolder string) (paths []string) {
	folder := Folder(configFolder)
	entries, _ := os.ReadDir(folder) // an older Claude Code has none
	for _, entry := range entries {
		if entry.Type().IsRegular() && filepath.Ext(entry.Name()) == ".json" {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// Read fails on a file that is caught half written, or whose process has just ended.
func Read(path string) (file File, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	return file, err
}
