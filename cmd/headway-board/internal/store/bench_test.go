package store_test

import (
	"fmt"
	"testing"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

// BenchmarkTasks measures a page of 50 with its counts, and single changes, on a
// board of 100,000 tasks.
func BenchmarkTasks(b *testing.B) {
	const tasks = 100_000
	board := boardtest.New(b)
	board.Fill(tasks)
	open := []store.Status{store.Ready}
	for _, listing := range []struct {
		name   string
		filter store.Filter
	}{
		{"list/oldest", store.Filter{}},
		{"list/recent", store.Filter{Recent: true}},
		{"list/page100", store.Filter{Recent: true, Offset: 5000}},
		{"list/lastPage", store.Filter{Offset: tasks - 50}},
		{"list/status", store.Filter{Statuses: open, Recent: true, TopLevel: true}},
		{"list/largeProject", store.Filter{Project: "/code/app0"}},
		{"list/smallProject", store.Filter{Project: "/code/app30", Recent: true}},
		{"list/commonTag", store.Filter{Tag: "tag0", Recent: true}},
		{"list/tagAndStatus", store.Filter{Tag: "tag0", Statuses: []store.Status{store.Blocked}, Recent: true}},
		{"list/rareTag", store.Filter{Tag: "tag28"}},
		{"list/board", store.Filter{Board: "team", Statuses: store.Unfinished()}},
		{"list/everyFilter", store.Filter{Statuses: open, Priority: store.High, Project: "/code/app0", Tag: "tag0", Recent: true}},
		{"search/rareWord", store.Filter{Search: "module4711"}},
		{"search/commonWord", store.Filter{Search: "test"}},
		{"search/wordInAll", store.Filter{Search: "the"}},
		{"search/twoWords", store.Filter{Search: "fix login"}},
		{"search/oneLetter", store.Filter{Search: "m"}},
		{"search/startOfAll", store.Filter{Search: "modul"}},
		{"search/han", store.Filter{Search: "設定"}},
		{"search/largeProject", store.Filter{Search: "test", Project: "/code/app0"}},
		{"search/middlingProject", store.Filter{Search: "test", Project: "/code/app2"}},
		{"search/middlingProjectWordInAll", store.Filter{Search: "the", Project: "/code/app6"}},
		{"search/largeProjectOpen", store.Filter{Search: "the", Project: "/code/app0", Statuses: store.Unfinished()}},
		{"search/smallProjectWordInAll", store.Filter{Search: "the", Project: "/code/app30"}},
		{"search/startOfAllInProject", store.Filter{Search: "modul", Project: "/code/app30"}},
		{"search/filtered", store.Filter{Search: "test", Project: "/code/app30", Statuses: open}},
	} {
		b.Run(listing.name, func(b *testing.B) {
			listing.filter.Limit = 50
			boardtest.Latency(b, func(int) {
				if len(board.List(listing.filter).Tasks) == 0 {
					b.Fatal("found nothing")
				}
			})
		})
	}
	b.Run("facets", func(b *testing.B) {
		boardtest.Latency(b, func(int) { boardtest.Query(board, (*store.Tx).Facets) })
	})
	b.Run("change/add", func(b *testing.B) {
		boardtest.Latency(b, func(i int) { board.Add(store.Draft{Title: fmt.Sprint("Add a task ", i), Tags: []string{"new"}}) })
	})
	b.Run("change/update", func(b *testing.B) {
		boardtest.Latency(b, func(i int) {
			board.Do(func(tx *store.Tx) (store.Task, error) {
				return tx.Update(store.ID(1+i*7919%tasks), store.Patch{Title: new(fmt.Sprint("Renamed ", i)), Status: new(store.Done)})
			})
		})
	})
}
