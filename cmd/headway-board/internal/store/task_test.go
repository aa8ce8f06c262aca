package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

type operation = func(*store.Tx) (store.Task, error)

func complete(id store.ID) operation {
	return func(tx *store.Tx) (store.Task, error) { return tx.Complete(id) }
}

func update(id store.ID, patch store.Patch) operation {
	return func(tx *store.Tx) (store.Task, error) { return tx.Update(id, patch) }
}

func block(id, blocker store.ID) operation {
	return func(tx *store.Tx) (store.Task, error) { return tx.Block(id, blocker) }
}

func remove(id store.ID) operation {
	return func(tx *store.Tx) (store.Task, error) { return tx.Delete(id) }
}

func add(draft store.Draft) operation {
	return func(tx *store.Tx) (store.Task, error) { return tx.Add(draft) }
}

func comment(id store.ID, text string) operation {
	return func(tx *store.Tx) (store.Task, error) { return tx.Comment(id, text) }
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func titles(page store.Page) []string {
	list := []string{}
	for _, task := range page.Tasks {
		list = append(list, task.Title)
	}
	return list
}

func TestATaskIsReadyOnceItsBlockersFinish(t *testing.T) {
	board := boardtest.New(t)
	design, review := board.Add(store.Draft{Title: "Design"}), board.Add(store.Draft{Title: "Review"})
	build := board.Add(store.Draft{Title: "Build", BlockedBy: []store.ID{design.ID, review.ID}})
	equal(t, "what Design blocks", board.Detail(design.ID).Blocks, []store.ID{build.ID})

	for _, step := range []struct {
		after string
		do    operation
		want  store.Status
	}{
		{"one blocker finishes", complete(design.ID), store.Blocked},
		{"a form sends its status back", update(build.ID, store.Patch{Status: new(store.Blocked)}), store.Blocked},
		{"both have", complete(review.ID), store.Ready},
		{"one is reopened", update(review.ID, store.Patch{Status: new(store.Ready)}), store.Blocked},
		{"that one is deleted", remove(review.ID), store.Ready},
	} {
		board.Do(step.do)
		equal(t, "status after "+step.after, board.Detail(build.ID).Status, step.want)
	}
}

func TestRefusalsSayWhyAndChangeNothing(t *testing.T) {
	board := boardtest.New(t)
	board.Add(store.Draft{Title: "Design"})
	board.Add(store.Draft{Title: "Build", BlockedBy: []store.ID{1}})
	board.Add(store.Draft{Title: "Ship", BlockedBy: []store.ID{2}, ParentID: 1})
	before := exported(board)

	for want, refused := range map[string]struct {
		do   operation
		kind error
	}{
		`#2 "Build" is blocked by #1 "Design"`: {complete(2), store.ErrConflict},
		`there is no task #9`:                  {complete(9), store.ErrNotFound},
		`there is no task #8`:                  {add(store.Draft{Title: "A", BlockedBy: []store.ID{8}}), store.ErrNotFound},
		`there is no task #7`:                  {update(1, store.Patch{ParentID: new(store.ID(7))}), store.ErrNotFound},
		`#1 "Design" waits for #3 "Ship" waits for #2 "Build" waits for #1 "Design"`: {block(1, 3), store.ErrConflict},
		`cycle: #1 "Design" waits for #1 "Design"`:                                   {block(1, 1), store.ErrConflict},
		`cannot be a subtask of itself`:                                              {update(1, store.Patch{ParentID: new(store.ID(3))}), store.ErrConflict},
		`the title is empty`:                                                         {add(store.Draft{Title: " \x1b[2J "}), store.ErrInvalid},
		`201 characters, and the limit is`:                                           {add(store.Draft{Title: strings.Repeat("設", 201)}), store.ErrInvalid},
		`"urgent" is not a priority`:                                                 {update(1, store.Patch{Priority: new(store.Priority("urgent"))}), store.ErrInvalid},
		`is not UTF-8`:                                                               {comment(1, "caf\xe9"), store.ErrInvalid},
		`65537 bytes, and the limit is 6553`:                                         {comment(1, strings.Repeat("a", store.MaxText+1)), store.ErrInvalid},
	} {
		var err error
		board.Do(func(tx *store.Tx) (store.Task, error) { // the transaction goes on, as a batch's does
			_, err = refused.do(tx)
			return store.Task{}, nil
		})
		if !errors.Is(err, refused.kind) || !store.Refused(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %v: %s", err, refused.kind, want)
		}
	}
	equal(t, "the board", exported(board), before)
}

func TestIDsAreNeverGivenOutAgain(t *testing.T) {
	board := boardtest.New(t)
	parent := board.Add(store.Draft{Title: "Parent", Project: "/code/app", Board: "team"})
	child := board.Add(store.Draft{Title: "Child", ParentID: parent.ID})
	equal(t, "what a subtask inherits", []string{child.Project, child.Board}, []string{"/code/app", "team"})
	board.Do(remove(parent.ID))
	equal(t, "the next id", board.Add(store.Draft{Title: "Next"}).ID, child.ID+1)
	equal(t, "tasks", titles(board.List(store.Filter{})), []string{"Next"})
}

func TestClearFinishedKeepsWhatUnfinishedWorkHangsOn(t *testing.T) {
	board := boardtest.New(t)
	for _, draft := range []store.Draft{
		{Title: "Grandparent", Status: store.Done},
		{Title: "Parent", Status: store.Done, ParentID: 1},
		{Title: "Unfinished", ParentID: 2},
		{Title: "Finished", Status: store.Done, ParentID: 2},
		{Title: "On another board", Status: store.Done, Board: "team"},
	} {
		board.Add(draft)
	}
	board.Do(func(tx *store.Tx) (store.Task, error) {
		cleared, err := tx.ClearFinished("", store.DefaultBoard)
		equal(t, "cleared", cleared, 1)
		return store.Task{}, err
	})
	equal(t, "tasks", titles(board.List(store.Filter{})), []string{"Grandparent", "Parent", "Unfinished", "On another board"})
}

func TestInferenceLeavesAPersonsEditsAlone(t *testing.T) {
	board := boardtest.New(t)
	task := board.Add(store.Draft{Title: "Mine", Priority: store.High})
	got, err := board.TryAs(store.Actor{Origin: store.ByInference, Session: "s1"}, update(task.ID, store.Patch{
		Title: new("Guessed"), Priority: new(store.Low), Status: new(store.Done), Tags: &[]string{"auth"},
	}))
	board.Must(err)
	equal(t, "task", fmt.Sprint(got.Title, " ", got.Priority, " ", got.Status, " ", got.Tags), "Mine high done [auth]")
	equal(t, "the session's role", board.Detail(task.ID).Links[0].Role, store.Finished)
}

func TestAnAnswerIsAppliedOnceWithItsOffset(t *testing.T) {
	board := boardtest.New(t)
	answer := func(tx *store.Tx) (store.Task, error) {
		task, err := tx.Add(store.Draft{Title: "Inferred"})
		return task, errors.Join(err, tx.SaveAnalysis(0, store.Analysis{Session: "s1", Offset: 500}))
	}
	board.Do(answer)
	if _, err := board.Try(answer); !errors.Is(err, store.ErrConflict) {
		t.Errorf("the second time: got %v, want a conflict", err)
	}
	equal(t, "tasks", titles(board.List(store.Filter{})), []string{"Inferred"})
}

func TestActivityTellsWhatHappenedLatestFirst(t *testing.T) {
	board := boardtest.New(t)
	board.Add(store.Draft{Title: "Kept"})
	board.Add(store.Draft{Title: "Dropped"})
	board.Do(func(tx *store.Tx) (store.Task, error) { return tx.Claim(1, "alice") })
	board.Do(comment(1, "Half way\nthere"))
	board.Do(update(1, store.Patch{Priority: new(store.Low), Notes: new("Why")}))
	board.Do(complete(1))
	board.Do(complete(1))
	board.Do(remove(2))
	var got []string
	for _, e := range boardtest.Query(board, func(tx *store.Tx) ([]store.Entry, error) { return tx.Activity(store.ActivityFilter{}) }) {
		got = append(got, fmt.Sprintf("%s %s: %s", e.Action, e.Title, e.Detail))
	}
	equal(t, "activity", got, []string{
		"deleted Dropped: ", "completed Kept: ", "updated Kept: priority, notes",
		"commented Kept: Half way there", "claimed Kept: alice", "added Kept: ",
	})
}

func TestALongCycleIsNamedInPart(t *testing.T) {
	board := boardtest.New(t)
	last := board.Add(store.Draft{Title: "Link"})
	for range 29 {
		last = board.Add(store.Draft{Title: "Link", BlockedBy: []store.ID{last.ID}})
	}
	if _, err := board.Try(block(1, last.ID)); err == nil || !strings.HasSuffix(err.Error(), `#12 "Link" waits for 11 more`) {
		t.Errorf("got %v", err)
	}
}
