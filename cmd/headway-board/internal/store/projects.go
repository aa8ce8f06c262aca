package store

// Projects returns the root of every project that has a session or a task, in order.
func (tx *Tx) Projects() ([]string, error) {
	return collect(tx, itself[string], `SELECT project FROM sessions WHERE project != ''
		UNION SELECT project FROM tallies WHERE tag = '' AND project != '' ORDER BY 1`)
}
