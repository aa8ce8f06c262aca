package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

// BenchmarkAPI times whole requests over loopback, each for a page of 100.
func BenchmarkAPI(b *testing.B) {
	for _, tasks := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(tasks, " tasks"), func(b *testing.B) {
			board := boardtest.New(b)
			board.Fill(tasks)
			s := serve(b, board)
			get := func(name string, paths ...string) {
				b.Run(name, func(b *testing.B) { boardtest.Latency(b, func(i int) { s.get(paths[i%len(paths)]) }) })
			}
			get("list", "/api/tasks", "/api/tasks?offset=5000", "/api/tasks?status=done&top=true&recent=true")
			get("filter", "/api/tasks?project=app3&status=open", "/api/tasks?tag=tag7&recent=true", "/api/tasks?board=team&priority=high")
			get("search", "/api/tasks?q=test", "/api/tasks?q=module42", "/api/tasks?q=fix+cache&status=open", "/api/tasks?q="+url.QueryEscape("画面"))
			get("facets", "/api/facets")
			get("activity", "/api/activity")
			b.Run("change", func(b *testing.B) {
				boardtest.Latency(b, func(i int) {
					s.want(http.StatusOK, fmt.Sprint("PATCH /api/tasks/", 1+i*97%tasks), fmt.Sprintf(`{"title": "Renamed %d"}`, i))
				})
			})
		})
	}
}

// BenchmarkChangeOnScreen times a write until Chromium's page has it, with 100,000
// tasks stored. One change follows another at once, so each also waits out the
// stream's pause.
func BenchmarkChangeOnScreen(b *testing.B) {
	board := boardtest.New(b)
	board.Fill(100_000)
	page := open(serve(b, board), "")
	page.lists(".empty h2", "No sessions yet")
	shown := func(b *testing.B, selector, text string) {
		_, err := chromedp.Run(page.ctx, chromedp.Poll[bool](fmt.Sprintf("%s.includes(%q)", texts(selector), text)))
		if err != nil {
			b.Fatal(err)
		}
	}
	b.Run("transcript", func(b *testing.B) {
		session := board.Transcript("one", "/code/app0", time.Now())
		boardtest.Latency(b, func(i int) {
			title := fmt.Sprintf("Take step number %d.", i)
			session.Todos("> "+title, "Finish")
			shown(b, ".session .head", title)
		})
	})
	b.Run("task", func(b *testing.B) {
		page.visit("?view=tasks")
		page.shows(cards, "module")
		boardtest.Latency(b, func(i int) {
			shown(b, cards, board.Add(store.Draft{Title: fmt.Sprintf("New task %d.", i)}).Title)
		})
	})
}
