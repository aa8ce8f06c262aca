// Package web serves the board: the dashboard, a JSON API and a stream of events.
//
// The table in routes.go is the whole API. The dashboard, in page/, only draws:
// what to say about a session, a plan or a setting is decided here.
package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/infer"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/datadir"
)

// Loopback is the address to listen on, unless the person asks for another.
const Loopback = "127.0.0.1"

// The limits of a request.
const (
	maxBody      = 1 << 20
	maxHeader    = 64 << 10
	headerWait   = 5 * time.Second
	bodyWait     = 15 * time.Second
	answerWait   = 30 * time.Second
	idleWait     = 2 * time.Minute
	shutdownWait = 2 * time.Second
)

// The files of a running server, in the data folder.
const (
	linkFile = "serve.url"  // its link, on one line
	lockFile = "serve.lock" // held for as long as it runs
)

// A Server serves one board, and keeps it up to date meanwhile.
type Server struct {
	store    *store.Store
	dir      datadir.Dir
	indexer  *index.Indexer
	indexing indexing

	listener net.Listener
	host     string // as it was asked for
	secrets  secrets
	unlock   func()
	stop     context.CancelFunc
	stopping <-chan struct{}
}

// A RunningError says that another process serves the board.
type RunningError struct {
	URL string // with its token
}

func (e RunningError) Error() string {
	address, _, _ := strings.Cut(e.URL, "?")
	return "the board is already being served at " + address
}

// Listen opens a port for the indexer's board; port 0 picks a free one. A board
// has one server at most, and a second gets a [RunningError]. Call [Server.Serve] next.
func Listen(indexer *index.Indexer, host string, port int) (*Server, error) {
	s := &Server{store: indexer.Store, dir: indexer.DataDir, indexer: indexer, host: host}
	// Under this lock, whoever holds the other has written its link.
	started, err := s.dir.Lock(linkFile+".lock", time.Now().Add(answerWait))
	if err != nil {
		return nil, err
	}
	defer started()
	if s.unlock, err = s.dir.Lock(lockFile, time.Now()); errors.Is(err, datadir.ErrBusy) {
		return nil, s.running()
	} else if err != nil {
		return nil, err
	}
	if s.listener, err = net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port))); err != nil {
		s.unlock()
		return nil, fmt.Errorf("%w; --port 0 picks a free port", err)
	}
	s.secrets = newSecrets(s.address().Port)
	if err := s.dir.Write(linkFile, []byte(s.URL()+"\n")); err != nil {
		s.unlock()
		return nil, errors.Join(err, s.listener.Close())
	}
	return s, nil
}

func (s *Server) running() error {
	link, err := s.dir.Read(linkFile)
	if err != nil {
		return err
	}
	return RunningError{URL: strings.TrimSpace(string(link))}
}

func (s *Server) address() *net.TCPAddr { return s.listener.Addr().(*net.TCPAddr) }

// URL returns the link that opens the dashboard on this machine. It holds the token.
func (s *Server) URL() string {
	address := *s.address()
	if address.IP.IsUnspecified() {
		address.IP = net.ParseIP(Loopback)
	}
	return "http://" + address.String() + "/?token=" + s.secrets.token
}

// Exposed reports whether other machines can reach the server.
func (s *Server) Exposed() bool { return !s.address().IP.IsLoopback() }

// Serve answers requests and follows the transcripts, until ctx ends or a client
// asks it to stop. It then returns nil.
func (s *Server) Serve(ctx context.Context) error {
	defer s.unlock()
	defer os.Remove(s.dir.Path(linkFile))
	ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	group, ctx := errgroup.WithContext(ctx)
	s.stopping = ctx.Done()
	server := &http.Server{
		Handler:           s.handler(),
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: headerWait, ReadTimeout: bodyWait, WriteTimeout: answerWait, IdleTimeout: idleWait,
	}
	s.indexing.observe(s.indexer)
	group.Go(func() error { return infer.Follow(ctx, s.indexer) })
	group.Go(func() error {
		if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownWait)
		defer cancel()
		_ = server.Shutdown(grace) // Close cuts off whoever is left
		return server.Close()
	})
	return group.Wait()
}
