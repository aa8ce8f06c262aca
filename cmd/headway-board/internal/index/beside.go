package index

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// HostSession returns the session that the Claude Code with a PID is in now, or
// "" if it does not say.
func (ix *Indexer) HostSession(pid int) string {
	var file hostFile
	data, err := os.ReadFile(filepath.Join(ix.hostsDir(), fmt.Sprint(pid, ".json")))
	if err != nil || json.Unmarshal(data, &file) != nil {
		return ""
	}
	return file.Session
}

// Report passes a problem of work that runs beside the indexer on to OnProblem.
func (ix *Indexer) Report(err error) { ix.report(err) }
