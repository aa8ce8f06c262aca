package live

import "github.com/headway/headway/cmd/internal/hoststatus"

// latestHost returns the latest word on a session, or the zero File.
func latestHost(paths []string, session string) (latest hoststatus.File) {
	for _, path := range paths {
		if file, err := hoststatus.Read(path); err == nil && file.Session == session && file.StatusAt > latest.StatusAt {
			latest = file
		}
	}
	return latest
}

// wasKilled believes only a file that says which process wrote it.
func wasKilled(host hoststatus.File) bool {
	if host.ProcStart == "" {
		return false
	}
	alive, _ := host.Alive()
	return !alive
}
