package infer

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/headway-board/internal/text"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

// How many characters a digest takes of each thing.
const (
	maxMessage = 1500
	maxCall    = 160
	maxResult  = 120
)

// news is the part of a transcript that has not been analysed.
type news struct {
	end       int64 // the offset after its last whole row
	keepsList bool
	digest    digest
}

// readNews reads on from an offset, into a digest of limit characters at most.
func readNews(path string, from int64, limit int) (news, error) {
	file, err := os.Open(path)
	if err != nil {
		return news{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return news{}, err
	}
	if info.Size() < from {
		return news{end: info.Size()}, nil
	}
	found := news{digest: digest{limit: limit}}
	events := claude.NewReader(new(claude.Transcript), io.NewSectionReader(file, from, info.Size()-from))
	for events.Scan() {
		switch change := events.Event().Change.(type) {
		case plan.ListWritten, plan.TaskAdded, plan.TaskChanged:
			found.keepsList = true
		case plan.ListRead:
			found.keepsList = found.keepsList || len(change.Items) > 0
		}
	}
	found.end = from + events.Consumed()[0]

	rows := bufio.NewScanner(io.NewSectionReader(file, from, found.end-from))
	rows.Buffer(nil, claude.MaxLine)
	rows.Split(scanRows)
	for rows.Scan() {
		if row := datadir.TrimBOM(rows.Bytes()); gjson.ValidBytes(row) {
			found.digest.addRow(gjson.ParseBytes(row))
		}
	}
	return found, cmp.Or(events.Err(), rows.Err())
}

// scanRows splits lines, and steps over one that is too long.
func scanRows(data []byte, atEOF bool) (advance int, row []byte, err error) {
	if len(data) >= claude.MaxLine && bytes.IndexByte(data, '\n') < 0 {
		return len(data), nil, nil
	}
	return bufio.ScanLines(data, atEOF)
}

// A digest is a conversation in short. When it is full it keeps its first entry,
// which usually says what the work is, and the latest, which say how it went.
type digest struct {
	limit   int // of chars
	chars   int
	first   string
	latest  []string
	leftOut int // entries between the two
}

func (d *digest) empty() bool { return d.first == "" }

func (d *digest) addRow(row gjson.Result) {
	speaker := map[string]string{"user": "User", "assistant": "Claude"}[row.Get("type").Str]
	if speaker == "" || row.Get("isMeta").Bool() || row.Get("isSidechain").Bool() || row.Get("isCompactSummary").Bool() {
		return
	}
	content := row.Get("message.content")
	if content.Type == gjson.String {
		d.add(speaker, content.Str, maxMessage)
		return
	}
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "text":
			d.add(speaker, block.Get("text").Str, maxMessage)
		case "tool_use":
			call := claude.Call{Tool: block.Get("name").Str, Input: block.Get("input").Raw}
			d.add("Tool", call.Doing()+" "+block.Get("input.command").Str, maxCall)
		case "tool_result":
			label := "Result"
			if block.Get("is_error").Bool() {
				label = "Error"
			}
			d.add(label, cmp.Or(block.Get("content").Str, block.Get("content.0.text").Str), maxResult)
		}
	}
}

func (d *digest) add(label, said string, limit int) {
	if said = strings.TrimSpace(said); said == "" {
		return
	}
	entry := text.Cut(label+": "+text.Cut(said, limit), d.limit/2) // the first and the last always fit
	d.chars += utf8.RuneCountInString(entry)
	if d.empty() {
		d.first = entry
		return
	}
	d.latest = append(d.latest, entry)
	for d.chars > d.limit {
		d.chars -= utf8.RuneCountInString(d.latest[0])
		d.latest, d.leftOut = d.latest[1:], d.leftOut+1
	}
}
