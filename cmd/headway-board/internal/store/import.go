package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// Imported counts the tasks of an import.
type Imported struct {
	Added      int
	Renumbered int // of those added, as another task had the id
	Updated    int // the board had an older version
	Unchanged  int // the board had the same, or a newer one
}

// Import adds what [Tx.Export] wrote to the board: all of it, or none. It
// deletes nothing, and importing twice doubles nothing. What this board has
// forgotten stays forgotten.
func (s *Store) Import(ctx context.Context, data []byte) (Imported, error) {
	file, err := decodeExport(data)
	if err != nil {
		return Imported{}, err
	}
	var im importer
	err = s.Write(ctx, Actor{Origin: ByPerson}, func(tx *Tx) error {
		im = importer{Tx: tx, file: file, ids: map[ID]ID{}}
		for _, stage := range []func() error{im.tasks, im.relations, im.history, im.forgetAgain} {
			if err := stage(); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && im.forgot {
		err = s.Scrub(ctx)
	}
	return im.counts, err
}

type importer struct {
	*Tx

	file   export
	ids    map[ID]ID      // the board's, by the file's
	taken  []exportedTask // those whose version in the file is now the board's
	counts Imported
	forgot bool
}

func (im *importer) tasks() error {
	// Tasks that need a new id get one above every id that the file has used.
	lastID, err := im.lastID()
	if err != nil {
		return err
	}
	for _, task := range im.file.Tasks {
		lastID = max(lastID, task.ID)
	}
	if lastID = max(lastID, im.file.LastID); lastID > maxID {
		return refuse(ErrInvalid, "the id %d is above the limit of %d", lastID, maxID)
	}
	if err := im.exec(`DELETE FROM sqlite_sequence WHERE name = 'tasks'`); err != nil {
		return err
	}
	if err := im.exec(`INSERT INTO sqlite_sequence VALUES ('tasks', ?)`, lastID); err != nil {
		return err
	}
	for _, task := range im.file.Tasks {
		if task.ID < 1 || im.ids[task.ID] != 0 {
			return refuse(ErrInvalid, "the task %q needs an id of its own", task.Title)
		}
		if err := im.task(task); err != nil {
			return fmt.Errorf("task %d: %w", task.ID, err)
		}
	}
	return nil
}

// maxID leaves room for more tasks below what JavaScript counts exactly.
const maxID = 1 << 50

func (im *importer) task(e exportedTask) error {
	task := e.task(cmp.Or(e.Origin, ByPerson), cmp.Or(e.UID, hash(fmt.Sprint(e.ID, e.Title))))
	task.ParentID, task.edited = 0, fieldsNamed(e.Edited)
	task.CreatedAt, task.UpdatedAt, task.CompletedAt = e.CreatedAt, e.UpdatedAt, e.CompletedAt
	if err := task.tidy(); err != nil {
		return err
	}
	var stored Task
	known, err := im.row(`SELECT `+taskColumns+` FROM tasks t WHERE uid = ?`, task.uid).found(stored.columns()...)
	switch {
	case err != nil:
		return err
	case !known:
		im.taken = append(im.taken, e)
		err = im.addTask(&task, e.ID)
	case task.UpdatedAt.After(stored.UpdatedAt):
		im.counts.Updated++
		im.taken, task.ID = append(im.taken, e), stored.ID
		err = im.saveTask(task)
	default:
		im.counts.Unchanged++
		task = stored
	}
	if err != nil {
		return err
	}
	im.ids[e.ID] = task.ID
	if err := im.attachments(task.ID, e); err != nil || !known && len(e.Comments) == 0 {
		return err
	}
	return im.reindexText(task)
}

func (im *importer) addTask(task *Task, wanted ID) error {
	occupied, err := im.row(`SELECT 1 FROM tasks WHERE id = ?`, wanted).found(new(int))
	if err != nil {
		return err
	}
	if im.counts.Added++; occupied {
		im.counts.Renumbered++
	} else {
		task.ID = wanted
	}
	task.CreatedAt = cmp.Or(task.CreatedAt, im.now)
	task.UpdatedAt = cmp.Or(task.UpdatedAt, task.CreatedAt)
	return im.insertTask(task)
}

// attachments adds the comments and links that a task lacks.
func (im *importer) attachments(id ID, e exportedTask) error {
	stored, err := im.Comments(id)
	if err != nil {
		return err
	}
	for _, comment := range e.Comments {
		if !slices.ContainsFunc(stored, func(c Comment) bool { return c.At.Equal(comment.At) && c.Text == comment.Text }) {
			if err := im.insertComment(id, comment); err != nil {
				return err
			}
		}
	}
	for _, link := range e.Links {
		link.TaskID = id
		if err := im.insertLink(link); err != nil {
			return err
		}
	}
	return nil
}

// relations sets parents and blockers, once every task has its id.
func (im *importer) relations() error {
	for _, e := range im.taken {
		others := e.BlockedBy
		if e.ParentID != 0 {
			others = append([]ID{e.ParentID}, others...)
		}
		for _, other := range others {
			if other == e.ID || im.ids[other] == 0 {
				return refuse(ErrInvalid, "task %d: its parent or blocker %d is not another task of the file", e.ID, other)
			}
		}
		id := im.ids[e.ID]
		if err := im.exec(`UPDATE tasks SET parent = ?1 WHERE id = ?2 AND ?1 != 0`, im.ids[e.ParentID], id); err != nil {
			return err
		}
		if err := im.exec(`DELETE FROM dependencies WHERE task = ?`, id); err != nil {
			return err
		}
		for _, blocker := range e.BlockedBy {
			if err := im.depend(id, im.ids[blocker]); err != nil {
				return err
			}
		}
	}
	if err := im.checkNoCycle("subtasks of", `SELECT id, parent FROM tasks WHERE parent IS NOT NULL`); err != nil {
		return err
	}
	return im.checkNoCycle("blocked by", `SELECT task, blocker FROM dependencies`)
}

// checkNoCycle checks a whole relation at once, which a long chain makes far
// quicker than checking each link.
func (tx *Tx) checkNoCycle(relation, query string) error {
	graph := simple.NewDirectedGraph()
	err := eachRow(tx, func(edge *[2]int64) []any { return []any{&edge[0], &edge[1]} }, query, nil, func(edge [2]int64) error {
		if edge[0] == edge[1] {
			return refuse(ErrInvalid, "two tasks have the uid of task %d", edge[0])
		}
		graph.SetEdge(graph.NewEdge(simple.Node(edge[0]), simple.Node(edge[1])))
		return nil
	})
	if err != nil {
		return err
	}
	for _, cycle := range topo.TarjanSCC(graph) {
		if len(cycle) > 1 {
			names, err := tx.names([]ID{ID(cycle[0].ID()), ID(cycle[1].ID())}, " and ")
			return cmp.Or(err, refuse(ErrConflict, "%s would be %s each other", names, relation))
		}
	}
	return nil
}

// history adds the sessions, plans, activity and analyses that the board lacks.
func (im *importer) history() error {
	for _, session := range im.file.Sessions {
		if err := im.saveSession(session); err != nil {
			return err
		}
	}
	for _, p := range im.file.Plans {
		if err := im.plan(p); err != nil {
			return fmt.Errorf("plan %d: %w", p.ID, err)
		}
	}
	var before int64 // entries up to this one are the board's own
	if err := im.row(`SELECT ifnull(max(id), 0) FROM activity`).into(&before); err != nil {
		return err
	}
	for _, entry := range im.file.Activity {
		entry.TaskID = im.ids[entry.TaskID]
		known, err := im.row(`SELECT 1 FROM activity INDEXED BY activity_task
			WHERE task IS nullif(?, 0) AND at = ? AND id <= ? AND action = ? AND detail = ? AND title = ?`,
			entry.TaskID, entry.At, before, entry.Action, entry.Detail, entry.Title).found(new(int))
		if err == nil && !known {
			err = im.insertEntry(entry)
		}
		if err != nil {
			return err
		}
	}
	for _, a := range im.file.Analyses {
		if err := im.exec(`INSERT INTO analyses VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET offset = max(offset, ?2)`,
			a.Session, a.Offset, a.Failures, a.RetryAt); err != nil {
			return err
		}
	}
	return nil
}

func (im *importer) plan(p Plan) error {
	if session, _, err := im.Cursor(p.Session); err != nil || session.ID == "" {
		return cmp.Or(err, refuse(ErrInvalid, "there is no session %q", p.Session))
	}
	if len(stepsByKey(p.Steps)) < len(p.Steps) {
		return refuse(ErrInvalid, "two of its steps have the same key")
	}
	stored, err := im.storedPlan(p)
	if err != nil || stored.ID != 0 && stored.UpdatedAt.After(p.UpdatedAt) {
		return err
	}
	had := stepsByKey(stored.Steps)
	p.ID, p.TaskID = stored.ID, cmp.Or(im.ids[p.TaskID], stored.TaskID)
	for i, step := range p.Steps {
		p.Steps[i].TaskID = cmp.Or(im.ids[step.TaskID], had[step.Key].TaskID)
	}
	return im.writePlan(&p)
}

// forgetAgain takes out what the board had forgotten, then learns what the file has.
func (im *importer) forgetAgain() error {
	var sessions, projects []string
	for _, session := range im.file.Sessions {
		sessions, projects = append(sessions, session.ID), append(projects, session.Project)
	}
	for _, task := range im.file.Tasks {
		projects = append(projects, task.Project)
	}
	if err := im.forgetAmong(sessions, im.ForgetSession); err != nil {
		return err
	}
	if err := im.forgetAmong(projects, im.ForgetProject); err != nil {
		return err
	}
	for _, hash := range im.file.Forgotten {
		if err := im.keepOut(hash); err != nil {
			return err
		}
	}
	return nil
}

func (im *importer) forgetAmong(names []string, forget func(string) error) error {
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		forgotten, err := im.Forgotten(name, name)
		if err == nil && forgotten {
			im.forgot, err = true, forget(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
