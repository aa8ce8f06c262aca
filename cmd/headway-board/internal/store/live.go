package store

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/headway/headway/plan"
)

// A SessionState says in a word how a session stands.
type SessionState string

// The states of a session, the most pressing first.
const (
	NeedsYou SessionState = "waiting" // at a question, a permission prompt or a plan approval
	Working  SessionState = "working"
	Idle     SessionState = "idle"
	Ended    SessionState = "ended" // closed, killed, or silent for too long to tell
)

// maxWait is how long a transcript that stops at a question is believed, when
// nothing else says that its process lives.
const maxWait = 4 * time.Hour

// A Host is what a running Claude Code last said about its session.
type Host struct {
	State SessionState // "" if it never said
	Since time.Time
}

// Hosts returns, by session, the hosts that were running when last stored, and
// those of the named sessions that are on the board.
func (tx *Tx) Hosts(named []string) (map[string]Host, error) {
	running, err := collect(tx, func(s *LiveSession) []any { return []any{&s.ID, &s.host.State, &s.host.Since} },
		`SELECT id, host, host_at FROM sessions WHERE host NOT IN ('', ?) OR id IN (SELECT value FROM json_each(?))`,
		Ended, asJSON(&named))
	hosts := make(map[string]Host, len(running))
	for _, session := range running {
		hosts[session.ID] = session.host
	}
	return hosts, err
}

// SaveHost stores the state of a session's host, if the session is on the board.
func (tx *Tx) SaveHost(session string, host Host) error {
	return tx.exec(`UPDATE sessions SET host = ?, host_at = ? WHERE id = ?`, host.State, host.Since, session)
}

// A LiveSession is a session as it stands at one moment.
type LiveSession struct {
	Session

	State  SessionState
	Status plan.Status // for cmd/internal/view; its last receipt says how the last plan went

	host     Host
	snapshot []byte
	tracker  *plan.Tracker // only peeked at
}

// Live returns sessions as they stand at now: those that need the person first,
// then those at work by which lands next, then the rest by when they were active.
// Where the limit cuts, sessions that are running are kept.
func (tx *Tx) Live(filter SessionFilter, now time.Time) ([]LiveSession, error) {
	sessions, err := collect(tx,
		func(s *LiveSession) []any { return append(s.columns(), &s.host.State, &s.host.Since, &s.snapshot) },
		`SELECT `+sessionColumns+`, host, host_at, (SELECT tracker FROM cursors WHERE session = id) FROM (
			SELECT * FROM sessions s WHERE ?1 IN ('', project) AND (active_at >= ?2 OR host NOT IN ('', ?4))
			ORDER BY host IN ('', ?4), active_at DESC LIMIT ?3
		) s`, filter.Project, filter.Since, orAll(filter.Limit), Ended)
	if err != nil {
		return nil, err
	}
	for i := range sessions {
		if err := tx.revive(&sessions[i], now); err != nil {
			return nil, err
		}
	}
	return Advance(sessions, now), nil
}

// revive gives a session a tracker that knows what its transcript does not:
// what its host is doing, and the pace of the project's other sessions.
func (tx *Tx) revive(s *LiveSession, now time.Time) error {
	var err error
	if s.tracker, err = plan.Restore(s.snapshot, plan.DefaultOptions()); err != nil {
		s.tracker = plan.New(plan.DefaultOptions()) // an imported session has no snapshot
	}
	s.tracker.Apply(plan.Event{Change: plan.Settled{}})
	if s.host.State == Ended && s.ActiveAt.After(s.host.Since) {
		s.host = Host{} // it was taken up again by a host that does not say so
	}
	if activity, ok := s.host.State.activity(); ok {
		s.tracker.Apply(plan.Event{At: latest(s.host.Since, s.ActiveAt), Change: plan.ActivityChanged{Activity: activity}})
	}
	if s.stateAt(now) == Ended {
		return nil
	}
	history, err := tx.History(s.Project, s.ID, now)
	s.tracker.Apply(plan.Event{Change: plan.HistoryLoaded{Steps: history}})
	return err
}

func (s SessionState) activity() (activity plan.Activity, running bool) {
	switch s {
	case NeedsYou:
		return plan.Blocked, true
	case Working:
		return plan.Busy, true
	case Idle:
		return plan.Resting, true
	default:
		return plan.Resting, false
	}
}

func (s *LiveSession) stateAt(now time.Time) SessionState {
	if s.host.State != "" {
		return s.host.State
	}
	silence := now.Sub(s.ActiveAt)
	switch activity := s.tracker.Status(now).Activity; {
	case activity == plan.Blocked && silence <= maxWait:
		return NeedsYou
	case silence > plan.MaxSilence:
		return Ended
	case activity == plan.Busy:
		return Working
	default:
		return Idle
	}
}

// Advance returns the sessions of [Tx.Live] as they stand later on, if nothing
// has been written meanwhile. It reads no database, so a view can call it on
// every tick.
func Advance(sessions []LiveSession, now time.Time) []LiveSession {
	sessions = slices.Clone(sessions)
	for i := range sessions {
		s := &sessions[i]
		if s.State == Ended {
			continue
		}
		if s.State = s.stateAt(now); s.State == Ended {
			if rested, err := plan.Resume(s.tracker.Snapshot(), plan.DefaultOptions(), now); err == nil {
				s.tracker = rested
			}
		}
		s.Status = s.tracker.Status(now)
	}
	order := []SessionState{NeedsYou, Working, Idle, Ended}
	slices.SortStableFunc(sessions, func(a, b LiveSession) int {
		return cmp.Or(
			cmp.Compare(slices.Index(order, a.State), slices.Index(order, b.State)),
			cmp.Compare(a.landsIn(), b.landsIn()),
			b.ActiveAt.Compare(a.ActiveAt),
		)
	})
	return sessions
}

// landsIn ranks a session at work by its time left, and after those, all others.
func (s *LiveSession) landsIn() time.Duration {
	if plans := s.Status.Plans; s.State == Working && len(plans) > 0 && plans[0].Estimate.Known() {
		return plans[0].Estimate.Left
	}
	return math.MaxInt64
}
