package store

// A Branch is a task in a tree of tasks. Only its ID, Title, Status, Priority,
// Tags, Owner, Origin and Project are set.
type Branch struct {
	Task

	Depth int // 0 at the top level
}

// ActiveTree returns the unfinished top-level tasks, the latest changed first,
// each followed by all its subtasks. It stops after limit tasks, and also
// returns how many top-level ones that leaves out.
func (tx *Tx) ActiveTree(limit int) (tree []Branch, more int, err error) {
	filter := Filter{Statuses: Unfinished(), TopLevel: true, Recent: true}
	counts, err := tx.count(filter)
	if err != nil {
		return nil, 0, err
	}
	_, more = filter.wanted(counts)
	roots, args := filter.query(counts)
	// The queue's order makes the walk depth first.
	tree, err = collect(tx, func(b *Branch) []any {
		return []any{&b.Depth, &b.ID, &b.Title, &b.Status, &b.Priority, asJSON(&b.Tags), &b.Owner, &b.Origin, &b.Project}
	}, `WITH RECURSIVE tree (depth, rank, id) AS (
			SELECT 0, -row_number() OVER (), id FROM (`+roots+` LIMIT ?)
			UNION ALL SELECT depth + 1, -t.id, t.id FROM tree JOIN tasks t INDEXED BY tasks_parent ON t.parent = tree.id
			ORDER BY 1 DESC, 2 DESC LIMIT ?
		) SELECT depth, id, title, status, priority, tags, owner, origin, project FROM tree CROSS JOIN tasks USING (id)`,
		append(args, limit, limit)...)
	for _, branch := range tree {
		if branch.Depth == 0 {
			more--
		}
	}
	return tree, more, err
}
