package web_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/headway-board/internal/boardtest"
	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/web"
	"github.com/headway/headway/cmd/internal/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

const patience = time.Minute

// A site is a board that is served until its test ends.
type site struct {
	*boardtest.Board

	t           testing.TB
	link        string
	base, token string
	stop        func() // and waits until it has
}

func serve(t testing.TB, board *boardtest.Board) *site {
	t.Helper()
	return serveAt(t, board, 0)
}

func serveAt(t testing.TB, board *boardtest.Board, port int) *site {
	t.Helper()
	server, err := web.Listen(indexerOf(board), web.Loopback, port)
	board.Must(err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx) }()
	s := siteAt(t, board, server.URL())
	s.stop = sync.OnceFunc(func() {
		cancel()
		board.Must(<-served)
	})
	t.Cleanup(s.stop)
	return s
}

func siteAt(t testing.TB, board *boardtest.Board, link string) *site {
	t.Helper()
	base, token, _ := strings.Cut(link, "/?token=")
	return &site{Board: board, t: t, link: link, base: base, token: token}
}

func indexerOf(board *boardtest.Board) *index.Indexer {
	return &index.Indexer{Store: board.Store, ClaudeDir: board.ClaudeDir, DataDir: board.DataDir}
}

type answer struct {
	gjson.Result

	status int
	header http.Header
	body   string
}

// request takes a method and a path, such as "GET /health", and headers as "Name: value".
func (s *site) request(call, body string, headers ...string) *http.Request {
	method, path, _ := strings.Cut(call, " ")
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.base+path, strings.NewReader(body))
	s.Must(err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host = r.Header.Get("Host")
	return r
}

func (s *site) bearer() string { return "Authorization: Bearer " + s.token }

// bare sends no token unless given one, and follows no redirect.
func (s *site) bare(call, body string, headers ...string) answer {
	s.t.Helper()
	response, err := http.DefaultTransport.RoundTrip(s.request(call, body, headers...))
	s.Must(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	s.Must(err)
	return answer{gjson.ParseBytes(data), response.StatusCode, response.Header, string(data)}
}

func (s *site) want(status int, call, body string) answer {
	s.t.Helper()
	got := s.bare(call, body, s.bearer())
	if got.status != status {
		s.t.Fatalf("%s: got %d, want %d: %s", call, got.status, status, got.body)
	}
	return got
}

func (s *site) get(path string) answer {
	s.t.Helper()
	return s.want(http.StatusOK, "GET "+path, "")
}

// has checks the JSON at a gjson path.
func (s *site) has(got answer, path, want string) {
	s.t.Helper()
	if raw := got.Get(path).Raw; raw != want {
		s.t.Errorf("%s is %s, want %s, in %s", path, raw, want, got.body)
	}
}

// indexed waits until a listing has something at a gjson path, and returns it.
func (s *site) indexed(listing, path string) (got answer) {
	s.t.Helper()
	s.Eventually(listing+" has "+path, func() bool {
		got = s.get(listing)
		return got.Get(path).Exists()
	})
	return got
}

// events opens the stream. The function that it returns reads on to the next
// event of a kind whose data holds some text.
func (s *site) events(query string) func(kind, text string) {
	s.t.Helper()
	client := http.Client{Timeout: patience}
	response, err := client.Do(s.request("GET /api/events"+query, "", s.bearer()))
	s.Must(err)
	s.t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(kind, text string) {
		s.t.Helper()
		for lines.Scan() {
			if lines.Text() == "event: "+kind && lines.Scan() && strings.Contains(lines.Text(), text) {
				return
			}
		}
		s.t.Fatalf("no %s event had %q: %v", kind, text, lines.Err())
	}
}
