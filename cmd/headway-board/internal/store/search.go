package store

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxSearch is the longest search, in bytes.
const maxSearch = 1000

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
