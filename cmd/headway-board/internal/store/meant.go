package store

// Meant returns up to limit of the unfinished tasks that a person or the tool
// added, in the order of [Unfinished] and then the latest first. An empty
// project or board stands for all.
func (tx *Tx) Meant(project, board string, limit int) ([]ID, error) {
	where := Filter{Project: project, Board: board}.shared()
	index, order := "tasks_project", "updated_at DESC, id DESC"
	if project == "" && board == "" {
		index = "tasks_recent"
	} else if project == "" {
		index, order = "tasks_board", "id DESC"
	}
	var meant []ID
	for _, status := range Unfinished() {
		ids, err := collect(tx, itself[ID], `SELECT id FROM tasks INDEXED BY `+index+` WHERE `+where.sql()+`
			AND status = ? AND origin IN (?, ?) ORDER BY `+order+` LIMIT ?`, where.with(status, ByPerson, ByTool, limit-len(meant))...)
		if err != nil {
			return nil, err
		}
		meant = append(meant, ids...)
	}
	return meant, nil
}

// Handled returns up to limit of the latest tasks on a board that a session has
// changed through the tool.
func (tx *Tx) Handled(session, board string, limit int) ([]ID, error) {
	return collect(tx, itself[ID], `SELECT DISTINCT t.id FROM links l CROSS JOIN tasks t ON t.id = l.task
		WHERE l.session = ?1 AND board = ?2
		AND EXISTS (SELECT 1 FROM activity a WHERE a.task = t.id AND a.session = ?1 AND a.origin = ?3)
		ORDER BY t.id DESC LIMIT ?4`, session, board, ByTool, limit)
}

// LatestComments returns the last few comments on a task, oldest first.
func (tx *Tx) LatestComments(id ID, limit int) ([]Comment, error) {
	return collect(tx, (*Comment).columns, `SELECT at, author, origin, session, text FROM (
		SELECT * FROM comments WHERE task = ? ORDER BY at DESC, id DESC LIMIT ?) ORDER BY at, id`, id, limit)
}

// InferredDone reports whether inference was the last to complete a task.
func (tx *Tx) InferredDone(id ID) (bool, error) {
	var origin Origin
	_, err := tx.row(`SELECT origin FROM activity WHERE task = ? AND action = ? ORDER BY at DESC, id DESC LIMIT 1`, id, Completed).found(&origin)
	return origin == ByInference, err
}
