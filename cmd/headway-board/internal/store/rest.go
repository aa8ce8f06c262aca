package store

import "github.com/headway/headway/plan"

// An Unattended session was on a plan when it was last heard from, and no
// Claude Code is known to be running it.
type Unattended struct {
	ID, Path string
	Ended    bool // its host was seen to go, rather than never seen
}

// Unattended returns the sessions whose plans may have been abandoned.
func (tx *Tx) Unattended() ([]Unattended, error) {
	return collect(tx, func(u *Unattended) []any { return []any{&u.ID, &u.Path, &u.Ended} },
		`SELECT id, path, host = ?1 AND host_at >= active_at FROM sessions
		WHERE id IN (SELECT session FROM plans WHERE running) AND host IN ('', ?1)`, Ended)
}

// Abandon records that a session is on its plans no longer. What it had in
// progress is open again, until the session next changes that plan.
func (tx *Tx) Abandon(session string) error {
	plans, err := collect(tx, itself[int64], `UPDATE plans SET running = false WHERE session = ? AND running RETURNING id`, session)
	for i := 0; err == nil && i < len(plans); i++ {
		err = tx.rest(plans[i])
	}
	return err
}

// rest opens the tasks in progress of a plan that is not running, but for those
// that someone started on purpose or that another plan is on. Nobody did
// anything to them, so it leaves their times and the activity stream alone.
func (tx *Tx) rest(planID int64) error {
	return tx.exec(`UPDATE tasks SET state = 'open'
		WHERE id IN (SELECT task FROM plans WHERE id = ?1 UNION ALL SELECT task FROM steps WHERE plan = ?1)
		AND state = 'in_progress' AND NOT edited & ?2 AND NOT EXISTS (
			SELECT 1 FROM plans WHERE task = tasks.id AND +running
			UNION ALL SELECT 1 FROM steps s CROSS JOIN plans p ON p.id = s.plan WHERE s.task = tasks.id AND +running
		)`, planID, statusField)
}

// pause makes a plan's steps say what their tasks do while it rests.
func (p *Plan) pause() {
	for i, step := range p.Steps {
		if step.State == plan.InProgress {
			p.Steps[i].State = plan.Pending
		}
	}
}
