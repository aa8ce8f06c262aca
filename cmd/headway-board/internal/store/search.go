package store

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	maxSearch  = 1000 // bytes that can be searched for
	maxCounted = 1000 // matches of a search that are counted
)

// search returns the counts of a search and the ids on its page, given the
// counts of the tasks that pass the rest of the filter.
func (tx *Tx) search(f Filter, candidates map[Status]int) (Page, []ID, error) {
	anyStatus := f
	anyStatus.Statuses = nil
	matches, err := tx.matches(anyStatus, candidates, maxCounted, 0)
	if err != nil {
		return Page{}, nil, err
	}
	page := Page{Counts: noCounts(), AtLeast: len(matches) == maxCounted}
	for _, match := range matches {
		page.Counts[match.status]++
	}
	statuses, _ := f.wanted(candidates)
	matches = slices.DeleteFunc(matches, func(m found) bool { return !slices.Contains(statuses, m.status) })
	matches = matches[min(f.Offset, len(matches)):]
	if limit := orAll(f.Limit); len(matches) >= limit {
		matches = matches[:limit]
	} else if page.AtLeast {
		matches, err = tx.matches(f, candidates, limit, f.Offset)
	}
	ids := make([]ID, len(matches))
	for i, match := range matches {
		ids[i] = match.id
	}
	return page, ids, err
}

type found struct {
	id     ID
	status Status
}

func (tx *Tx) matches(f Filter, candidates map[Status]int, limit, offset int) ([]found, error) {
	statuses, total := f.wanted(candidates)
	var where conditions
	if total <= 3*fewTasks {
		// Looking a match up in a small set is far quicker than reading its task.
		f.Recent = true // a set has no order, and only this one has an index by project
		query, args := f.query(candidates)
		where.addIf(true, `+search.rowid IN (SELECT id FROM (`+query+`))`, args...)
	} else {
		where = f.onTasks()
		where.addIf(true, hasStatus, asJSON(&statuses))
	}
	return collect(tx, func(m *found) []any { return []any{&m.id, &m.status} },
		`SELECT t.id, status FROM search CROSS JOIN tasks t ON t.id = search.rowid
		WHERE `+where.sql()+` AND search MATCH ? ORDER BY search.rowid DESC LIMIT ? OFFSET ?`,
		where.with(searchQuery(f.Search), limit, offset)...)
}

// unspaced are the scripts in which spaces do not tell where a word starts or
// ends, and the pictures that stand for one.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan, unicode.So,
}

// segment makes a word of each character of an unspaced script. A search for
// such text is then a phrase, and finds it at any length and anywhere in a word.
func segment(text string) string {
	var words strings.Builder
	for _, r := range norm.NFKC.String(text) {
		switch {
		case r < 0x80:
			words.WriteRune(r)
		case unicode.Is(unicode.Variation_Selector, r):
		case unicode.In(r, unspaced...):
			words.WriteString(" " + string(r) + " ")
		default:
			words.WriteRune(r)
		}
	}
	return words.String()
}

// searchQuery quotes each word, so that nothing typed is read as FTS5 syntax.
func searchQuery(typed string) string {
	phrases := strings.Fields(typed)
	for i, word := range phrases {
		phrases[i] = `"` + strings.ReplaceAll(segment(word), `"`, `""`) + `"*`
	}
	return strings.Join(phrases, " ")
}

func (tx *Tx) indexText(task Task, comments []string) error {
	text := strings.Join([]string{task.Title, task.Notes, strings.Join(task.Tags, "\n"), strings.Join(comments, "\n")}, "\n")
	return tx.exec(`INSERT OR REPLACE INTO search (rowid, text) VALUES (?, ?)`, task.ID, segment(text))
}

func (tx *Tx) reindexText(task Task) error {
	comments, err := collect(tx, itself[string], `SELECT text FROM comments WHERE task = ?`, task.ID)
	if err != nil {
		return err
	}
	return tx.indexText(task, comments)
}
