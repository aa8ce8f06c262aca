package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

// A Tx is a transaction. It is valid only inside the function that was given
// it, on that goroutine. Use the one from [Store.Read] for queries alone.
type Tx struct {
	ctx   context.Context //nolint:containedctx // a transaction lives within one call
	conn  *conn
	actor Actor
	now   time.Time // when the operations are said to happen
}

// A conn is a connection that keeps its statements: compiling one, with its
// triggers, takes longer than running it.
type conn struct {
	sql        *sql.Conn
	statements map[string]*sql.Stmt
}

// maxStatements bounds the cache, as filters combine in many ways.
const maxStatements = 200

func (c *conn) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := c.statements[query]; ok {
		return statement, nil
	}
	if len(c.statements) == maxStatements {
		c.dropStatements()
	}
	statement, err := c.sql.PrepareContext(ctx, query)
	if err == nil {
		c.statements[query] = statement
	}
	return statement, err
}

func (c *conn) dropStatements() {
	for _, statement := range c.statements {
		_ = statement.Close() // only repeats the error of its last run
	}
	clear(c.statements)
}

func (c *conn) close() {
	c.dropStatements()
	_ = c.sql.Close() // hands it to the sql.DB, whose Close reports
}

func (tx *Tx) within(begin string, work func(*Tx) error) error {
	// The caller may give up while it waits for the lock. After that statements
	// are short, and watching a context would cost each of them a goroutine.
	caller := tx.ctx
	committed := false
	defer func() {
		if !committed {
			_ = tx.exec("ROLLBACK") // fails only if there is nothing to roll back
		}
	}()
	err := tx.exec(begin)
	tx.ctx = context.WithoutCancel(caller)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		return err
	}
	err = tx.exec("COMMIT")
	committed = err == nil
	return err
}

// exec runs a statement. As everywhere in this package, arguments and scanned
// values may be times and [asJSON].
func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.result(query, args...)
	return err
}

// insert runs an INSERT and returns the new row's id.
func (tx *Tx) insert(query string, args ...any) (int64, error) {
	result, err := tx.result(query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

func (tx *Tx) result(query string, args ...any) (sql.Result, error) {
	statement, err := tx.conn.prepare(tx.ctx, query) //nolint:sqlclosecheck // the connection keeps it
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(tx.ctx, toColumns(args)...)
}

// eachRow visits the rows of a query. Columns says where in a value they go.
func eachRow[T any](tx *Tx, columns func(*T) []any, query string, args []any, visit func(T) error) error {
	statement, err := tx.conn.prepare(tx.ctx, query) //nolint:sqlclosecheck // the connection keeps it
	if err != nil {
		return err
	}
	rows, err := statement.QueryContext(tx.ctx, toColumns(args)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	var zero, value T
	targets := fromColumns(columns(&value))
	for rows.Next() {
		value = zero
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := visit(value); err != nil {
			return err
		}
	}
	return rows.Err()
}

// collect returns the rows of a query, and never nil.
func collect[T any](tx *Tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	values := []T{}
	err := eachRow(tx, columns, query, args, func(value T) error {
		values = append(values, value)
		return nil
	})
	return values, err
}

// itself is the columns of a query that has only one.
func itself[T any](value *T) []any { return []any{value} }

// A row is a query for one row.
type row struct {
	tx    *Tx
	query string
	args  []any
}

func (tx *Tx) row(query string, args ...any) row { return row{tx, query, args} }

// into scans the row, or returns [sql.ErrNoRows].
func (r row) into(targets ...any) error {
	statement, err := r.tx.conn.prepare(r.tx.ctx, r.query) //nolint:sqlclosecheck // the connection keeps it
	if err != nil {
		return err
	}
	return statement.QueryRowContext(r.tx.ctx, toColumns(r.args)...).Scan(fromColumns(targets)...)
}

// found scans the row if there is one.
func (r row) found(targets ...any) (bool, error) {
	err := r.into(targets...)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

func toColumns(args []any) []any {
	columns := slices.Clone(args)
	for i, arg := range args {
		if t, ok := arg.(time.Time); ok {
			columns[i] = epochMillis(t)
		}
	}
	return columns
}

func epochMillis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func fromColumns(targets []any) []any {
	scanners := slices.Clone(targets)
	for i, target := range targets {
		if t, ok := target.(*time.Time); ok {
			scanners[i] = timeColumn{t}
		}
	}
	return scanners
}

type timeColumn struct{ target *time.Time }

func (c timeColumn) Scan(column any) error {
	*c.target = time.Time{}
	if millis, _ := column.(int64); millis != 0 {
		*c.target = time.UnixMilli(millis).UTC()
	}
	return nil
}

// jsonArray is a slice that is stored as JSON.
type jsonArray[T any] struct{ slice *[]T }

// asJSON lets a slice be an argument, or be scanned into.
func asJSON[T any](slice *[]T) jsonArray[T] { return jsonArray[T]{slice} }

func (a jsonArray[T]) Value() (driver.Value, error) {
	if len(*a.slice) == 0 {
		return "[]", nil
	}
	data, err := json.Marshal(*a.slice)
	return string(data), err
}

func (a jsonArray[T]) Scan(column any) error {
	*a.slice = []T{}
	if text, _ := column.(string); text != "[]" {
		return json.Unmarshal([]byte(text), a.slice)
	}
	return nil
}

// Millis is a duration in milliseconds, as the board stores and serves it.
type Millis int64

// MillisOf returns d in milliseconds.
func MillisOf(d time.Duration) Millis { return Millis(d.Milliseconds()) }

// Duration returns m as a duration.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }
