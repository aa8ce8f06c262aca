package store_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/datadir"
)

var updateSamples = flag.Bool("update", false, "rewrite the samples of the current formats")

const (
	databaseSample = "../../../../testdata/formats/board-v1.db.gz"
	exportSample   = "../../../../testdata/formats/board-export-v1.json"
)

func exported(board *boardtest.Board) string {
	return boardtest.Query(board, func(tx *store.Tx) (string, error) {
		var out strings.Builder
		err := tx.Export(&out)
		return out.String(), err
	})
}

// furnished returns a board with something in every table.
func furnished(t *testing.T) *boardtest.Board {
	t.Helper()
	board := boardtest.New(t)
	board.Transcript("session-1", "/code/app", time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)).
		Work(3, time.Minute, "Add the handler", "Wire the routes", "Write the tests").Say("Done").
		After(time.Hour).Prompt("More").Work(1, time.Minute, "Measure the cache", "Tune the cache", "Document it")
	board.Must((&index.Indexer{Store: board.Store, ClaudeDir: board.ClaudeDir, DataDir: board.DataDir}).CatchUp(t.Context()))
	release := board.Add(store.Draft{
		Title: "Release 設定 <b>", Notes: "Two\r\nlines", Tags: []string{"docs"}, Priority: store.High, Board: "team", Owner: "alice",
	})
	board.Do(block(release.ID, 7))
	board.Do(comment(release.ID, "After the tuning"))
	board.Do(update(2, store.Patch{Title: new("Add the health handler"), ParentID: &release.ID}))
	board.Do(remove(8))
	board.Do(remove(board.Add(store.Draft{Title: "The highest id"}).ID))
	board.Do(func(tx *store.Tx) (store.Task, error) {
		return store.Task{}, errors.Join(tx.ForgetProject("/code/secret"), tx.SaveAnalysis(0, store.Analysis{Session: "session-1", Offset: 120}))
	})
	return board
}

func mustImport(t *testing.T, board *boardtest.Board, export string) store.Imported {
	t.Helper()
	counts, err := board.Store.Import(t.Context(), []byte(export))
	board.Must(err)
	return counts
}

func TestExportAndImportLoseNothing(t *testing.T) {
	original, restored := furnished(t), boardtest.New(t)
	export := exported(original)
	equal(t, "the first import", mustImport(t, restored, export), store.Imported{Added: 8})
	equal(t, "the second import", mustImport(t, restored, "\ufeff"+strings.ReplaceAll(export, "\n", "\r\n")), store.Imported{Unchanged: 8})
	equal(t, "the restored board", exported(restored), export)
	equal(t, "a search of comments", titles(restored.List(store.Filter{Search: "tuning"})), []string{"Release 設定 <b>"})
	equal(t, "counts", restored.List(store.Filter{}).Counts, original.List(store.Filter{}).Counts)

	// Reading the transcripts again neither doubles a task, nor undoes an edit or a deletion.
	restored.Must((&index.Indexer{Store: restored.Store, ClaudeDir: original.ClaudeDir, DataDir: restored.DataDir}).CatchUp(t.Context()))
	equal(t, "after indexing", exported(restored), export)
}

func TestImportIntoABoardInUse(t *testing.T) {
	source, board := boardtest.New(t), boardtest.New(t)
	source.Add(store.Draft{Title: "Theirs"})
	source.Add(store.Draft{Title: "Their subtask", ParentID: 1, BlockedBy: []store.ID{1}})
	board.Add(store.Draft{Title: "Mine"})
	equal(t, "counts", mustImport(t, board, exported(source)), store.Imported{Added: 2, Renumbered: 1})
	equal(t, "tasks", titles(board.List(store.Filter{})), []string{"Mine", "Their subtask", "Theirs"})
	equal(t, "parent and blocker", append(board.Detail(2).BlockedBy, board.Detail(2).ParentID), []store.ID{3, 3})

	added := source.Detail(1).UpdatedAt
	source.Eventually("the clock has moved on", func() bool { return time.Since(added) > time.Millisecond })
	source.Do(complete(1))
	equal(t, "counts", mustImport(t, board, exported(source)), store.Imported{Updated: 1, Unchanged: 1})
	equal(t, "the subtask", board.Detail(2).Status, store.Ready)
}

func TestAnImportTakesTwoWaysToOneBlockerForNoCycle(t *testing.T) {
	const diamond = `{"version": 1, "tasks": [{"id": 1, "title": "A", "blockedBy": [2, 3]},
		{"id": 2, "title": "B", "blockedBy": [4]}, {"id": 3, "title": "C", "blockedBy": [4]}, {"id": 4, "title": "D"}]}`
	_, err := boardtest.New(t).Store.Import(t.Context(), []byte(strings.Replace(diamond, `"D"`, `"D", "blockedBy": [1]`, 1)))
	equal(t, "closing the diamond is refused", errors.Is(err, store.ErrConflict), true)
	equal(t, "the diamond", mustImport(t, boardtest.New(t), diamond), store.Imported{Added: 4})
}

func TestABadImportChangesNothing(t *testing.T) {
	board := boardtest.New(t)
	empty := exported(board)
	tasks := func(more string) string { return `{"version": 1, "tasks": [{"id": 1, "title": "A"` + more + `}]}` }
	for export, want := range map[string]string{
		``:                                      "not an export",
		`[{"id": 1}]`:                           "not a JSON object",
		"{\n\"version\": 1,\n}":                 "line 3",
		tasks(`, "notes": "caf` + "\xe9" + `"`): "not UTF-8",
		tasks(`, "parentId": "2"`):              "parentId cannot be the string",
		tasks(`, "createdAt": "2 March"`):       `"2 March" is not a time`,
		`{"version": 1, "sessions": [{"id": "abc"}], "plans": [{"session": "ab"}]}`: `no session "ab"`,
		tasks(`, "blockedBy": [null]`):                                              "0 is not another task",
		`{"tasks": []}`:                                                             `no "version"`,
		`{"version": 2, "more": 1}`:                                                 "newer version",
		tasks(`, "colour": "red"`):                                                  `unknown field "colour"`,
		tasks(`, "status": "soon"`):                                                 `task 1: "soon" is not a status`,
		tasks(`, "parentId": 5`):                                                    "5 is not another task",
		tasks(`}, {"id": 1, "title": "B"`):                                          "needs an id of its own",
		tasks(`, "parentId": 2}, {"id": 2, "title": "B", "parentId": 1`):            "subtasks of each other",
		tasks(`, "blockedBy": [2]}, {"id": 2, "title": "B", "blockedBy": [1]`):      "blocked by each other",
	} {
		if _, err := board.Store.Import(t.Context(), []byte(export)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", export, err, want)
		}
	}
	equal(t, "the board", exported(board), empty)
}

// sampleDatabase unpacks the stored sample into a data folder.
func sampleDatabase(t *testing.T) datadir.Dir {
	t.Helper()
	packed, err := os.ReadFile(databaseSample)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	dir := datadir.Dir(filepath.Join(t.TempDir(), "headway"))
	data, err := io.ReadAll(reader)
	if err = errors.Join(err, dir.Write(store.FileName, data)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFormatSamples(t *testing.T) {
	if *updateSamples {
		writeSamples(t)
	}
	export, err := os.ReadFile(exportSample)
	if err != nil {
		t.Fatal(err)
	}
	opened, imported := boardtest.Open(t, filepath.Dir(string(sampleDatabase(t)))), boardtest.New(t)
	mustImport(t, imported, string(export))
	for name, board := range map[string]*boardtest.Board{"database": opened, "export": imported} {
		equal(t, "the "+name, exported(board), string(export))
		equal(t, "a search of the "+name, board.List(store.Filter{Search: "設定"}).Counts[store.Blocked], 1)
		equal(t, "the next id of the "+name, board.Add(store.Draft{Title: "New"}).ID, 11)
	}
}

func writeSamples(t *testing.T) {
	t.Helper()
	board := furnished(t)
	// The samples must not name this machine's folders.
	clean := boardtest.New(t)
	mustImport(t, clean, strings.ReplaceAll(exported(board), board.ClaudeDir, "/home/jo/.claude"))
	clean.Must(clean.Store.Scrub(t.Context()))
	database, err := clean.DataDir.Read(store.FileName)
	clean.Must(err)
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err = writer.Write(database)
	clean.Must(errors.Join(err, writer.Close()))
	clean.Must(errors.Join(os.WriteFile(databaseSample, packed.Bytes(), 0o600), os.WriteFile(exportSample, []byte(exported(clean)), 0o600)))
}

func FuzzImport(f *testing.F) {
	sample, err := os.ReadFile(exportSample)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Add([]byte(`{"version": 1, "tasks": [{"id": 1, "title": "A"}, {"id": 2, "title": "B", "parentId": 1, "blockedBy": [1]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		board := boardtest.New(t)
		if _, err := board.Store.Import(t.Context(), data); err == nil {
			mustImport(t, boardtest.New(t), exported(board))
		}
	})
}
