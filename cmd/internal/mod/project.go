package mod

import (
	"time"

	"github.com/headway/headway/history"
	"github.com/headway/headway/plan"
)

// project is the session's project, and the pace that it is known to have.
type project struct {
	key     string
	history *history.History
	err     error // the stored history is unreadable, and is left as it is
}

func (p *project) open(key, stored string) {
	p.key = key
	if p.history, p.err = history.Decode([]byte(stored)); p.err != nil {
		p.history = &history.History{}
	}
}

func (m *Mod) loadHistory() {
	m.apply("", plan.HistoryLoaded{Steps: m.project.history.Steps(m.project.key)})
	if m.project.err != nil {
		m.apply("", plan.InputSkipped{Reason: "the stored " + m.project.err.Error()})
	}
}

// teach asks the adapter to add step times to the stored history. Another session
// may write at any moment, so it comes back to learn until its write wins.
func (m *Mod) teach(steps []time.Duration) {
	if len(steps) == 0 {
		return
	}
	m.project.history.Add(m.project.key, steps)
	lesson := make([]int64, len(steps))
	for i, step := range steps {
		lesson[i] = step.Milliseconds()
	}
	m.reply.Lessons = append(m.reply.Lessons, lesson)
}

// learn adds a lesson to the history as it is stored now.
func (m *Mod) learn(in *message) {
	stored, err := history.Decode([]byte(in.first))
	if err != nil {
		return
	}
	var steps []time.Duration
	for _, ms := range in.Lesson {
		steps = append(steps, time.Duration(ms)*time.Millisecond)
	}
	stored.Add(m.project.key, steps)
	m.reply.History = string(stored.Encode())
}
