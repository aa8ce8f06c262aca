package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// Migrations run in the order of their names. A database's user_version is how
// many of them it has had.
//
//go:embed migrations/*.sql
var migrations embed.FS

// applicationID marks a database as a board: "Hdwy".
const applicationID = 0x48647779

func (s *Store) migrate(ctx context.Context) error {
	scripts, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	return s.using(ctx, s.writer, func(c *conn) error {
		tx := &Tx{ctx: ctx, conn: c}
		if version, err := s.version(tx, len(scripts)); err != nil || version == len(scripts) {
			return err
		}
		if err := tx.useWAL(); err != nil {
			return err
		}
		return tx.within("BEGIN IMMEDIATE", func(tx *Tx) error {
			version, err := s.version(tx, len(scripts)) // another process may have been first
			if err != nil {
				return err
			}
			for _, name := range scripts[version:] {
				script, err := migrations.ReadFile(name)
				if err != nil {
					return err
				}
				if err := tx.exec(string(script)); err != nil {
					return err
				}
			}
			return tx.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(scripts)))
		})
	})
}

// version returns the database's version, unless it is not ours to change.
func (s *Store) version(tx *Tx, newest int) (int, error) {
	var version, application, tables int
	err := tx.row(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).into(&version, &application, &tables)
	switch {
	case err != nil:
		return 0, err
	case version > newest:
		return 0, fmt.Errorf("%s %w (format %d, and this program reads up to %d); it was left as it is: upgrade headway-board",
			s.path, ErrNewer, version, newest)
	case version < 0, tables > 0 && application != applicationID:
		return 0, s.corrupt("it is not a board's database")
	}
	return version, nil
}

// useWAL switches the journal. SQLite does not wait for the lock that this
// takes, so processes that create the board at once have to try again.
func (tx *Tx) useWAL() error {
	for attempt := 1; ; attempt++ {
		err := tx.exec("PRAGMA journal_mode = wal")
		if resultCode(err) != sqlite3.SQLITE_BUSY || attempt == 1000 {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}
