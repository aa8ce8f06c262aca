package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
)

// hash stands for a name where the name itself must not be kept.
func hash(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16])
}

// Forgotten reports whether a session, or its project, must stay off the board.
func (tx *Tx) Forgotten(session, project string) (forgotten bool, err error) {
	err = tx.row(`SELECT EXISTS (SELECT 1 FROM forgotten WHERE hash IN (?, ?))`, hash(session), hash(project)).into(&forgotten)
	return forgotten, err
}

// ForgetSession deletes a session with its plans, comments and activity, and the
// tasks that it made unless another session's plan has them too. It is not
// indexed again. Call [Store.Scrub] afterwards.
func (tx *Tx) ForgetSession(id string) error { return tx.forget([]string{id}, "") }

// ForgetProject deletes a project's sessions and tasks. None of its sessions,
// past or to come, is indexed again. Call [Store.Scrub] afterwards.
func (tx *Tx) ForgetProject(root string) error {
	if root == "" {
		return refuse(ErrInvalid, "the project is empty")
	}
	sessions, err := collect(tx, itself[string], `SELECT id FROM sessions WHERE project = ?`, root)
	if err != nil {
		return err
	}
	return tx.forget(sessions, root)
}

// forget deletes some sessions, and a project unless that is "".
func (tx *Tx) forget(sessions []string, project string) error {
	const theirs, its = ` IN (SELECT value FROM json_each(?1))`, `project = nullif(?2, '')`
	commented, err := collect(tx, itself[ID], `DELETE FROM comments WHERE session`+theirs+` RETURNING task`, asJSON(&sessions))
	if err != nil {
		return err
	}
	for _, id := range commented {
		task, err := tx.Get(id)
		if err != nil {
			return err
		}
		if err := tx.reindexText(task); err != nil {
			return err
		}
	}
	for _, deletion := range []string{
		`DELETE FROM sessions WHERE id` + theirs,
		`DELETE FROM tasks WHERE ` + its + ` OR id IN (
				SELECT task FROM links JOIN tasks t ON t.id = task
				WHERE session` + theirs + ` AND (role = 'created' OR origin = 'transcript')
			) AND NOT EXISTS (SELECT 1 FROM steps WHERE task = tasks.id UNION ALL SELECT 1 FROM plans WHERE task = tasks.id)`,
		`DELETE FROM links WHERE session` + theirs,
		`DELETE FROM activity WHERE ` + its + ` OR session` + theirs,
		`DELETE FROM analyses WHERE session` + theirs,
		// A task that stays may have waited for one that went, which its entry names.
		`UPDATE activity SET detail = '' WHERE action IN ('blocked', 'unblocked') AND detail GLOB '* #*'
			AND CAST(substr(detail, instr(detail, '#') + 1) AS INTEGER) NOT IN (SELECT id FROM tasks)`,
	} {
		if err := tx.exec(deletion, asJSON(&sessions), project); err != nil {
			return err
		}
	}
	for _, name := range append(sessions, project) {
		if name != "" {
			if err := tx.keepOut(hash(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *Tx) keepOut(hash string) error {
	return tx.exec(`INSERT INTO forgotten VALUES (?) ON CONFLICT DO NOTHING`, hash)
}

// Allow lets a forgotten project's new sessions be indexed. Those that were
// forgotten with it stay so.
func (tx *Tx) Allow(root string) error {
	found, err := tx.row(`DELETE FROM forgotten WHERE hash = ? RETURNING hash`, hash(root)).found(new(string))
	if err == nil && !found {
		return refuse(ErrNotFound, "the project %s was not forgotten", root)
	}
	return err
}

// Scrub rewrites the board's files, so that nothing deleted is left in the
// search index, in free pages or in the write-ahead log.
func (s *Store) Scrub(ctx context.Context) error {
	return s.using(ctx, s.writer, func(c *conn) error {
		tx := &Tx{ctx: ctx, conn: c}
		if err := tx.within("BEGIN IMMEDIATE", (*Tx).rebuildSearch); err != nil {
			return err
		}
		// The copy that VACUUM makes would otherwise go to the system's temporary folder.
		if err := tx.exec(`PRAGMA temp_store = memory; VACUUM; PRAGMA temp_store = default`); err != nil {
			return err
		}
		var busy bool
		if err := tx.row(`PRAGMA wal_checkpoint(TRUNCATE)`).into(&busy, new(int), new(int)); err != nil || !busy {
			return err
		}
		return errors.New("another program is in the middle of reading the board, so its log still holds what was deleted")
	})
}

// rebuildSearch indexes every task afresh. Merging the index would not do: it
// keeps the words of deleted rows when there is nothing to merge.
func (tx *Tx) rebuildSearch() error {
	if err := tx.exec(`INSERT INTO search (search) VALUES ('delete-all')`); err != nil {
		return err
	}
	return tx.Each(Filter{}, tx.reindexText)
}
