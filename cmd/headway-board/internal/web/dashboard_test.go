package web_test

import (
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/hosttest"
)

const (
	cards  = ".task .title"
	notice = ".notice"
)

func group(status store.Status) string { return `.group[data-status="` + string(status) + `"] .title` }

func TestAnEmptyBoardSaysWhatWillFillEachView(t *testing.T) {
	b := open(serve(t, boardtest.New(t)), "")
	b.lists(".empty h2", "No sessions yet")
	b.is("location.search + location.hash + document.cookie", "") // no secret is in any
	for view, want := range map[string]string{
		"tasks": "No tasks yet", "activity": "Nothing has happened yet", "plans": "No plans yet", "pace": "No finished plan yet",
	} {
		b.click(`nav a[href="/?view=` + view + `"]`)
		b.lists(".empty h2", want)
	}
}

func TestEveryViewFitsAPhoneAndNamesItsControls(t *testing.T) {
	b := open(showcase(t), "")
	b.do(chromedp.EmulateViewport(360, 740))
	controls := strings.Fields("link button textbox searchbox combobox spinbutton switch progressbar dialog")
	for _, scene := range scenes {
		b.visit(scene.query)
		b.shows(scene.selector, scene.text)
		b.is("[...document.querySelectorAll('html, dialog')].every(e => e.scrollWidth <= e.clientWidth)", "true")
		tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
		b.Must(err)
		for _, node := range tree.Nodes {
			if node.Ignored || node.Role == nil {
				continue
			}
			role := strings.Trim(string(node.Role.Value), `"`)
			if slices.Contains(controls, role) && (node.Name == nil || string(node.Name.Value) == `""`) {
				t.Errorf("%s has a %s with no name", scene.name, role)
			}
		}
	}
}

func TestSessionsUpdateLiveAndThoseThatNeedYouComeFirst(t *testing.T) {
	s := serve(t, boardtest.New(t))
	b := open(s, "")
	b.lists(".empty h2", "No sessions yet")
	api := s.Transcript("one", "/code/api", time.Now().Add(-3*time.Minute)).Work(2, time.Minute, steps...)
	b.shows(".session .head", "Write the tests (2/4)")
	b.shows(".session .tail", "m left")
	b.lists(`.steps [data-state="completed"] bdi`, steps[:2]...)
	app := s.Transcript("two", "/code/app", time.Now())
	b.lists(".session h2", "api", "app")

	b.is("(document.getElementById('timeline-one').focus(), document.activeElement.id)", "timeline-one")
	app.Host(os.Getpid(), "waiting")
	b.lists(".session h2", "app", "api")
	b.is("document.title", "(1) Sessions · Headway")
	b.lists("#announcer", "app needs you.")
	b.is("document.activeElement.id", "timeline-one")

	api.Todos("x "+steps[0], "x "+steps[1], "x "+steps[2], "> "+steps[3])
	b.shows(".session .head", "Update the docs (3/4)")
	b.choose("#top select", "/code/api")
	b.lists(".session h2", "api")
}

func TestFiltersAndSearchAreKeptInTheAddress(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Rotate the keys", Project: "/code/api", Priority: store.High, Tags: []string{"ops"}})
	s.Add(store.Draft{Title: "Fix the login", Project: "/code/app", Status: store.InProgress})
	s.Add(store.Draft{Title: "設定画面を直す", ParentID: 2, Status: store.Done})
	s.Add(store.Draft{Title: "Plan the offsite", Board: "team", BlockedBy: []store.ID{1}})
	all := []string{"Fix the login", "Rotate the keys", "Plan the offsite"}
	b := open(s, "&view=tasks")
	b.lists(".group h2", "In Progress 1", "Open 1", "Blocked 1", "Done 0")
	for _, c := range []struct{ label, value, query, want string }{
		{"Status", "blocked", "status=blocked", "Plan the offsite"},
		{"Priority", "high", "priority=high", "Rotate the keys"},
		{"Tag", "ops", "tag=ops", "Rotate the keys"},
		{"Board", "team", "board=team", "Plan the offsite"},
		{"Project", "/code/app", "project=%2Fcode%2Fapp", "Fix the login"},
	} {
		picker := `select[aria-label="` + c.label + `"]`
		b.choose(picker, c.value)
		b.lists(cards, c.want)
		b.is("location.search", "?view=tasks&"+c.query)
		b.do(chromedp.Reload())
		b.lists(cards, c.want)
		b.is(first(picker)+".value", c.value)
		b.is("history.back()", "undefined")
		b.lists(cards, all...)
		b.is(first(picker)+".value", "")
	}

	b.visit("?view=pace")
	b.lists("h1", "Pace")
	b.do(chromedp.KeyEvent("/"))
	b.is("document.activeElement.id", "search")
	b.do(chromedp.KeyEvent("画面"))
	b.lists(cards, "設定画面を直す")
	b.is("new URLSearchParams(location.search).get('q')", "画面")
	b.fill("#search", "nothing like it")
	b.lists(".empty h2", "No task matches")
	b.click(".empty a")
	b.lists(cards, all...)
	b.is(first("#search")+".value", "")
}

func TestLongListsArePaged(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "The oldest"})
	for range 60 {
		s.Add(store.Draft{Title: "A later one"})
	}
	b := open(s, "&view=tasks&open=2")
	b.click(`[rel="next"]`)
	b.lists(cards, "The oldest")
	b.visit("?view=activity")
	b.click(`[rel="next"]`)
	b.lists(".entry p", "You added The oldest")
}

func TestATaskIsEditedFromStartToFinish(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Get approval"})
	b := open(s, "&view=tasks")
	b.lists(cards, "Get approval")
	b.do(chromedp.KeyEvent("n"))
	b.is("document.activeElement.name", "title")
	b.do(chromedp.KeyEvent("Ship it" + kb.Enter))
	b.lists(group(store.Ready), "Ship it", "Get approval")

	b.click(`.task[data-key="2"] .title`)
	b.fill(`[name="tags"]`, "release, ops"+kb.Enter)
	b.shows(".task .chips", "release")
	b.choose(`dialog [aria-label="Priority"]`, "high")
	b.shows(".task .chips", "high priority")
	b.fill(`[data-key="Subtasks"] input`, "Tag the commit"+kb.Enter)
	b.lists(`[data-key="Subtasks"] .title`, "Tag the commit")
	b.is("document.activeElement.ariaLabel + document.activeElement.value", "Add a subtask")
	b.click("#subtask-tick-3")
	b.lists(".task .share", "1/1")
	b.fill(`[data-key="Comments"] input`, "After lunch"+kb.Enter)
	b.lists(".comments .text", "After lunch")

	b.fill(`[data-key="Waits for"] input`, "#1"+kb.Enter)
	b.lists(group(store.Blocked), "Ship it")
	b.choose(`dialog [aria-label="Status"]`, "done")
	b.shows("dialog "+notice, "Get approval")
	b.is(first(`dialog [aria-label="Status"]`)+".value", "blocked")
	b.click(`[aria-label="Stop waiting for #1"]`)
	b.lists(group(store.Blocked))
	b.fill(`[data-key="Take it on"] input`, "ada"+kb.Enter)
	b.lists(group(store.InProgress), "Ship it")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.is("location.search", "?view=tasks")

	b.click("#board-tick-2")
	b.lists(group(store.Done), "Ship it")
	b.click(`.group[data-status="done"] header button`)
	b.shows(notice, "Cleared 2 finished tasks.")
	b.click(cards)
	b.click("dialog .danger")
	b.lists(".empty h2", "No tasks yet")
}

func TestAChangeElsewhereKeepsWhatIsBeingTypedAndIsKeptToo(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Draft"})
	b := open(s, "&view=tasks&task=1")
	b.fill(`[name="title"]`, "Final")
	boardtest.Open(t, s.ClaudeDir).Do(func(tx *store.Tx) (store.Task, error) {
		return tx.Update(1, store.Patch{Notes: new("From an agent")})
	})
	b.is(first("textarea")+".value", "From an agent")
	b.do(chromedp.KeyEvent(" title" + kb.Enter))
	b.lists(cards, "Final title")
	s.has(s.get("/api/activity"), "activity.0.detail", `"title"`)
}

func TestNothingIsDiscardedOrDeletedUnlessConfirmed(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Keep me", Notes: "Two\r\nlines"})
	b := open(s, "&view=tasks&task=1")
	b.declines.Store(true)
	b.click("dialog .close") // with nothing typed, it does not ask
	b.is(first("dialog")+".open", "false")
	b.click(cards)
	b.is(first("dialog")+".open", "true")
	b.fill(`[name="notes"]`, "Unsaved")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.click("dialog .close")
	b.click("dialog .danger")
	b.Eventually("it has asked three times", func() bool { return b.asked.Load() == 3 })
	b.is(first("dialog[open] textarea")+".value + location.search", "Unsaved?view=tasks&task=1")
	s.get("/api/tasks/1")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror="alert(1)"><script>alert(2)</script><u>&amp;`
	s := serve(t, boardtest.New(t))
	s.Transcript("one", "/code/<u>app", time.Now()).Work(1, time.Second, markup, markup+" again")
	s.indexed("/api/tasks", "tasks.2")
	s.Do(func(tx *store.Tx) (store.Task, error) { return tx.Comment(1, markup) })
	s.Do(func(tx *store.Tx) (store.Task, error) {
		return tx.Update(1, store.Patch{Notes: new("</textarea>" + markup), Tags: &[]string{"<u>"}, Owner: new("<u>")})
	})
	b := open(s, "")
	for query, selector := range map[string]string{
		"": ".session .head", "?view=tasks": cards, "?view=tasks&task=1": ".comments", "?view=activity": ".entry", "?view=plans": ".step",
	} {
		b.visit(query)
		b.shows(selector, markup)
		b.is("document.querySelectorAll('body script, body u, img[src=x]').length", "0")
	}
}

func TestTheSettingsPanelSavesAndSaysWhatCostsTokens(t *testing.T) {
	s := serve(t, boardtest.New(t))
	b := open(s, "&view=settings")
	b.shows("#infer-help", "on your plan or API key")
	b.is(first("#infer")+".checked", "false")
	b.click("#infer")
	b.fill("#exclude", "~/clients"+kb.Enter+" scratch ")
	b.fill("#maxTurns", "99"+kb.Enter)
	b.shows(notice, "maxTurns is 99, and must be from 1 to 20.")
	b.fill("#maxTurns", kb.Backspace+kb.Enter)
	b.shows(notice, "Saved")
	b.is(first("#infer")+".checked", "true")
	s.has(s.get("/api/config"), "[infer,exclude,maxTurns]", `[true,["~/clients","scratch"],1]`)

	s.Must(s.DataDir.Write(config.FileName, []byte("{")))
	b.do(chromedp.Reload())
	b.shows(".empty", config.FileName)
}

func TestThePageSaysWhenItHasNoTokenOrNoServer(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Private"})
	b := browse(s)
	b.visit("?view=tasks")
	b.lists("main h2", "Open the link from your terminal")

	b.do(chromedp.Navigate(s.link + "&view=tasks"))
	b.lists(cards, "Private")
	s.stop()
	b.shows("#banner", "Not live")
	b.lists(cards, "Private")

	serveAt(t, s.Board, int(netip.MustParseAddrPort(strings.TrimPrefix(s.base, "http://")).Port()))
	b.lists("main h2", "Open the link from your terminal")
}

func TestASessionOfTheRealHostShowsLive(t *testing.T) {
	host := hosttest.New(t, hosttest.Config{Env: []string{hosttest.TaskTools}})
	link := host.Open(hosttest.Binary(t, "headway-board"), "serve", "--port", "0").Wait(`^(http://\S+token=\w{26})`)[1]
	b := open(siteAt(t, boardtest.Open(t, host.ConfigDir), link), "")
	b.lists(".empty h2", "No sessions yet")

	term := host.Start()
	term.Prompt("Add a health endpoint")
	host.Play(hosttest.CreateTasks(steps[:2]...), hosttest.SetTask(1, "in_progress"))
	b.shows(`.session[data-state="working"] .head`, "Add the handler (0/2)")
	host.Play(hosttest.SetTask(1, "completed"), hosttest.SetTask(2, "in_progress"))
	b.shows(".session .head", "Wire the routes (1/2)")

	host.Reply(hosttest.Use("AskUserQuestion", hosttest.Input{"questions": []hosttest.Input{{
		"question": "Which port?", "header": "Port", "multiSelect": false,
		"options": []hosttest.Input{{"label": "Eighty", "description": "The usual"}, {"label": "Another", "description": "Any"}},
	}}}))
	b.lists(".session .pill", "needs you")
	term.Choose("Eighty")
	host.Reply(hosttest.SetTask(2, "completed"), hosttest.Say("All done."))
	b.lists(".session .pill", "idle")
	term.Quit()
	b.lists(".empty h2", "Nothing is running")
	b.click(`nav a[href="/?view=tasks"]`)
	b.lists(group(store.Done), "Plan: Add the handler")
}

func TestTheRealHostsBackgroundWorkShowsInLanes(t *testing.T) {
	host := hosttest.New(t, hosttest.Config{Env: []string{hosttest.TaskTools}, Settings: map[string]any{
		"permissions": map[string]any{"defaultMode": "default", "allow": []string{"Bash"}},
	}})
	b := open(serve(t, boardtest.Open(t, host.ConfigDir)), "")
	auditor := host.Other("Check every route")
	host.Start().Prompt("Add a health endpoint")
	host.Play(hosttest.CreateTasks(steps...), hosttest.SetTask(1, "in_progress"),
		hosttest.Spawn("Audit the routes", "Check every route"),
		hosttest.Use("Bash", hosttest.Input{"command": "until [ -e stop ]; do sleep 0.1; done", "run_in_background": true}))
	auditor.Play(hosttest.Use("Read", hosttest.Input{"file_path": filepath.Join(host.Project, "routes.go")}))
	for _, text := range []string{"Background subagents (1 running)", "Audit the routes", "routes.go", "Background commands (1)", "until [ -e stop ]"} {
		b.shows(".lanes", text)
	}
	b.shows(".session .tail", "1 agent")
	b.do(chromedp.EmulateViewport(320, 740))
	b.is("[...document.querySelectorAll('.lanes p')].every(row => row.scrollWidth <= row.clientWidth)", "true") // no age is cut off

	auditor.Reply(hosttest.Say("The routes are sound."))
	host.WriteFile(filepath.Join(host.Project, "stop"), "")
	host.Reply(hosttest.Say("Waiting."), hosttest.Say("One has ended."), hosttest.Say("Both have."))
	b.lists(".lanes")
}
