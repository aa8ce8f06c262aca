package store

import (
	"time"

	"github.com/headway/headway/plan"
)

// A Plan is what a transcript says of one plan: its timeline. Its task, and
// those of its steps, are the part that people edit.
type Plan struct {
	ID      int64       `json:"id"`
	Session string      `json:"session"`
	Seq     int         `json:"seq"` // with StartedAt, it tells a session's plans apart
	Project string      `json:"project"`
	TaskID  ID          `json:"taskId,omitzero"` // 0 if that was deleted, or for a plan.Board list
	Title   string      `json:"title"`
	Source  plan.Source `json:"source"`  // of a plan.PlanMode plan nothing is known to be finished
	Running bool        `json:"running"` // its session is still on it, for all that is known

	StartedAt  time.Time `json:"startedAt"`
	UpdatedAt  time.Time `json:"updatedAt"`
	FinishedAt time.Time `json:"finishedAt,omitzero"`
	Elapsed    Millis    `json:"elapsedMs"`           // working time, up to UpdatedAt
	Estimate   Millis    `json:"estimateMs,omitzero"` // of Elapsed, at the first firm figure; set once finished

	StepTimes []Millis   `json:"stepTimesMs"` // what it taught about pace, once finished
	Forecasts []Forecast `json:"forecasts"`   // oldest first
	Steps     []Step     `json:"steps"`
}

// A Forecast is what the estimate was when a plan's first step began, or when a
// step finished. Once the plan is finished, the truth is its Elapsed less this one's.
type Forecast struct {
	At      time.Time `json:"at"`
	Elapsed Millis    `json:"elapsedMs"`
	Done    int       `json:"done"`
	Total   int       `json:"total"`
	Left    Millis    `json:"leftMs"`
	Low     Millis    `json:"lowMs"`
	High    Millis    `json:"highMs"`
	Firm    bool      `json:"firm"`
}

// A Step is what a transcript says of one step.
type Step struct {
	Key       int            `json:"key"` // unique in its plan
	TaskID    ID             `json:"taskId,omitzero"`
	Title     string         `json:"title"`
	Depth     int            `json:"depth"`
	Stage     string         `json:"stage"`
	State     plan.StepState `json:"state"`
	Owner     string         `json:"owner"`
	BlockedBy []int          `json:"blockedBy"` // keys

	AddedAt    time.Time `json:"addedAt"`
	StartedAt  time.Time `json:"startedAt,omitzero"`  // zero if it was never seen in progress
	FinishedAt time.Time `json:"finishedAt,omitzero"` // zero if it was never seen to finish
	ChangedAt  time.Time `json:"changedAt"`
	Time       Millis    `json:"timeMs"` // working time of a finished step
}

const selectPlans = `SELECT id, session, seq, project, ifnull(task, 0), title, source, running,
	started_at, updated_at, finished_at, elapsed, estimate, step_times, forecasts FROM plans `

func (p *Plan) columns() []any {
	return []any{
		&p.ID, &p.Session, &p.Seq, &p.Project, &p.TaskID, &p.Title, &p.Source, &p.Running,
		&p.StartedAt, &p.UpdatedAt, &p.FinishedAt, &p.Elapsed, &p.Estimate, asJSON(&p.StepTimes), asJSON(&p.Forecasts),
	}
}

func (s *Step) columns() []any {
	return []any{
		&s.Key, &s.TaskID, &s.Title, &s.Depth, &s.Stage, &s.State, &s.Owner, asJSON(&s.BlockedBy),
		&s.AddedAt, &s.StartedAt, &s.FinishedAt, &s.ChangedAt, &s.Time,
	}
}

// A PlanFilter picks plans. A zero field picks all.
type PlanFilter struct {
	Project, Session string
	Limit, Offset    int
}

// Plans returns plans with their steps, the latest begun first.
func (tx *Tx) Plans(filter PlanFilter) ([]Plan, error) {
	var where conditions
	where.addIf(filter.Project != "", "project = ?", filter.Project)
	where.addIf(filter.Session != "", "session = ?", filter.Session)
	return tx.plans(where.sql()+` ORDER BY started_at DESC, id DESC LIMIT ? OFFSET ?`,
		where.with(orAll(filter.Limit), filter.Offset)...)
}

// Plan returns one plan with its steps.
func (tx *Tx) Plan(id int64) (Plan, error) {
	plans, err := tx.plans(`id = ?`, id)
	if err != nil {
		return Plan{}, err
	}
	if len(plans) == 0 {
		return Plan{}, refuse(ErrNotFound, "there is no plan %d", id)
	}
	return plans[0], nil
}

func (tx *Tx) plans(where string, args ...any) ([]Plan, error) {
	plans, err := collect(tx, (*Plan).columns, selectPlans+`WHERE `+where, args...)
	for i := 0; err == nil && i < len(plans); i++ {
		plans[i].Steps, err = tx.steps(plans[i].ID)
	}
	return plans, err
}

func (tx *Tx) steps(planID int64) ([]Step, error) {
	return collect(tx, (*Step).columns, `SELECT key, ifnull(task, 0), title, depth, stage, state, owner, blocked_by,
		added_at, started_at, finished_at, changed_at, time FROM steps WHERE plan = ? ORDER BY position`, planID)
}

// storedPlan returns what the board has of p, whose ID is 0 if that is nothing.
func (tx *Tx) storedPlan(p Plan) (Plan, error) {
	plans, err := tx.plans(`session = ? AND seq = ? AND started_at = ?`, p.Session, p.Seq, p.StartedAt)
	if len(plans) == 0 {
		return Plan{}, err
	}
	return plans[0], err
}

// writePlan stores a plan and its steps in place of the plan with its ID, or as
// a new one if that is 0.
func (tx *Tx) writePlan(p *Plan) error {
	err := tx.row(`INSERT INTO plans (id, session, seq, project, task, title, source,
			started_at, updated_at, finished_at, elapsed, estimate, step_times, forecasts, running)
		VALUES (nullif(?1, 0), ?2, ?3, ?4, nullif(?5, 0), ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
		ON CONFLICT DO UPDATE SET task = nullif(?5, 0), title = ?6, source = ?7, updated_at = ?9, finished_at = ?10,
			elapsed = ?11, estimate = ?12, step_times = ?13, forecasts = ?14, running = ?15
		RETURNING id`,
		p.ID, p.Session, p.Seq, p.Project, p.TaskID, p.Title, p.Source,
		p.StartedAt, p.UpdatedAt, p.FinishedAt, p.Elapsed, p.Estimate, asJSON(&p.StepTimes), asJSON(&p.Forecasts),
		p.Running).into(&p.ID)
	if err != nil {
		return err
	}
	if err := tx.exec(`DELETE FROM steps WHERE plan = ?`, p.ID); err != nil {
		return err
	}
	for position, s := range p.Steps {
		err := tx.exec(`INSERT INTO steps VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			p.ID, s.Key, position, s.TaskID, s.Title, s.Depth, s.Stage, s.State, s.Owner, asJSON(&s.BlockedBy),
			s.AddedAt, s.StartedAt, s.FinishedAt, s.ChangedAt, s.Time)
		if err != nil {
			return err
		}
	}
	return nil
}
