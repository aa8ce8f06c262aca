package main

import (
	"flag"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
)

func taskCommand() cli.Command {
	return cli.Command{
		Name:    "task",
		Summary: "Add, change and list tasks",
		Help:    "These commands need no server. A task's ID is its number, and never changes.",
		Examples: []string{
			`headway-board task add "Write the release notes" --priority high`,
			"headway-board task list --status open",
			"headway-board task claim 7 --owner alice",
		},
		Commands: []cli.Command{
			taskAddCommand(),
			taskListCommand(),
			taskGetCommand(),
			taskUpdateCommand(),
			eachTaskCommand("start", "Mark tasks as in progress", "Started", (*store.Tx).Start),
			eachTaskCommand("complete", "Mark tasks as done", "Completed", (*store.Tx).Complete),
			eachTaskCommand("delete", "Delete tasks and their subtasks", "Deleted", (*store.Tx).Delete),
			taskClaimCommand(),
			taskCommentCommand(),
			blockerCommand("block", "Make a task wait for another", "Blocked", (*store.Tx).Block),
			blockerCommand("unblock", "Stop a task from waiting for another", "Unblocked", (*store.Tx).Unblock),
			taskClearCommand(),
		},
	}
}

// An operation changes one task and returns it.
type operation func(tx *store.Tx, args []string) (store.Task, error)

// changing declares the flags of every command that changes a task, and returns
// a command that runs the operation and reports it with a verb.
func changing(flags *flag.FlagSet, verb string, operate operation) cli.Run {
	asJSON := flags.Bool("json", false, "print the task as JSON")
	name := flags.String("as", "", "the `NAME` to record as having made the change")
	return withBoard(func(b *board, args []string) error {
		var task store.Task
		err := b.change(*name, func(tx *store.Tx) (err error) {
			task, err = operate(tx, args)
			return err
		})
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(b.env, task)
		}
		_, err = fmt.Fprintln(b.env.Stdout, verb, task)
		return err
	})
}

// onTask makes an operation of one whose first argument is a task's id.
func onTask(operate func(tx *store.Tx, id store.ID, rest []string) (store.Task, error)) operation {
	return func(tx *store.Tx, args []string) (store.Task, error) {
		id, err := store.ParseID(args[0])
		if err != nil {
			return store.Task{}, err
		}
		return operate(tx, id, args[1:])
	}
}

// eachTaskCommand carries on past a task that is refused, says why, and then fails.
func eachTaskCommand(name, summary, verb string, operate func(*store.Tx, store.ID) (store.Task, error)) cli.Command {
	return cli.Command{
		Name: name, Args: "ID...", Summary: summary,
		Setup: func(flags *flag.FlagSet) cli.Run {
			one := changing(flags, verb, onTask(func(tx *store.Tx, id store.ID, _ []string) (store.Task, error) {
				return operate(tx, id)
			}))
			return func(env cli.Env, ids []string) (failure error) {
				for _, id := range ids {
					if err := one(env, []string{id}); store.Refused(err) {
						env.Warnf("%v", err)
						failure = cli.ErrReported
					} else if err != nil {
						return err
					}
				}
				return failure
			}
		},
	}
}

func blockerCommand(name, summary, verb string, operate func(tx *store.Tx, id, blocker store.ID) (store.Task, error)) cli.Command {
	return cli.Command{
		Name: name, Args: "ID BLOCKER", Summary: summary,
		Setup: func(flags *flag.FlagSet) cli.Run {
			return changing(flags, verb, onTask(func(tx *store.Tx, id store.ID, rest []string) (store.Task, error) {
				blocker, err := store.ParseID(rest[0])
				if err != nil {
					return store.Task{}, err
				}
				return operate(tx, id, blocker)
			}))
		},
	}
}

func taskClaimCommand() cli.Command {
	return cli.Command{
		Name: "claim", Args: "ID", Summary: "Take a task and start it, unless someone else has",
		Help:     "Of all who claim one task, one wins. The others exit with status 1.",
		Examples: []string{"headway-board task claim 7 --owner alice"},
		Setup: func(flags *flag.FlagSet) cli.Run {
			owner := flags.String("owner", "", "the `NAME` of who takes it")
			return changing(flags, "Claimed", onTask(func(tx *store.Tx, id store.ID, _ []string) (store.Task, error) {
				if *owner == "" {
					return store.Task{}, cli.Misusef("a claim needs --owner NAME")
				}
				return tx.Claim(id, *owner)
			}))
		},
	}
}

func taskCommentCommand() cli.Command {
	return cli.Command{
		Name: "comment", Args: "ID TEXT...", Summary: "Leave a note on a task for whoever takes it up next",
		Examples: []string{`headway-board task comment 7 "The schema is done; the indexes are not"`},
		Setup: func(flags *flag.FlagSet) cli.Run {
			return changing(flags, "Commented on", onTask(func(tx *store.Tx, id store.ID, words []string) (store.Task, error) {
				return tx.Comment(id, strings.Join(words, " "))
			}))
		},
	}
}

func taskClearCommand() cli.Command {
	return cli.Command{
		Name: "clear", Summary: "Delete the finished tasks",
		Help: "A finished task with unfinished subtasks stays. Plans' timelines and pace stay too.",
		Setup: func(flags *flag.FlagSet) cli.Run {
			project := flags.String("project", "", "only those of this `PROJECT`, a folder or its name")
			boardName := flags.String("board", "", "only those on the board with this `NAME`")
			return withBoard(func(b *board, _ []string) error {
				var cleared int
				err := b.change("", func(tx *store.Tx) error {
					root, err := findProject(tx, *project)
					if err == nil {
						cleared, err = tx.ClearFinished(root, *boardName)
					}
					return err
				})
				if err == nil {
					_, err = fmt.Fprintf(b.env.Stdout, "Cleared %s\n", english.Plural(cleared, "finished task", ""))
				}
				return err
			})
		},
	}
}
