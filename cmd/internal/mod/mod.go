// Package mod is all that the Claude Code mod decides. It takes the host's events
// as messages, and replies with effects to carry out and rows to draw. The adapter
// in plugin/hooks only carries them.
package mod

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/headway/headway/cmd/internal/settings"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

// A Mod is the mod's state in one Claude Code process. The zero value is ready
// for a "start" message, and ignores any other until then.
type Mod struct {
	settings settings.Settings
	tracker  *plan.Tracker
	memory   memory
	project  project
	clock    clock
	timer    timer

	noListTools bool
	graceUntil  time.Time // Claude is about to hear from a subagent
	waiting     bool      // the person has been told that they are needed
	swapping    bool      // the host empties its state at some point before the next turn
	showedPlan  bool      // at the last save

	// These are about the message in hand.
	reply   reply
	changed bool
}

// Handle returns the reply to a message, as JSON.
func (m *Mod) Handle(text string) []byte {
	m.reply, m.changed = reply{}, m.swapping
	switch in, err := parseMessage(text); {
	case err != nil:
		m.reply.Problem = err.Error()
	case in.Type == "start":
		m.start(in)
		m.conclude()
	case m.tracker == nil:
	case in.Type == "draw":
		m.draw(in)
	case in.Type == "learn":
		m.learn(in)
	default:
		m.clock.advance(in, m.timer.due)
		m.apply("", nil)
		m.hear(in)
		m.conclude()
	}
	data, _ := json.Marshal(&m.reply) //nolint:errchkjson // a reply holds only what JSON can
	return data
}

func (m *Mod) start(in *message) {
	*m = Mod{settings: settings.Default(), changed: true}
	for name, value := range in.Options {
		_ = m.settings.Set(name, fmt.Sprint(value)) // the host has told the person of a bad value
	}
	m.tracker = plan.New(m.settings.Tracker)
	m.project.open(in.Project, in.second)
	isReload := m.reload(in.first)
	m.clock.begin(in, m.memory.Lag)
	if !isReload {
		m.loadHistory()
	}
	if in.State.Status != "" {
		m.memory.Session.report(in.State)
	}
	if m.memory.GaveListTools && !m.settings.TaskTools {
		m.reply.ListTools = "withdraw"
	}
	m.memory.GaveListTools = m.settings.TaskTools
	m.reply.Interests = &interests{claude.Fields(), claude.DoingFields(), claude.TextLength, claude.PromptOpenings()}
}

func (m *Mod) hear(in *message) {
	switch in.Type {
	case "call":
		m.callEnded(in)
	case "doing":
		doing := claude.Call{Tool: in.Tool, Input: in.first}.Doing()
		m.tracker.Apply(plan.Event{Change: plan.JobActive{ID: in.Agent, Doing: doing}})
	case "state":
		m.memory.Session.report(in.State)
	case "prompt":
		m.promptSubmitted(in)
	case "turnStart":
		m.turnStarted(in)
	case "turnEnd":
		m.turnEnded(in)
	case "spawn":
		m.agentSpawned(in)
	case "agents":
		m.agentsListed(in)
	case "tools":
		m.toolsListed(in)
	case "command":
		m.command(in.Text)
	case "press":
		m.press(in.Name)
	case "tick":
		m.tick()
	case "restore":
		m.resume(in.first, in.Call)
	case "end":
		m.sessionEnded(in.Reason)
	}
}

// apply gives the tracker changes that happen now, and announces the plans that end.
func (m *Mod) apply(agent string, changes ...plan.Change) {
	for _, change := range changes {
		m.changed = m.changed || change != nil
		for _, receipt := range m.tracker.Apply(plan.Event{At: m.clock.now, Agent: agent, Change: change}) {
			m.changed = true
			m.announce(receipt)
		}
	}
}

func (m *Mod) announce(receipt plan.Receipt) {
	text := view.Toast(receipt, m.settings.View(0))
	m.reply.Toasts = append(m.reply.Toasts, text)
	m.notify(text)
	if !receipt.Finished() {
		return
	}
	// A rewind takes the tracker's count back, but not what other mods have heard.
	m.memory.Seq = max(m.memory.Seq+1, receipt.Seq)
	receipt.Seq, receipt.At = m.memory.Seq, receipt.At.Add(m.clock.lag)
	m.reply.Done = append(m.reply.Done, view.DoneOf(receipt))
	m.teach(receipt.StepTimes)
}

func (m *Mod) notify(text string) {
	if m.settings.Notify {
		m.reply.Notices = append(m.reply.Notices, text)
	}
}

// conclude works out what follows from a message, whatever it was.
func (m *Mod) conclude() {
	status := m.tracker.Status(m.clock.now)
	if activity := m.activity(); activity != status.Activity {
		m.apply("", plan.ActivityChanged{Activity: activity})
		status = m.tracker.Status(m.clock.now)
	}
	waiting := len(status.Plans) > 0 && status.Plans[0].State == plan.Waiting
	if waiting && !m.waiting {
		m.notify(view.Line(status.Plans[0], 0, view.Options{ScreenReader: true}).Plain())
	}
	m.waiting = waiting
	if m.changed {
		m.save(status)
	}
	m.redrawIfStale(status)
	m.setTimer(status, m.clock.now)
}
