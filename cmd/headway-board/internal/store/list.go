package store

import (
	"slices"
	"strings"
)

// A Filter picks tasks. A zero field picks all.
type Filter struct {
	Statuses []Status
	Priority Priority
	Project  string // see [Tx.FindProject] for a name that a person typed
	Tag      string
	Board    string
	TopLevel bool // leaves subtasks out

	// Search is words that must all begin a word of the title, notes, tags or
	// comments, in any script, whatever the case and accents. It has no syntax.
	// Matches come newest first, whatever Recent says.
	Search string

	Recent        bool // the latest changed first, instead of the oldest first
	Limit, Offset int
}

// A Page is part of a listing.
type Page struct {
	Tasks []Task `json:"tasks"`
	Total int    `json:"total"` // on all pages
	// Counts is how many tasks of each status pass the rest of the filter.
	Counts map[Status]int `json:"counts"`
	// AtLeast is set when a search matched too many tasks to count them all.
	// Total and Counts are then lower bounds; paging still reaches every match.
	AtLeast bool `json:"atLeast,omitempty"`
}

// List returns a page of the tasks that pass a filter.
func (tx *Tx) List(filter Filter) (Page, error) {
	page, ids, err := tx.pick(filter)
	if err != nil {
		return Page{}, err
	}
	_, page.Total = filter.wanted(page.Counts)
	page.Tasks, err = collect(tx, (*Task).columns, selectByIDs, asJSON(&ids))
	return page, err
}

// Each visits the tasks that [Tx.List] would return, and holds one at a time.
func (tx *Tx) Each(filter Filter, visit func(Task) error) error {
	_, ids, err := tx.pick(filter)
	if err != nil {
		return err
	}
	return eachRow(tx, (*Task).columns, selectByIDs, []any{asJSON(&ids)}, visit)
}

const selectByIDs = `SELECT ` + taskColumns + ` FROM json_each(?) page CROSS JOIN tasks t ON t.id = page.value`

// pick returns a page with only its counts, and the ids that go on it.
func (tx *Tx) pick(filter Filter) (Page, []ID, error) {
	if err := filter.check(); err != nil {
		return Page{}, nil, err
	}
	counts, err := tx.count(filter)
	if err != nil {
		return Page{}, nil, err
	}
	if strings.TrimSpace(filter.Search) != "" {
		return tx.search(filter, counts)
	}
	query, args := filter.query(counts)
	ids, err := collect(tx, itself[ID], `SELECT id FROM (`+query+` LIMIT ? OFFSET ?)`, append(args, orAll(filter.Limit), filter.Offset)...)
	return Page{Counts: counts}, ids, err
}

func (f Filter) check() error {
	for _, status := range f.Statuses {
		if err := checkOneOf("status", status, Statuses()); err != nil {
			return err
		}
	}
	if f.Priority != "" {
		if err := checkOneOf("priority", f.Priority, Priorities()); err != nil {
			return err
		}
	}
	if f.Limit < 0 || f.Offset < 0 {
		return refuse(ErrInvalid, "the limit and the offset cannot be negative")
	}
	return checkText("search", f.Search, maxSearch)
}

// shared returns the conditions that read the same on tasks and on tallies.
func (f Filter) shared() conditions {
	var where conditions
	where.addIf(f.Priority != "", "priority = ?", f.Priority)
	where.addIf(f.Project != "", "project = ?", f.Project)
	where.addIf(f.Board != "", "board = ?", f.Board)
	return where
}

// onTasks returns the conditions on a task t, its status and the search aside.
func (f Filter) onTasks() conditions {
	where := f.shared()
	where.addIf(f.TopLevel, "parent IS NULL")
	where.addIf(f.Tag != "", "EXISTS (SELECT 1 FROM task_tags WHERE tag = ? AND task = t.id)", f.Tag)
	return where
}

// count returns how many tasks of each status pass the filter, its search aside.
func (tx *Tx) count(f Filter) (map[Status]int, error) {
	where := f.shared()
	where.addIf(true, "tag = ?", f.Tag)
	where.addIf(f.TopLevel, "NOT nested")
	counts := noCounts()
	return counts, eachRow(tx, (*Facet).columns, `SELECT status, sum(tasks) FROM tallies WHERE `+where.sql()+` GROUP BY status`,
		where.args, func(count Facet) error {
			counts[Status(count.Name)] = count.Tasks
			return nil
		})
}

func noCounts() map[Status]int { return map[Status]int{InProgress: 0, Ready: 0, Blocked: 0, Done: 0} }

// wanted returns the filter's statuses that have tasks, and how many those have.
func (f Filter) wanted(counts map[Status]int) (statuses []Status, total int) {
	for _, status := range Statuses() {
		if counts[status] > 0 && (len(f.Statuses) == 0 || slices.Contains(f.Statuses, status)) {
			statuses, total = append(statuses, status), total+counts[status]
		}
	}
	return statuses, total
}

// fewTasks is how many tasks are quicker to sort than to find in an index that is in order.
const fewTasks = 3000

const hasStatus = "status IN (SELECT value FROM json_each(?))"

// query returns a query for the ids of the tasks that pass, the search aside,
// in order. It names its indexes because the counts tell it more than SQLite knows.
func (f Filter) query(counts map[Status]int) (query string, args []any) {
	statuses, total := f.wanted(counts)
	_, ofAnyStatus := Filter{}.wanted(counts)
	where := f.onTasks()
	index, columns, order := "tasks_oldest", "t.id", "1"
	if f.Recent {
		index, columns, order = "tasks_recent", "t.id, updated_at", "2 DESC, 1 DESC"
	}
	switch {
	case total == 0:
		return `SELECT 0 AS id WHERE false`, nil
	case f.Project != "" && (total <= fewTasks || f.Recent):
		index = "tasks_project"
	case f.Board != "" && f.Board != DefaultBoard && total <= fewTasks:
		index = "tasks_board"
	case f.Tag != "" && ofAnyStatus <= fewTasks:
		return `SELECT ` + columns + ` FROM task_tags tagged CROSS JOIN tasks t ON t.id = tagged.task WHERE ` +
			where.sql() + ` AND tagged.tag = ? AND ` + hasStatus + ` ORDER BY ` + order, where.with(f.Tag, asJSON(&statuses))
	}
	// Each status is one run of the index, and SQLite merges the runs as it goes.
	runs := make([]string, len(statuses))
	for i, status := range statuses {
		runs[i] = `SELECT ` + columns + ` FROM tasks t INDEXED BY ` + index + ` WHERE ` + where.sql() + ` AND status = ?`
		args = append(args, where.with(status)...)
	}
	return strings.Join(runs, " UNION ALL ") + ` ORDER BY ` + order, args
}

// conditions are the parts of a WHERE clause.
type conditions struct {
	clauses []string
	args    []any
}

func (c *conditions) addIf(wanted bool, clause string, args ...any) {
	if wanted {
		c.clauses, c.args = append(c.clauses, clause), append(c.args, args...)
	}
}

func (c *conditions) sql() string {
	if len(c.clauses) == 0 {
		return "true"
	}
	return strings.Join(c.clauses, " AND ")
}

// with returns the arguments of the conditions, followed by more.
func (c *conditions) with(more ...any) []any { return slices.Concat(c.args, more) }

// A Facet is a value to filter by, and how many tasks have it.
type Facet struct {
	Name  string `json:"name"`
	Tasks int    `json:"tasks"`
}

func (f *Facet) columns() []any { return []any{&f.Name, &f.Tasks} }

// Facets are the values in use, each list in order of name.
type Facets struct {
	Projects []Facet `json:"projects"`
	Boards   []Facet `json:"boards"`
	Tags     []Facet `json:"tags"`
}

// Facets returns the projects, boards and tags that tasks have.
func (tx *Tx) Facets() (f Facets, err error) {
	if f.Projects, err = tx.facet("project", "tag = '' AND project != ''"); err != nil {
		return f, err
	}
	if f.Boards, err = tx.facet("board", "tag = ''"); err != nil {
		return f, err
	}
	f.Tags, err = tx.facet("tag", "tag > ''")
	return f, err
}

func (tx *Tx) facet(column, where string) ([]Facet, error) {
	return collect(tx, (*Facet).columns, `SELECT `+column+`, sum(tasks) FROM tallies WHERE `+where+` GROUP BY 1 ORDER BY 1`)
}
