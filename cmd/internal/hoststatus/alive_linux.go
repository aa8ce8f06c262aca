package hoststatus

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

// Alive reports whether the host's process runs, and whether that is certain.
func (h File) Alive() (alive, certain bool) {
	if namespace, err := os.Readlink("/proc/self/ns/pid"); err != nil || h.PIDDomain != "" && !strings.HasSuffix(h.PIDDomain, namespace) {
		return true, false // it is in a container, or on another machine
	}
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(h.PID) + "/stat")
	// The fields after the command's name begin with the state; the 20th is the start time.
	const state, startTime = 0, 19
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= startTime || fields[state] == "Z" {
		return false, true
	}
	return h.ProcStart == "" || h.ProcStart == fields[startTime], h.ProcStart != ""
}
