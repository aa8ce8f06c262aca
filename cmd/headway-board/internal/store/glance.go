package store

import "strings"

// Glance is [Tx.List] for a caller that only asks whether another page follows.
// Counting a search's matches is most of its cost, so it stops at the first one
// past the page, and leaves Counts nil.
func (tx *Tx) Glance(filter Filter) (Page, error) {
	if strings.TrimSpace(filter.Search) == "" || filter.Limit == 0 {
		return tx.List(filter)
	}
	if err := filter.check(); err != nil {
		return Page{}, err
	}
	filter.Recent = true // matches have their own order, and this one has an index for a project
	candidates, err := tx.count(filter)
	if err != nil {
		return Page{}, err
	}
	matches, err := tx.matches(filter, candidates, filter.Limit+1, filter.Offset)
	if err != nil {
		return Page{}, err
	}
	page := Page{Total: filter.Offset + len(matches), AtLeast: len(matches) > filter.Limit}
	for _, match := range matches[:min(len(matches), filter.Limit)] {
		task, err := tx.Get(match.id)
		if err != nil {
			return Page{}, err
		}
		page.Tasks = append(page.Tasks, task)
	}
	return page, nil
}
