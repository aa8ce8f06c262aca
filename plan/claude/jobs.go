package claude

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

const maxJobs = 100

// A job is background work whose end a transcript has yet to report.
type job struct {
	ID       string       `json:"id"`
	Call     string       `json:"call"` // the id of the call that started it
	Kind     plan.JobKind `json:"kind"`
	ActiveAt time.Time    `json:"activeAt"`
}

// agentFields are read of the subagent tool. A live source has no need of them:
// the host tells it when a subagent starts and ends.
var agentFields = FieldSet{Input: []string{"description", "name"}, Result: []string{"status", "agentId"}}

func startsAgent(tool string) bool { return tool == "Agent" || tool == "Task" }

// startAgent takes a subagent to run in the foreground, until its result says otherwise.
func (t *Transcript) startAgent(c Call) {
	if c.Agent == "" {
		t.emit("", plan.JobStarted{ID: c.ID, Kind: plan.Subagent, Purpose: c.input("description").text()})
	}
}

// agentAnswered ends a foreground subagent, or moves it to the background.
func agentAnswered(c Call) []plan.Change {
	started := plan.JobStarted{
		ID:         cmp.Or(c.result("agentId").text(), between(c.Text, "agentId: ", " "), c.ID),
		Background: true, Name: c.input("name").text(), Purpose: c.input("description").text(),
	}
	switch status := c.result("status").text(); {
	case c.Agent != "":
		return nil
	case status == "async_launched" || strings.HasPrefix(c.Text, "Async agent launched"):
		started.Kind = plan.Subagent
	case status == "teammate_spawned" || strings.HasPrefix(c.Text, "Spawned successfully"):
		started.Kind = plan.Teammate
	default:
		return one(plan.JobEnded{ID: c.ID})
	}
	return []plan.Change{plan.JobEnded{ID: c.ID}, started}
}

// trackJob keeps the reader's own note of the jobs that a change starts or ends.
func (t *Transcript) trackJob(change plan.Change, callID string) {
	m := &t.Memory
	switch change := change.(type) {
	case plan.JobStarted:
		m.Jobs = append(m.Jobs[max(0, len(m.Jobs)-maxJobs+1):], job{change.ID, callID, change.Kind, m.Last})
	case plan.JobEnded:
		m.Jobs = slices.DeleteFunc(m.Jobs, func(j job) bool { return j.ID == change.ID })
	}
}

// noteActivity reports what a subagent is doing. A foreground one is known only
// by its call until it ends, so any stranger keeps those alive.
func (t *Transcript) noteActivity(agent, doing string) {
	m := &t.Memory
	if i := slices.IndexFunc(m.Jobs, func(j job) bool { return j.ID == agent }); i >= 0 {
		m.Jobs[i].ActiveAt = m.Last
		t.emit(agent, plan.JobActive{ID: agent, Doing: doing})
		return
	}
	for _, call := range m.Open {
		if call.Agent == "" && startsAgent(call.Tool) {
			t.emit(agent, plan.JobActive{ID: call.ID})
		}
	}
}

// endJobs ends the jobs that a text's notifications are about. With orOldest, one
// that names no job is taken to be about the oldest.
func (t *Transcript) endJobs(text string, orOldest bool) {
	for _, n := range notificationsIn(text) {
		i := slices.IndexFunc(t.Memory.Jobs, func(j job) bool {
			return j.ID == n.task || j.Call == n.call || orOldest && n == notification{} && j.Kind != plan.Teammate
		})
		if i >= 0 {
			ended := plan.JobEnded{ID: t.Memory.Jobs[i].ID}
			t.trackJob(ended, "")
			t.emit("", ended)
		}
	}
}

// hasSubagent reports whether a background subagent can be believed to be working.
func (t *Transcript) hasSubagent() bool {
	return slices.ContainsFunc(t.Memory.Jobs, func(j job) bool {
		return j.Kind == plan.Subagent && t.Memory.Last.Sub(j.ActiveAt) <= plan.MaxSilence
	})
}
