package mirror

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/mdtext"
)

const (
	shortID   = 8
	maxHeader = 16 << 10 // bytes
)

// A summary is a row of the index. The pages themselves are its only source, so
// that one that is deleted leaves the index.
type summary struct {
	id            string
	modified      time.Time
	progress, now string // markdown
}

// readSummaries returns the latest first.
func readSummaries(folder *os.Root) ([]summary, error) {
	entries, err := fs.ReadDir(folder.FS(), ".")
	if err != nil {
		return nil, err
	}
	var summaries []summary
	for _, entry := range entries {
		id := strings.TrimSuffix(strings.TrimPrefix(entry.Name(), pagePrefix), pageSuffix)
		if !entry.Type().IsRegular() || !IsPlain(id) || entry.Name() != pageName(id) {
			continue
		}
		if s, ok := readSummary(folder, entry); ok {
			s.id = id
			summaries = append(summaries, s)
		}
	}
	slices.SortStableFunc(summaries, func(a, b summary) int { return b.modified.Compare(a.modified) })
	return summaries, nil
}

// readSummary reports false for a file that is not a page, or is gone.
func readSummary(folder *os.Root, entry fs.DirEntry) (s summary, ok bool) {
	info, err := entry.Info()
	if err != nil {
		return s, false
	}
	file, err := folder.Open(entry.Name())
	if err != nil {
		return s, false
	}
	defer file.Close()
	s.modified = info.ModTime()
	for lines := bufio.NewScanner(io.LimitReader(file, maxHeader)); lines.Scan() && lines.Text() != rule; {
		if text, ok := strings.CutPrefix(lines.Text(), progressLabel); ok {
			s.progress = cell(text)
		} else if text, ok := strings.CutPrefix(lines.Text(), nowLabel); ok {
			s.now = cell(text)
		}
	}
	return s, s.progress != ""
}

// cell keeps markdown inside a table's cell, even if another program wrote it.
func cell(markdown string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(markdown), `\|`, "|"), "|", `\|`)
}

func indexMarkdown(latest Page, summaries []summary) []byte {
	var index bytes.Buffer
	index.WriteString("# Sessions\n\n")
	latest.writeOrigin(&index)
	index.WriteString("\n| Session | Progress | Now | File |\n| --- | --- | --- | --- |\n")
	for _, s := range summaries {
		fmt.Fprintf(&index, "| %s | %s | %s | [%s](./%s) |\n",
			mdtext.Code(s.id[:min(len(s.id), shortID)]), s.progress, cmp.Or(s.now, "-"),
			mdtext.Escape(pageName(s.id)), pageName(s.id))
	}
	return index.Bytes()
}
