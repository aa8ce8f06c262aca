package web_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/web"
	"github.com/headway/headway/cmd/internal/hosttest"
)

func TestEveryRouteNeedsTheToken(t *testing.T) {
	s := serve(t, boardtest.New(t))
	s.Add(store.Draft{Title: "Private"})
	for _, pattern := range web.Patterns() {
		call := strings.Replace(pattern, "{id}", "1", 1) + "?token=" + s.token // which only the page takes there
		for _, header := range []string{"Accept: */*", "Authorization: Bearer ", s.bearer() + "x", "Cookie: headway=" + s.token} {
			if got := s.bare(call, "", header); got.status != http.StatusUnauthorized {
				t.Errorf("%s with %s: got %d", pattern, header, got.status)
			}
		}
	}
	s.has(s.bare("GET /health", ""), "{status}", `{"status":"ok"}`)
}

// cookieOf returns the header that sends back the cookie of an answer.
func (s *site) cookieOf(got answer) string {
	s.t.Helper()
	cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
	s.Must(err)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.Value == s.token {
		s.t.Errorf("the cookie is %v", cookie)
	}
	return "Cookie: " + cookie.Name + "=" + cookie.Value
}

func TestAProgramTradesTheTokenForACookieThatOnlyReads(t *testing.T) {
	s := serve(t, boardtest.New(t))
	if got := s.bare("GET /?token=wrong", ""); got.status != http.StatusUnauthorized || got.header.Get("Set-Cookie") != "" {
		t.Errorf("a wrong token got %d and %v", got.status, got.header)
	}
	cookie := s.cookieOf(s.bare("GET /?token="+s.token, ""))
	for call, want := range map[string]int{"GET /": 200, "GET /api/tasks": 200, "POST /api/tasks/clear": 401, "POST /shutdown": 401} {
		got := s.bare(call, "", cookie)
		policy := got.header.Get("Content-Security-Policy")
		if got.status != want || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: got %d and %v", call, got.status, got.header)
		}
	}
}

func TestABrowsersCookieCountsOnlyBesideThePagesKey(t *testing.T) {
	s := serve(t, boardtest.New(t))
	for _, browser := range []string{"Sec-Fetch-Dest: document", "Upgrade-Insecure-Requests: 1"} {
		traded := s.bare("GET /?view=tasks&token="+s.token, "", browser)
		cookie := s.cookieOf(traded)
		page, key, _ := strings.Cut(traded.header.Get("Location"), "#")
		got := []int{
			s.bare("GET "+page, "", cookie).status,
			s.bare("POST /api/tasks/clear?"+key, "", cookie).status,
			s.bare("GET /api/tasks", "", cookie).status,
			s.bare("GET /api/tasks?"+key, "").status,
		}
		if page != "/?view=tasks" || !slices.Equal(got, []int{200, 200, 401, 401}) {
			t.Errorf("%s: went to %s, and got %v", browser, page, got)
		}
	}
}

func TestWhatChromiumSendsToAnotherPortOpensNothing(t *testing.T) {
	s := serve(t, boardtest.New(t))
	var seen atomic.Pointer[string]
	neighbour := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen.Store(new(r.Header.Get("Cookie")))
		fmt.Fprint(w, "<html>Another server")
	}))
	defer neighbour.Close()
	b := open(s, "")
	b.lists(".empty h2", "No sessions yet")
	b.do(chromedp.Navigate(neighbour.URL))
	b.is("localStorage.length", "0")
	cookie := *seen.Load()
	name, value, _ := strings.Cut(cookie, "=")
	if !strings.HasPrefix(name, "headway-") {
		t.Fatalf("the other server got the cookie %q", cookie)
	}
	for _, header := range []string{"Cookie: " + cookie, "Authorization: Bearer " + value} {
		if got := s.bare("GET /api/tasks?key="+value, "", header); got.status != http.StatusUnauthorized {
			t.Errorf("%s: got %d", header, got.status)
		}
	}
}

func TestOtherHostsAndSitesAreRefusedEvenWithTheToken(t *testing.T) {
	s := serve(t, boardtest.New(t))
	for header, want := range map[string]int{
		"Host: localhost:8080":        200,
		"Host: [::1]:8080":            200,
		"Origin: " + s.base:           200,
		"Sec-Fetch-Site: same-origin": 200,
		"Host: board.example":         403,
		"Host: 127.0.0.1.example":     403,
		"Host: 192.0.2.1":             403,
		"Origin: http://site.example": 403,
		"Origin: http://127.0.0.1:1":  403,
		"Origin: null":                403,
		"Sec-Fetch-Site: same-site":   403,
		"Sec-Fetch-Site: cross-site":  403,
	} {
		for _, call := range []string{"GET /api/tasks", "POST /api/tasks/clear"} {
			if got := s.bare(call, "", s.bearer(), header); got.status != want {
				t.Errorf("%s with %s: got %d, want %d", call, header, got.status, want)
			}
		}
	}
}

// The host's terminal is used for its network namespace, where all interfaces means loopback.
func TestAnotherAddressComesWithAWarningAndKeepsTheGuards(t *testing.T) {
	host := hosttest.New(t, hosttest.Config{})
	term := host.Open(hosttest.Binary(t, "headway-board"), "serve", "--port", "0", "--host", "0.0.0.0")
	s := siteAt(t, boardtest.Open(t, host.ConfigDir), term.Wait(`^http://127\.0\.0\.1:\d+/\?token=\w{26}`)[0])
	term.Wait("listening beyond this machine")
	got := []int{
		s.bare("GET /api/tasks", "", "Host: 192.0.2.1", s.bearer()).status,
		s.bare("GET /api/tasks", "", "Host: 192.0.2.1").status,
		s.bare("GET /api/tasks", "", "Host: board.example", s.bearer()).status,
	}
	if !slices.Equal(got, []int{200, 401, 403}) {
		t.Error(got)
	}
}

func TestOnlyThePagesOwnFilesAreServed(t *testing.T) {
	s := serve(t, boardtest.New(t))
	for path, want := range map[string]int{"scripts/main.js": 200, "scripts": 404, "tsconfig.json": 404, "..%2fpage.go": 404} {
		if got := s.bare("GET /page/"+path, ""); got.status != want {
			t.Errorf("%s: got %d, want %d", path, got.status, want)
		}
	}
}

func TestAStalledRequestIsDroppedAndHoldsUpNoWriter(t *testing.T) {
	t.Parallel()
	s := serve(t, boardtest.New(t))
	await := s.events("")
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.base, "http://"))
	s.Must(err)
	defer conn.Close()
	s.Must(conn.SetDeadline(time.Now().Add(patience)))
	fmt.Fprintf(conn, "POST /api/tasks HTTP/1.1\r\nHost: localhost\r\n%s\r\nContent-Length: 99\r\n\r\n{", s.bearer())
	s.want(http.StatusCreated, "POST /api/tasks", `{"title": "Meanwhile"}`)
	if got, err := io.ReadAll(conn); err != nil || !strings.HasPrefix(string(got), "HTTP/1.1 408") {
		t.Errorf("got %q, %v", got, err)
	}
	s.Transcript("late", "/code/api", time.Now())
	await("sessions", "late") // the stream has outlived that limit
}

func TestABoardHasOneServer(t *testing.T) {
	first := serve(t, boardtest.New(t))
	_, err := web.Listen(indexerOf(first.Board), web.Loopback, 0)
	if running, _ := errors.AsType[web.RunningError](err); running.URL != first.link {
		t.Errorf("got %v, want the link %s", err, first.link)
	}
	first.stop()
	if second := serve(t, first.Board); second.token == first.token {
		t.Error("the token was used again")
	}
}
