package main

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/tasksmd"
	"github.com/headway/headway/cmd/internal/cli"
)

func forgetCommand() cli.Command {
	return cli.Command{
		Name:    "forget",
		Summary: "Remove a project or a session from the board for good",
		Help: "Its tasks, plans, comments and activity are erased from the board's files,\n" +
			"and it is not indexed again. Claude Code's own transcripts are not touched.",
		Examples: []string{
			"headway-board forget --session 4bdb242a",
			"headway-board forget --project ~/clients/acme",
			"headway-board forget --allow ~/clients/acme",
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			project := flags.String("project", "", "forget this `PROJECT`, a folder or its name, and its sessions to come")
			session := flags.String("session", "", "forget the session with this `ID`, or the start of it")
			allow := flags.String("allow", "", "index the new sessions of this forgotten `FOLDER` again")
			return withBoard(func(b *board, _ []string) error {
				switch {
				case flags.NFlag() != 1 || *project+*session+*allow == "":
					return cli.Misusef("give one of --project, --session and --allow")
				case *allow != "":
					return b.allow(*allow)
				case *project != "":
					return b.forget("project", func(tx *store.Tx) (string, error) { return forgetProject(tx, *project) })
				default:
					return b.forget("session", func(tx *store.Tx) (string, error) { return b.forgetSession(tx, *session) })
				}
			})
		},
	}
}

// forget fails unless the files are clean too, and says how much went.
func (b *board) forget(what string, erase func(*store.Tx) (name string, err error)) error {
	var name string
	var before, after size
	err := b.store.Write(b.ctx, store.Actor{Origin: store.ByPerson}, func(tx *store.Tx) (err error) {
		if before, err = sizeOf(tx); err != nil {
			return err
		}
		if name, err = erase(tx); err != nil {
			return err
		}
		after, err = sizeOf(tx)
		return err
	})
	if err != nil {
		return err
	}
	if err := errors.Join(tasksmd.Write(b.ctx, b.store, b.dir, b.settings), b.store.Scrub(b.ctx)); err != nil {
		return fmt.Errorf("the %s is off the board, but its traces are still on disk; run forget --%[1]s %s again: %w", what, name, err)
	}
	gone := size{before.sessions - after.sessions, before.tasks - after.tasks}
	_, err = fmt.Fprintf(b.env.Stdout, "Forgot the %s %s: %v\n", what, cli.SafeText(name), gone)
	return err
}

// forgetProject refuses a folder inside a project: a slip there would erase far
// more than was named.
func forgetProject(tx *store.Tx, name string) (string, error) {
	root, err := findProject(tx, name)
	if err != nil {
		return "", err
	}
	folder, _ := realPath(name) // findProject has reported a failure that matters
	if root != folder && root != filepath.Clean(name) && store.ProjectName(root) != name {
		return "", fmt.Errorf("%s is part of the project %s: name that to forget all of it", name, root)
	}
	return root, tx.ForgetProject(root)
}

// forgetSession also takes the whole id of a session that is not on the board,
// because it has not been indexed yet or was forgotten before.
func (b *board) forgetSession(tx *store.Tx, id string) (string, error) {
	session, err := tx.FindSession(id)
	if errors.Is(err, store.ErrNotFound) {
		if forgotten, _ := tx.Forgotten(id, ""); forgotten || b.indexer().HasTranscript(id) {
			session.ID, err = id, nil
		}
	}
	if err != nil {
		return "", err
	}
	return session.ID, tx.ForgetSession(session.ID)
}

func (b *board) allow(folder string) error {
	root, err := projectAt(folder)
	if err == nil {
		err = b.change("", func(tx *store.Tx) error { return tx.Allow(root) })
	}
	if err == nil {
		_, err = fmt.Fprintf(b.env.Stdout, "New sessions of %s will be indexed\n", cli.SafeText(root))
	}
	return err
}
