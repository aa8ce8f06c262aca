package web_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// A tab is real Chromium, showing a site. An exception or a breach of the content
// security policy fails its test.
type tab struct {
	*site

	ctx      context.Context
	declines atomic.Bool // what the page asks to confirm
	asked    atomic.Int32
}

func chromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal("there is no chromium on PATH")
	}
	t.Skip("skipped: the dashboard's browser tests, as there is no chromium on PATH")
	return ""
}

// browse starts a browser that has not been given the token.
func browse(s *site) *tab {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(chromium(s.t)), chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	console, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, page.JavascriptDialogOpening)
	b := &tab{site: s, ctx: ctx}
	var listeners sync.WaitGroup
	listeners.Go(func() {
		for message, err := range console {
			// A refusal by the API is logged too, and is the page's to show.
			if err == nil && !strings.HasPrefix(message.Text, "Failed to load resource") {
				s.t.Errorf("the console says: %v", message)
			}
		}
	})
	listeners.Go(func() {
		for _, err := range dialogs {
			if err == nil {
				_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: !b.declines.Load()})
				b.asked.Add(1)
			}
		}
	})
	s.t.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // lets the browser close its profile; it is killed next
		closeTab()
		stopBrowser()
		listeners.Wait()
	})
	return b
}

// open follows the link that serve printed, with more parameters.
func open(s *site, query string) *tab {
	b := browse(s)
	b.do(chromedp.Navigate(s.link + query))
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	b.Must(chromedp.Do(ctx, actions...))
}

func (b *tab) visit(query string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.base + "/" + query))
}

// until waits for a script's value, as a string, to be accepted.
func (b *tab) until(script, want string, accept func(got, want string) bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
		if err == nil && accept(got, want) {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s is %q (%v), want %q", script, got, err, want)
		}
	}
}

func (b *tab) is(script, want string) {
	b.t.Helper()
	b.until(script, want, func(got, want string) bool { return got == want })
}

func first(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func texts(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector)
}

// lists waits until the elements that match have just these texts.
func (b *tab) lists(selector string, want ...string) {
	b.t.Helper()
	b.is(texts(selector), strings.Join(want, "|"))
}

// shows waits until an element that matches holds some text.
func (b *tab) shows(selector, want string) {
	b.t.Helper()
	b.until(texts(selector), want, strings.Contains)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// fill types over what a field holds.
func (b *tab) fill(selector, keys string) {
	b.t.Helper()
	b.is("(field => (field.focus(), field.select(), field === document.activeElement))("+first(selector)+")", "true")
	b.do(chromedp.KeyEvent(keys))
}

// choose picks the option with a value, which a headless browser has no menu for.
func (b *tab) choose(selector, value string) {
	b.t.Helper()
	b.is(fmt.Sprintf("(s => (s.value = %q) === s.value && s.dispatchEvent(new Event('change')))(%s)", value, first(selector)), "true")
}
