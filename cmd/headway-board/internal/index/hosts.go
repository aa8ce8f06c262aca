package index

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

// A hostFile is what a running Claude Code keeps in sessions/PID.json. It tells
// what a transcript cannot: that a permission prompt is open, or that the
// process is gone. Nothing documents the file, so the board works without it.
type hostFile struct {
	PID       int    `json:"pid"`
	Session   string `json:"sessionId"`
	Status    string `json:"status"`
	StatusAt  int64  `json:"statusUpdatedAt"` // epoch milliseconds
	ProcStart string `json:"procStart"`       // tells the process from a later one with its PID
	PIDDomain string `json:"pidDomain"`       // tells whether its PID means anything here
}

func readHostFile(path string) (file hostFile, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	return file, err
}

// hostFiles are the last whole version of each file, by name.
type hostFiles struct {
	sync.Mutex

	last map[string]hostFile
}

// unprovenLife is how long a host is believed when its process cannot be identified.
const unprovenLife = 12 * time.Hour

func (h hostFile) host(now time.Time) store.Host {
	since := time.UnixMilli(h.StatusAt).UTC()
	alive, certain := h.alive()
	if !alive || !certain && h.Status != "" && now.Sub(since) > unprovenLife {
		return store.Host{State: store.Ended, Since: now}
	}
	states := map[string]store.SessionState{"busy": store.Working, "waiting": store.NeedsYou, "idle": store.Idle}
	if state, known := states[h.Status]; known {
		return store.Host{State: state, Since: since}
	}
	return store.Host{}
}

func (ix *Indexer) hostsDir() string { return filepath.Join(ix.ClaudeDir, "sessions") }

// read returns the host of each session that has a file.
func (f *hostFiles) read(folder string, now time.Time) map[string]store.Host {
	entries, _ := os.ReadDir(folder) // an older Claude Code has none
	files, hosts := map[string]hostFile{}, map[string]store.Host{}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		file, err := readHostFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			file = f.last[entry.Name()] // caught half written
		}
		files[entry.Name()] = file
		// A killed process leaves its file behind, beside that of the one that resumed the session.
		if other, taken := hosts[file.Session]; file.PID > 0 && (!taken || other.State == store.Ended) {
			hosts[file.Session] = file.host(now)
		}
	}
	f.last = files
	return hosts
}

// HostSession returns the session that the Claude Code with a PID is in now, or
// "" if it does not say.
func (ix *Indexer) HostSession(pid int) string {
	file, _ := readHostFile(filepath.Join(ix.hostsDir(), strconv.Itoa(pid)+".json"))
	return file.Session
}

// syncHosts stores what the hosts say, and reports whether any is running.
func (ix *Indexer) syncHosts(ctx context.Context) (running bool, err error) {
	ix.hosts.Lock()
	defer ix.hosts.Unlock()
	now := time.Now()
	hosts := ix.hosts.read(ix.hostsDir(), now)
	for _, host := range hosts {
		running = running || host.State != store.Ended
	}
	var news map[string]store.Host
	err = ix.Store.Read(ctx, func(tx *store.Tx) (err error) {
		news, err = tx.Hosts(slices.Collect(maps.Keys(hosts)))
		return err
	})
	for session, stored := range news {
		host, found := hosts[session]
		if !found {
			host = store.Host{State: store.Ended, Since: now}
		}
		if news[session] = host; host.State == stored.State && (host.State == store.Ended || host.Since.Equal(stored.Since)) {
			delete(news, session)
		}
	}
	if err != nil || len(news) == 0 {
		return running, err
	}
	return running, ix.Store.Write(ctx, store.Actor{Origin: store.ByTranscript}, func(tx *store.Tx) error {
		for session, host := range news {
			if err := tx.SaveHost(session, host); err != nil {
				return err
			}
		}
		return nil
	})
}
