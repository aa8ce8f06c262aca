package mod

import (
	"cmp"
	"slices"
	"time"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

// reportGrace bridges the moment of idleness between a background subagent's end
// and the turn in which Claude hears of it.
const reportGrace = time.Second

// session is what the host has said about the conversation.
type session struct {
	hostState
	InTurn bool `json:"inTurn,omitempty"`
	// Working is set from the start of any turn until the host is idle. A slash
	// command makes the host busy too, but is no work on the plan.
	Working bool   `json:"working,omitempty"`
	Origin  string `json:"origin,omitempty"` // of the prompt that the next turn answers
}

func (s *session) report(state hostState) {
	s.hostState = state
	s.Working = s.Working && (s.InTurn || s.Status != "idle")
}

func (m *Mod) activity() plan.Activity {
	switch s := m.memory.Session; {
	case s.Status == "waiting" && (s.Working || s.WaitingFor != "dialog open"):
		return plan.Blocked
	case s.Status == "busy" && s.Working, m.clock.now.Before(m.graceUntil):
		return plan.Busy
	default:
		return plan.Resting
	}
}

func (m *Mod) callEnded(in *message) {
	call := claude.Call{
		Tool: in.Tool, Agent: in.Agent, Text: in.Text, Failed: in.Failed,
		Input: in.first, Result: in.second,
	}
	if in.Missed && m.memory.Session.InTurn { // see resume
		return
	}
	changes := call.Changes()
	m.memory.LastCall = cmp.Or(in.Call, m.memory.LastCall)
	if in.Missed {
		for i, change := range changes {
			changes[i] = plan.Missed{Change: change}
		}
	}
	// Edits are most of Claude's calls, and matter only to a plan with no list.
	if len(changes) == 1 && isEdit(changes[0]) && !slices.ContainsFunc(m.tracker.Status(m.clock.now).Plans, isUnlisted) {
		return
	}
	m.apply(call.Agent, changes...)
}

func isEdit(change plan.Change) bool {
	_, ok := change.(plan.FileEdited)
	return ok
}

func isUnlisted(p plan.Plan) bool { return p.List.Source == plan.PlanMode }

func (m *Mod) promptSubmitted(in *message) {
	m.memory.Session.Origin = in.Origin
	if m.memory.Session.Origin == "task-notification" {
		m.apply("", claude.Prompt(in.Text)...)
	}
}

func (m *Mod) turnStarted(in *message) {
	s := &m.memory.Session
	s.Status, s.Working = "busy", true
	if in.Agent != "" {
		return
	}
	busy := plan.ActivityChanged{Activity: plan.Busy}
	if s.Origin == "task-notification" {
		busy.Missed = plan.MaxSilence // all of the pause was background work
	}
	// A plan approved with "clear context" starts a turn with no prompt.
	byPerson := s.Origin == "" || s.Origin == "composer" || s.Origin == "bridge" || s.Origin == "sdk"
	s.InTurn, s.Origin, m.graceUntil, m.swapping = true, "", time.Time{}, false
	m.apply("", busy, plan.TurnStarted{ByPerson: byPerson})
	m.apply("", claude.Prompt(in.Text)...)
}

func (m *Mod) turnEnded(in *message) {
	s, agent := &m.memory.Session, in.Agent
	if agent == "" {
		s.InTurn, s.Working = false, s.Status != "idle"
		m.apply("", plan.TurnEnded{Interrupted: in.Aborted})
		return
	}
	// A teammate ends many turns, and stays.
	for _, job := range m.tracker.Status(m.clock.now).Jobs {
		if job.ID == agent && job.Kind == plan.Subagent {
			if !s.InTurn {
				m.graceUntil = m.clock.now.Add(reportGrace)
			}
			m.apply("", plan.JobEnded{ID: agent})
		}
	}
}

func (m *Mod) agentSpawned(in *message) {
	job := plan.JobStarted{
		ID: in.Agent, Kind: plan.Subagent, Background: in.Background,
		Name: in.Name, Purpose: in.Description,
	}
	if in.Teammate {
		job.Kind = plan.Teammate
	}
	m.apply("", job)
}

// agentsListed lets go of the teammates that have left, which no event reports.
func (m *Mod) agentsListed(in *message) {
	for _, job := range m.tracker.Status(m.clock.now).Jobs {
		if job.Kind == plan.Teammate && !slices.Contains(in.Names, job.ID) {
			m.apply("", plan.JobEnded{ID: job.ID})
		}
	}
}

// sessionEnded leaves the conversation's kept plan as it is, for a resume.
func (m *Mod) sessionEnded(reason string) {
	m.memory.Session.InTurn, m.memory.Session.Working, m.graceUntil = false, false, time.Time{}
	if reason == "unload" { // the conversation goes on, and the mod may come back to it
		m.apply("", plan.Settled{})
		return
	}
	m.apply("", plan.SessionEnded{}, plan.JobsInherited{Jobs: m.tracker.Status(m.clock.now).Jobs})
	m.showedPlan, m.swapping, m.memory.LastCall = false, true, ""
	m.loadHistory()
}
