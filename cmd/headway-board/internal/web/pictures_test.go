package web_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
)

var (
	pictures = flag.String("pictures", "", "draw the manual's picture of the dashboard into this folder")
	gallery  = flag.String("gallery", "", "draw every view, light, dark and on a phone, into this folder")
)

// scenes are the views of the showcase, each with something that it must show.
var scenes = []struct{ name, query, selector, text string }{
	{"sessions", "", `.session[data-state="waiting"]`, "Backfill the ledger"},
	{"lanes", "?project=/code/gateway", ".lanes", "@loader"},
	{"tasks", "?view=tasks", ".task:has(.inferred)", "Look into the flaky checkout test"},
	{"task", "?view=tasks&task=2", ".comments", "Staging is done"},
	{"new", "?view=tasks&task=new", "dialog h2", "New task"},
	{"activity", "?view=activity", ".entry", "Inference added Look into the flaky checkout test"},
	{"plans", "?view=plans", ".plan .figure", "took"},
	{"pace", "?view=pace", ".pace", "End within the range"},
	{"settings", "?view=settings", ".setting", "Infer tasks"},
}

// showcase serves a made-up afternoon's work.
func showcase(t *testing.T) *site {
	board := boardtest.New(t)
	addTasks(board)
	addSessions(board)
	board.Must(indexerOf(board).CatchUp(t.Context()))
	_, err := board.TryAs(store.Actor{Origin: store.ByInference}, func(tx *store.Tx) (store.Task, error) {
		return tx.Add(store.Draft{Title: "Look into the flaky checkout test", Project: "/code/storefront", Tags: []string{"tests"}})
	})
	board.Must(err)
	return serve(t, board)
}

func addTasks(board *boardtest.Board) {
	for _, draft := range []store.Draft{
		{Title: "Get the new tax rates signed off", Project: "/code/billing", Priority: store.High},
		{
			Title: "Roll out regional pricing", Project: "/code/billing", Tags: []string{"release"}, BlockedBy: []store.ID{1},
			Notes: "One region at a time, behind the flag.",
		},
		{Title: "Turn it on in staging", ParentID: 2, Status: store.Done},
		{Title: "Turn it on in production", ParentID: 2},
		{Title: "Write the upgrade guide", Project: "/code/docs", Tags: []string{"docs"}, Priority: store.Low, Board: "team"},
	} {
		board.Add(draft)
	}
	board.Do(func(tx *store.Tx) (store.Task, error) {
		return tx.Comment(2, "Staging is done. Production waits for the rates.")
	})
}

func addSessions(board *boardtest.Board) {
	random := rand.New(rand.NewPCG(4, 2))
	// Each session's last row was written so many minutes ago.
	for i, s := range []struct {
		project, title string
		minutes, done  int
		steps          []string
	}{
		{"storefront", "Speed up the product page", 1500, 4, []string{"Profile the page", "Lazy-load the gallery", "Cache the prices", "Measure again"}},
		{"billing", "Retry failed webhooks", 290, 5, []string{"Add the retry queue", "Back off between tries", "Park what keeps failing", "Test the worker", "Add an alert"}},
		{"gateway", "Rotate the signing keys", 170, 4, []string{"Publish both keys", "Sign with the new key", "Retire the old key", "Test the rollover"}},
		{"docs", "Fix the broken links", 65, 4, []string{"Crawl the site", "Redirect the moved pages", "Fix the anchors", "Check links in CI"}},
		{"billing", "Move invoices to the ledger", 0, 2, []string{"Design the ledger table", "Write the migration", "Backfill the ledger", "Switch the reads over", "Drop the old columns"}},
		{"gateway", "Rate-limit the public API", 0, 4, []string{"Pick the algorithm", "Add the limiter", "Wire the middleware", "Send Retry-After", "Load-test the limits", "Document the quotas"}},
		{"storefront", "Add saved carts", 0, 2, []string{"Store carts by account", "Merge carts at sign-in", "Build the saved list", "Handle sold-out items", "Write browser tests", "Update the help page"}},
	} {
		times, total := make([]time.Duration, s.done), 25*time.Second
		for step := range times {
			times[step] = time.Duration(70+random.IntN(90)) * time.Second
			total += times[step]
		}
		id := fmt.Sprintf("%08x-made-up", random.Uint32())
		session := board.Transcript(id, "/code/"+s.project, time.Now().Add(-total-time.Duration(s.minutes)*time.Minute))
		list := slices.Clone(s.steps)
		for step := range s.done + 1 {
			if step > 0 {
				list[step-1] = "x " + s.steps[step-1]
				session.After(times[step-1])
			}
			if step < len(list) {
				list[step] = "> " + s.steps[step]
			}
			session.Todos(list...)
		}
		switch {
		case s.done == len(list):
			session.Say("Done.")
		case i == 4:
			session.Host(os.Getpid(), "waiting")
		case i == 5:
			session.Call("Agent", map[string]any{"description": "Replay last week's traffic against the new limits", "name": "loader"}).
				Result("Launched", map[string]any{"isAsync": true, "status": "async_launched", "agentId": "a1"}).
				Call("Bash", map[string]any{"command": "go run ./cmd/gateway --limits testdata/limits.yaml --listen 127.0.0.1:8080"}).
				Result("Running", map[string]any{"backgroundTaskId": "b1"})
		}
		name(board, session, s.title)
	}
}

// name gives a session a title, as Claude Code does.
func name(board *boardtest.Board, session *boardtest.Transcript, title string) {
	rows, err := os.ReadFile(session.Path)
	board.Must(err)
	board.Must(os.WriteFile(session.Path, fmt.Appendf(rows, `{"type":"ai-title","aiTitle":%q}`+"\n", title), 0o600))
}

func (b *tab) look(scheme string, width, height int64, scale float64) {
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(scale)))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	b.Must(err)
}

func (b *tab) photograph(path string) {
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.Must(err)
	b.Must(os.WriteFile(path, picture, 0o644))
}

func TestPictures(t *testing.T) {
	if *pictures == "" {
		t.Skip("give -pictures FOLDER to draw it")
	}
	b := open(showcase(t), "")
	b.look("light", 1280, 930, 1.5)
	b.shows(scenes[0].selector, scenes[0].text)
	b.shows(".ended", "storefront")
	b.photograph(filepath.Join(*pictures, "dashboard.png"))
}

func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("give -gallery FOLDER to draw it")
	}
	b := open(showcase(t), "")
	for _, scene := range scenes {
		b.visit(scene.query)
		b.shows(scene.selector, scene.text)
		for _, look := range []struct {
			name, scheme  string
			width, height int64
		}{{"light", "light", 1280, 900}, {"dark", "dark", 1280, 900}, {"phone", "light", 390, 1100}} {
			b.look(look.scheme, look.width, look.height, 1)
			b.photograph(filepath.Join(*gallery, scene.name+"-"+look.name+".png"))
		}
	}
}
