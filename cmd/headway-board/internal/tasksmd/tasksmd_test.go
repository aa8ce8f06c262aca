package tasksmd_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/tasksmd"
	"github.com/headway/headway/cmd/internal/mdtext"
)

func page(tb testing.TB, board *boardtest.Board) string {
	tb.Helper()
	board.Must(tasksmd.Write(tb.Context(), board.Store, board.DataDir, config.Default()))
	written, err := board.DataDir.Read(tasksmd.FileName)
	board.Must(err)
	return string(written)
}

func TestPage(t *testing.T) {
	const markup = "![x](http://example.com/x.png) <img src=x>"
	board := boardtest.New(t)
	for _, draft := range []store.Draft{
		{Title: "Add sign in", Status: store.InProgress, Tags: []string{"backend", "auth"}, Project: "/code/app"},
		{Title: "Set up the provider", Status: store.Done, ParentID: 1},
		{Title: "Build the form", ParentID: 1, Owner: "alice"},
		{Title: "Register the app", Status: store.Done, ParentID: 2},
		{Title: markup},
		{Title: "Pick a name", Status: store.Done},
	} {
		board.Add(draft)
	}
	want := `<!-- Written by headway-board, which replaces any edit. -->

# Active Tasks

- #5 ` + mdtext.Escape(markup) + ` (open)
- #1 Add sign in (in_progress) [backend, auth] · app
    - #2 Set up the provider (done)
        - #4 Register the app (done)
    - #3 Build the form (open) · @alice

# Recently Completed

- #6 Pick a name (done)
`
	if diff := cmp.Diff(want, page(t, board)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestALongPageSaysThatItIsCut(t *testing.T) {
	board := boardtest.New(t)
	board.Fill(3000)
	written := page(t, board)
	if tasks := strings.Count(written, "- #"); tasks != 300+20 || !strings.Contains(written, "has them all") {
		t.Errorf("%d tasks in:\n%s", tasks, written)
	}
}
