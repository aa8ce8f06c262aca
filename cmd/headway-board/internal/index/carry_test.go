package index_test

import (
	"os"
	"testing"
	"time"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

func TestWorkCarriedOnInAnotherSessionIsLinked(t *testing.T) {
	for name, order := range map[string][]int{"earlier first": {0, 1}, "later first": {1, 0}} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			for _, i := range order {
				if i == 0 {
					f.Transcript("first", "/code/app", monday).Work(1, time.Minute, steps...)
				} else {
					f.Transcript("second", "/code/app", monday.Add(time.Hour)).Work(3, time.Minute, "Wire routes", "Write the tests", "Release")
				}
				f.index()
			}
			equal(t, "tasks by status", f.List(store.Filter{}).Counts, map[store.Status]int{"done": 5, "open": 0, "in_progress": 0, "blocked": 0})
			equal(t, "plans", f.List(store.Filter{TopLevel: true}).Total, 1)
			equal(t, "sessions of a carried step", f.roles(f.List(store.Filter{Search: "routes"}).Tasks[0].ID),
				[]string{"first created", "first advanced", "second advanced", "second finished"})
		})
	}
}

func TestAListWrittenOneTaskAtATimeIsLinkedAsItGrows(t *testing.T) {
	f := setUp(t)
	f.Transcript("first", "/code/app", monday).Todos(steps...)
	f.index()
	second := f.Transcript("second", "/code/app", monday.Add(time.Hour))
	for _, step := range steps {
		second.Rows.Create(step)
		second.Rows.Flush()
		f.index()
	}
	second.Rows.Update(1, "completed")
	second.Say("One down")
	f.wantTree("Plan: Add the handler: in_progress", "  Add the handler: done", "  Wire the routes: open", "  Write the tests: open")
}

func TestWorkThatOnlyLooksAlikeIsNotLinked(t *testing.T) {
	for name, later := range map[string]struct {
		doneBefore int
		project    string
		after      time.Duration
		steps      []string
	}{
		"in another project":       {1, "/code/other", time.Hour, steps[1:]},
		"a month later":            {1, "/code/app", 30 * 24 * time.Hour, steps[1:]},
		"at the same time":         {1, "/code/app", time.Second, steps[1:]},
		"after the first finished": {3, "/code/app", time.Hour, steps},
		"with one step in common":  {1, "/code/app", time.Hour, []string{"Tune the cache", "Write the tests"}},
		"with sibling steps":       {0, "/code/app", time.Hour, []string{"Add the parser", "Wire the signals", "Write the docs"}},
		"as a routine run again":   {1, "/code/app", time.Hour, steps},
		"in a much larger plan":    {1, "/code/app", time.Hour, []string{"Wire the routes", "Write the tests", "Design", "Measure", "Tune"}},
		"as a template's ending":   {1, "/code/app", time.Hour, []string{"Tune the cache", "Wire the routes", "Write the tests"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			f.Transcript("first", "/code/app", monday).Work(later.doneBefore, time.Minute, steps...)
			f.Transcript("second", later.project, monday.Add(later.after)).Work(len(later.steps), time.Minute, later.steps...)
			f.index()
			equal(t, "tasks", f.List(store.Filter{}).Total, 2+len(steps)+len(later.steps))
		})
	}
}

func TestAForkedSessionDoublesNeitherTasksNorPace(t *testing.T) {
	f := setUp(t)
	original := f.Transcript("original", "/code/app", monday).Work(3, time.Minute, steps...)
	f.index()
	f.Do(func(tx *store.Tx) (store.Task, error) { return tx.Delete(4) })
	rows, err := os.ReadFile(original.Path)
	f.Must(err)
	f.Must(os.WriteFile(original.Path+"-fork.jsonl", rows, 0o600))
	f.wantTree("Plan: Add the handler: done", "  Add the handler: done", "  Wire the routes: done")
	f.Must(f.Store.Read(t.Context(), func(tx *store.Tx) error {
		history, err := tx.History("/code/app", "", time.Now())
		equal(t, "steps of history", len(history), 3)
		return err
	}))
}
