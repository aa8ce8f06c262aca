package index

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/hoststatus"
)

// hostFiles are the last whole version of each file, by path.
type hostFiles struct {
	sync.Mutex

	last map[string]hoststatus.File
}

// unprovenLife is how long a host is believed when its process cannot be identified.
const unprovenLife = 12 * time.Hour

func hostOf(h hoststatus.File, now time.Time) store.Host {
	since := h.Since()
	alive, certain := h.Alive()
	if !alive || !certain && h.Status != "" && now.Sub(since) > unprovenLife {
		return store.Host{State: store.Ended, Since: now}
	}
	states := map[string]store.SessionState{hoststatus.Busy: store.Working, hoststatus.Waiting: store.NeedsYou, hoststatus.Idle: store.Idle}
	if state, known := states[h.Status]; known {
		return store.Host{State: state, Since: since}
	}
	return store.Host{}
}

// read returns the host of each session that has a file.
func (f *hostFiles) read(configFolder string, now time.Time) map[string]store.Host {
	files, hosts := map[string]hoststatus.File{}, map[string]store.Host{}
	for _, path := range hoststatus.Paths(configFolder) {
		file, err := hoststatus.Read(path)
		if err != nil {
			file = f.last[path] // caught half written
		}
		files[path] = file
		// A killed process leaves its file behind, beside that of the one that resumed the session.
		if other, taken := hosts[file.Session]; file.PID > 0 && (!taken || other.State == store.Ended) {
			hosts[file.Session] = hostOf(file, now)
		}
	}
	f.last = files
	return hosts
}

// HostSession returns the session that the Claude Code with a PID is in now, or
// "" if it does not say.
func (ix *Indexer) HostSession(pid int) string {
	file, _ := hoststatus.Read(hoststatus.PathOf(ix.ClaudeDir, pid))
	return file.Session
}

// syncHosts stores what the hosts say, and reports whether any is running.
func (ix *Indexer) syncHosts(ctx context.Context) (running bool, err error) {
	ix.hosts.Lock()
	defer ix.hosts.Unlock()
	now := time.Now()
	hosts := ix.hosts.read(ix.ClaudeDir, now)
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
