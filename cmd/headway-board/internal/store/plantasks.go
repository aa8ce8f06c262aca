package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/plan"
)

// UnlistedTag marks the task of an approved plan that no list followed. Nothing
// in a transcript says that such a plan is done, so its task stays open.
const UnlistedTag = "approved-plan"

// savePlan stores what a transcript now says of a plan, and carries what is new
// in that over to its tasks. Saving the same again changes nothing.
func (tx *Tx) savePlan(p Plan) error {
	stored, err := tx.storedPlan(p)
	if err != nil || p.UpdatedAt.Before(stored.UpdatedAt) { // a transcript that was cut short undoes nothing
		return err
	}
	if stored.Source != p.Source {
		stored.Steps = nil // a list has taken over from an approved plan
	}
	p.ID, p.TaskID, p.Steps = stored.ID, stored.TaskID, slices.Clone(p.Steps)
	if p.Source == plan.Board { // its steps are tasks already
		return tx.writePlan(&p)
	}
	if err := tx.savePlanTask(&p, stored); err != nil {
		return err
	}
	if p.Running && !stored.Running {
		stored.pause()
	}
	before := stepsByKey(stored.Steps)
	if p.Source != plan.PlanMode { // whose steps are never seen to finish
		if err := tx.saveStepTasks(&p, before); err != nil {
			return err
		}
	}
	if err := tx.writePlan(&p); err != nil {
		return err
	}
	if err := tx.dropRemovedSteps(p, before); err != nil {
		return err
	}
	if !p.Running {
		if err := tx.rest(p.ID); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(p.Steps, func(s Step) bool { return before[s.Key].Key == 0 }) {
		return tx.linkPlan(p)
	}
	return nil
}

func stepsByKey(steps []Step) map[int]Step {
	byKey := make(map[int]Step, len(steps))
	for _, step := range steps {
		byKey[step.Key] = step
	}
	return byKey
}

// asStep sums a plan up as one step.
func (p Plan) asStep() Step {
	whole := Step{Title: p.Title, State: plan.Pending, AddedAt: p.StartedAt, FinishedAt: p.FinishedAt, ChangedAt: p.UpdatedAt}
	begun := p.Source == plan.PlanMode || slices.ContainsFunc(p.Steps, func(s Step) bool { return s.State != plan.Pending })
	if !p.FinishedAt.IsZero() {
		whole.State = plan.Completed
	} else if p.Running && begun {
		whole.State = plan.InProgress
	}
	return whole
}

func (tx *Tx) savePlanTask(p *Plan, stored Plan) (err error) {
	if stored.ID != 0 {
		var patch Patch
		if stored.Source != p.Source {
			patch.Tags, patch.Notes = &[]string{}, new("")
		}
		return tx.followStep(p.TaskID, stored.asStep(), p.asStep(), patch)
	}
	draft := Draft{Project: p.Project}
	if p.Source == plan.PlanMode {
		draft.Notes, draft.Tags = p.outline(), []string{UnlistedTag}
	}
	p.TaskID, err = tx.createFromStep(draft, p.uid(0), p.asStep())
	return err
}

// outline lists a plan's steps, as far as notes have room.
func (p Plan) outline() string {
	var notes strings.Builder
	for i, step := range p.Steps {
		line := fmt.Sprintf("%d. %s\n", i+1, step.Title)
		if notes.Len()+len(line) > MaxText {
			break
		}
		notes.WriteString(line)
	}
	return strings.TrimSuffix(notes.String(), "\n")
}

// uid is the same on every board that reads the plan's transcript.
func (p Plan) uid(key int) string {
	return hash(fmt.Sprint(p.Session, "/", p.Seq, p.StartedAt.UnixMilli(), key))
}

// saveStepTasks adds a task for each new step, and updates the others'.
func (tx *Tx) saveStepTasks(p *Plan, before map[int]Step) (err error) {
	var above []*Step // the steps that the next one may be nested under
	for i := range p.Steps {
		step := &p.Steps[i]
		above = slices.DeleteFunc(above, func(s *Step) bool { return s.Depth >= step.Depth })
		parent := p.TaskID
		if len(above) > 0 {
			parent = cmp.Or(above[len(above)-1].TaskID, parent)
		}
		above = append(above, step)

		if old, known := before[step.Key]; known {
			step.TaskID = old.TaskID
			err = tx.followStep(step.TaskID, old, *step, Patch{})
		} else if p.TaskID != 0 { // a plan that was deleted gets no new tasks either
			step.TaskID, err = tx.createFromStep(Draft{Project: p.Project, ParentID: parent}, p.uid(step.Key), *step)
		}
		if err != nil {
			return err
		}
	}
	return tx.saveStepBlockers(*p, before)
}

func statusOf(state plan.StepState) Status {
	switch state {
	case plan.InProgress:
		return InProgress
	case plan.Completed:
		return Done
	default:
		return Ready
	}
}

const untitled = "(untitled)"

// ownerOf cuts a step's owner to what a task can hold.
func ownerOf(step Step) string {
	owner := []rune(step.Owner)
	return string(owner[:min(len(owner), MaxName)])
}

// createFromStep adds a step's task as it stands now, with the history that led there.
func (tx *Tx) createFromStep(draft Draft, uid string, step Step) (ID, error) {
	if id, err := tx.idOf(uid); id != 0 || err != nil { // it was imported
		return id, err
	}
	draft.Title, draft.Status, draft.Owner = cmp.Or(step.Title, untitled), statusOf(step.State), ownerOf(step)
	task := draft.task(ByTranscript, uid)
	task.CreatedAt, task.UpdatedAt = step.AddedAt, step.ChangedAt
	if task.state == Done {
		task.CompletedAt = cmp.Or(step.FinishedAt, step.AddedAt)
	}
	if err := tx.insertTask(&task); err != nil {
		return 0, err
	}
	for _, past := range []struct {
		action Action
		at     time.Time
	}{{Added, step.AddedAt}, {Started, step.StartedAt}, {Completed, step.FinishedAt}} {
		if tx.now = past.at; !past.at.IsZero() {
			if err := tx.record(task, past.action, ""); err != nil {
				return 0, err
			}
		}
	}
	return task.ID, nil
}

// idOf returns the task with a uid, or 0.
func (tx *Tx) idOf(uid string) (id ID, err error) {
	_, err = tx.row(`SELECT id FROM tasks WHERE uid = ?`, uid).found(&id)
	return id, err
}

// followStep changes in a task what has changed in its step, unless another
// session has had the work since.
func (tx *Tx) followStep(id ID, old, step Step, patch Patch) error {
	if step.Title != old.Title && step.Title != "" {
		patch.Title = &step.Title
	}
	if step.State != old.State {
		patch.Status = new(statusOf(step.State))
	}
	if step.Owner != old.Owner {
		patch.Owner = new(ownerOf(step))
	}
	if id == 0 || patch == (Patch{}) {
		return nil
	}
	var overtaken bool
	err := tx.row(`SELECT EXISTS (SELECT 1 FROM steps WHERE task = ?1 AND changed_at > ?2
		UNION ALL SELECT 1 FROM plans WHERE task = ?1 AND updated_at > ?2)`, id, step.ChangedAt).into(&overtaken)
	if err != nil || overtaken {
		return err
	}
	tx.now = step.ChangedAt
	_, err = tx.Update(id, patch)
	return err
}

// saveStepBlockers carries changes in what the steps wait for over to their tasks.
func (tx *Tx) saveStepBlockers(p Plan, before map[int]Step) error {
	now := stepsByKey(p.Steps)
	for _, step := range p.Steps {
		old := before[step.Key].BlockedBy
		if step.TaskID == 0 || slices.Equal(old, step.BlockedBy) {
			continue
		}
		task, err := tx.Get(step.TaskID)
		if err != nil {
			return err
		}
		if task.edited&blockersField != 0 {
			continue
		}
		tx.now = step.AddedAt
		for _, key := range slices.Concat(old, step.BlockedBy) {
			switch was, is := slices.Contains(old, key), slices.Contains(step.BlockedBy, key); {
			case is && !was:
				_, err = tx.Block(task.ID, now[key].TaskID)
			case was && !is:
				_, err = tx.Unblock(task.ID, before[key].TaskID)
			}
			if err != nil && !Refused(err) { // a cycle, or a blocker that was deleted, blocks nothing
				return err
			}
		}
	}
	return nil
}

// untouched is the condition on a task t that nobody has put work of their own into it.
const untouched = `t.edited = 0 AND NOT EXISTS (SELECT 1 FROM comments WHERE task = t.id)
	AND NOT EXISTS (SELECT 1 FROM tasks INDEXED BY tasks_parent WHERE parent = t.id AND origin != 'transcript')
	AND NOT EXISTS (SELECT 1 FROM dependencies JOIN tasks waiter ON waiter.id = task WHERE blocker = t.id AND waiter.edited != 0)`

// dropRemovedSteps deletes the unfinished tasks of steps that the plan no longer has.
func (tx *Tx) dropRemovedSteps(p Plan, before map[int]Step) error {
	now := stepsByKey(p.Steps)
	for key, old := range before {
		if _, kept := now[key]; kept || old.TaskID == 0 {
			continue
		}
		var parent ID
		found, err := tx.row(`SELECT ifnull(parent, 0) FROM tasks t WHERE id = ? AND status != 'done' AND `+untouched+`
			AND NOT EXISTS (SELECT 1 FROM steps WHERE task = t.id)`, old.TaskID).found(&parent)
		if err == nil && found {
			err = tx.replaceTask(old.TaskID, parent)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// replaceTask deletes a task, and gives its subtasks to heir.
func (tx *Tx) replaceTask(id, heir ID) error {
	if err := tx.exec(`UPDATE tasks SET parent = nullif(nullif(?, 0), id) WHERE parent = ?`, heir, id); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM tasks WHERE id = ?`, id)
}
