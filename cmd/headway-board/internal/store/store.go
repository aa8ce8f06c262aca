// Package store keeps the board in SQLite: tasks, the one set of operations on
// them, and the sessions and plans that they come from.
//
// Everything happens in a transaction. [Store.Write] runs any number of
// operations as one change, and [Store.Read] any number of queries on one
// snapshot:
//
//	err := s.Write(ctx, store.Actor{Origin: store.ByPerson}, func(tx *store.Tx) error {
//		task, err := tx.Add(store.Draft{Title: "Wire the routes"})
//		if err != nil {
//			return err
//		}
//		_, err = tx.Start(task.ID)
//		return err
//	})
//
// Any number of goroutines and processes may use one folder's board at once.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/headway/headway/cmd/internal/datadir"
)

// FileName is the name of the database in the data folder.
const FileName = "board.db"

// readers is how many queries can run at once.
const readers = 3

// A Store is an open board.
type Store struct {
	path    string
	db      *sql.DB
	writer  chan *conn // each pool holds nil for a connection not opened yet
	readers chan *conn
	bell    bell
}

// Open opens the board in a data folder, creating both if need be. A database that is
// damaged, or from a newer version, is refused and left as it is.
func Open(ctx context.Context, dir datadir.Dir) (*Store, error) {
	path, err := filepath.Abs(dir.Path(FileName))
	if err != nil {
		return nil, err
	}
	s := &Store{path: path, writer: pool(1), readers: pool(readers), bell: bell{path: path + "-changed"}}
	// SQLite gives its other files the mode of the database.
	if err := errors.Join(os.MkdirAll(string(dir), datadir.FolderMode), createPrivate(path)); err != nil {
		return nil, fmt.Errorf("creating the board: %w", err)
	}
	if s.db, err = sql.Open("sqlite", dataSource(path)); err != nil {
		return nil, err
	}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

// createPrivate makes an empty file unless there is one. It must not open one
// that exists: closing it would drop this process's SQLite locks.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, datadir.FileMode) //nolint:gosec // the board's own file
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func dataSource(path string) string {
	settings := url.Values{"_pragma": {
		"busy_timeout(60000)", "foreign_keys(on)", "synchronous(normal)", "journal_size_limit(8388608)",
	}}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: settings.Encode()}).String()
}

func pool(size int) chan *conn {
	conns := make(chan *conn, size)
	for range size {
		conns <- nil
	}
	return conns
}

// Close waits for running transactions, and closes the board.
func (s *Store) Close() error {
	for _, conns := range []chan *conn{s.readers, s.writer} {
		for range cap(conns) {
			if c := <-conns; c != nil {
				c.close()
			}
		}
		// Later transactions fail on the closed database instead of waiting for ever.
		defer func() {
			for range cap(conns) {
				conns <- nil
			}
		}()
	}
	return s.db.Close()
}

// Read runs queries that all see the board as it stood at one moment.
func (s *Store) Read(ctx context.Context, queries func(*Tx) error) error {
	return s.using(ctx, s.readers, func(c *conn) error {
		return (&Tx{ctx: ctx, conn: c}).within("BEGIN", queries)
	})
}

// Write runs operations as one change by actor: all of them are kept, or none
// if the function returns an error. An operation that is refused (see
// [ErrInvalid], [ErrNotFound] and [ErrConflict]) has changed nothing, so a
// batch may carry on after it. Other writers wait meanwhile: do nothing slow here.
func (s *Store) Write(ctx context.Context, actor Actor, operations func(*Tx) error) error {
	err := s.using(ctx, s.writer, func(c *conn) error {
		tx := &Tx{ctx: ctx, conn: c, actor: actor}
		return tx.within("BEGIN IMMEDIATE", func(tx *Tx) error {
			tx.now = time.Now().Truncate(time.Millisecond).UTC()
			return operations(tx)
		})
	})
	if err == nil {
		s.bell.ring()
	}
	return err
}

func (s *Store) using(ctx context.Context, conns chan *conn, work func(*conn) error) error {
	var c *conn
	select {
	case c = <-conns:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { conns <- c }()
	if c == nil {
		opened, err := s.db.Conn(ctx)
		if err != nil {
			return s.explain(err)
		}
		c = &conn{sql: opened, statements: map[string]*sql.Stmt{}}
	}
	return s.explain(work(c))
}

// explain names the file in an error of SQLite's, and says what to do about it.
func (s *Store) explain(err error) error {
	switch code := resultCode(err); {
	case code == 0, errors.Is(err, ErrCorrupt):
		return err
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		return s.corrupt(err.Error())
	case code == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_IOERR, code == sqlite3.SQLITE_CANTOPEN, code == sqlite3.SQLITE_READONLY:
		// SQLite writes beside the database even to read it, and seldom says why it could not.
		return fmt.Errorf("%s: %s; check that its disk has room and that its folder is not read-only", s.path, err.Error())
	default:
		return fmt.Errorf("%s: %s", s.path, err.Error())
	}
}

func (s *Store) corrupt(cause string) error {
	return fmt.Errorf("%s %w (%s); it was left as it is: restore it, or move it away to start a new board",
		s.path, ErrCorrupt, cause)
}

// resultCode returns SQLite's primary code for err, or 0 if err is not SQLite's.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}
