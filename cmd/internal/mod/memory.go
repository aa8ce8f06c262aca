package mod

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

const (
	memoryVersion = 1
	// keptSize leaves room to quote a snapshot within the 100,000 characters that
	// the host keeps with a conversation.
	keptSize = 78_000
	// separator stands between the two halves of what is saved for a reload. JSON
	// never holds it unescaped.
	separator = "\t"
)

// memory is what the mod itself carries over a reload, beside the tracker.
type memory struct {
	Version       int           `json:"version"`
	Session       session       `json:"session"`
	Lag           time.Duration `json:"lag,omitempty"`
	Seq           int           `json:"seq,omitempty"`      // of the last headway.done
	LastCall      string        `json:"lastCall,omitempty"` // to a tool that plans
	Hidden        bool          `json:"hidden,omitempty"`
	ShowAll       bool          `json:"showAll,omitempty"`
	GaveListTools bool          `json:"gaveListTools,omitempty"`
}

// save writes nothing into a conversation that has no plan to come back to.
func (m *Mod) save(status plan.Status) {
	m.memory.Version, m.memory.Lag = memoryVersion, m.clock.lag
	own, _ := json.Marshal(&m.memory) //nolint:errchkjson // it holds only what JSON can
	snapshot := m.tracker.Snapshot()
	m.reply.Snapshot = string(own) + separator + string(snapshot)

	showsPlan := len(status.Plans) > 0
	if showsPlan || m.showedPlan {
		if len(snapshot) > keptSize {
			snapshot = m.tracker.SnapshotWithin(keptSize)
		}
		m.reply.Kept = &kept{string(snapshot), m.memory.LastCall}
	}
	m.showedPlan = showsPlan
}

// reload carries on from what was saved in this process, if anything usable was.
func (m *Mod) reload(saved string) bool {
	own, snapshot, _ := strings.Cut(saved, separator)
	var remembered memory
	if json.Unmarshal([]byte(own), &remembered) != nil || remembered.Version != memoryVersion {
		return false
	}
	tracker, err := plan.Restore([]byte(snapshot), m.settings.Tracker)
	if err != nil {
		return false
	}
	m.memory, m.tracker = remembered, tracker
	m.waiting = m.activity() == plan.Blocked
	return true
}

// resume takes up the plan that the host has put back, or none.
// A conversation is swapped only between turns, so word of it in a turn is late.
func (m *Mod) resume(snapshot, lastCall string) {
	if m.memory.Session.InTurn {
		return
	}
	jobs := m.tracker.Status(m.clock.now).Jobs
	tracker, err := plan.Resume([]byte(snapshot), m.settings.Tracker, m.clock.now)
	if err != nil {
		tracker, m.showedPlan = plan.New(m.settings.Tracker), false
	}
	m.tracker, m.memory.LastCall = tracker, lastCall
	m.apply("", plan.JobsInherited{Jobs: jobs})
	m.loadHistory()
	if err != nil && snapshot != "" {
		m.apply("", plan.InputSkipped{Reason: "the conversation's " + err.Error()})
	}
}
