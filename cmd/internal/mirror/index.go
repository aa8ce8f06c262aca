package mirror

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"net/url"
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
	file          string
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
		name := entry.Name()
		if !entry.Type().IsRegular() || !strings.HasPrefix(name, pagePrefix) || !strings.HasSuffix(name, pageSuffix) {
			continue
		}
		if s, ok := readSummary(folder, entry); ok {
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
	s.file, s.modified = entry.Name(), info.ModTime()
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
	return strings.NewReplacer(`\|`, `\|`, "|", `\|`).Replace(strings.TrimSpace(markdown))
}

func indexMarkdown(latest Page, summaries []summary) []byte {
	var index bytes.Buffer
	index.WriteString("# Sessions\n\n")
	latest.writeOrigin(&index)
	index.WriteString("\n| Session | Progress | Now | File |\n| --- | --- | --- | --- |\n")
	for _, s := range summaries {
		id := []rune(strings.TrimSuffix(strings.TrimPrefix(s.file, pagePrefix), pageSuffix))
		fmt.Fprintf(&index, "| %s | %s | %s | [%s](./%s) |\n",
			cell(mdtext.Code(string(id[:min(len(id), shortID)]))), s.progress, cmp.Or(s.now, "-"),
			mdtext.Escape(s.file), url.PathEscape(s.file))
	}
	return index.Bytes()
}
