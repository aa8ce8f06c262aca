package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
	"github.com/headway/headway/cmd/internal/cli"
)

func taskListCommand() cli.Command {
	return cli.Command{
		Name: "list", Summary: "List tasks, oldest first",
		Help: "It lists every task of every project and board, unless told otherwise.\n" +
			"A task whose status is open waits for nothing: it is ready.",
		Examples: []string{
			"headway-board task list --project . --status open,in_progress",
			`headway-board task list --search "login form" --json`,
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			var filter store.Filter
			flags.Func("status", "only these `STATUSES`: open, in_progress, blocked, done", func(list string) error {
				for _, status := range store.SplitList(list) {
					filter.Statuses = append(filter.Statuses, store.Status(status))
				}
				return nil
			})
			flags.StringVar((*string)(&filter.Priority), "priority", "", "only this `PRIORITY`: high, medium or low")
			flags.StringVar(&filter.Project, "project", "", "only this `PROJECT`, a folder or its name")
			flags.StringVar(&filter.Tag, "tag", "", "only those with this `TAG`")
			flags.StringVar(&filter.Board, "board", "", "only those on the board with this `NAME`")
			flags.StringVar(&filter.Search, "search", "", "only those with all these `WORDS`, newest first")
			flags.BoolVar(&filter.Recent, "recent", false, "list the latest changed first")
			flags.IntVar(&filter.Limit, "limit", 0, "list `N` at most")
			flags.IntVar(&filter.Offset, "offset", 0, "skip the first `N`")
			asJSON := flags.Bool("json", false, "print a JSON array")
			return withBoard(func(b *board, _ []string) error {
				return b.store.Read(b.ctx, func(tx *store.Tx) (err error) {
					if filter.Project, err = findProject(tx, filter.Project); err != nil {
						return err
					}
					if *asJSON {
						return listAsJSON(b.env.Stdout, tx, filter)
					}
					return listAsTable(b.env.Stdout, tx, filter)
				})
			})
		},
	}
}

// listAsJSON prints an array, one task at a time.
func listAsJSON(w io.Writer, tx *store.Tx, filter store.Filter) error {
	out := bufio.NewWriter(w)
	separator, closing := "[\n  ", "[]\n"
	err := tx.Each(filter, func(task store.Task) error {
		element, err := indentedJSON(task, "  ")
		if err == nil {
			_, err = fmt.Fprintf(out, "%s%s", separator, element)
		}
		separator, closing = ",\n  ", "\n]\n"
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprint(out, closing)
	return out.Flush()
}

func listAsTable(w io.Writer, tx *store.Tx, filter store.Filter) error {
	rows := [][]string{{"ID", "STATUS", "PROJECT", "TITLE"}}
	err := tx.Each(filter, func(task store.Task) error {
		rows = append(rows, []string{
			fmt.Sprint(task.ID), string(task.Status), text.Project(task.Project),
			strings.TrimSpace(task.Title + "  " + text.Marks(task)),
		})
		return nil
	})
	if err != nil {
		return err
	}
	if len(rows) == 1 {
		rows = [][]string{{"No tasks."}}
	}
	_, err = io.WriteString(w, text.Table(rows))
	return err
}

func taskGetCommand() cli.Command {
	return cli.Command{
		Name: "get", Args: "ID", Summary: "Show a task with its subtasks, comments and sessions",
		Setup: func(flags *flag.FlagSet) cli.Run {
			asJSON := flags.Bool("json", false, "print one JSON object")
			return withBoard(func(b *board, args []string) error {
				id, err := store.ParseID(args[0])
				if err != nil {
					return err
				}
				var detail store.Detail
				err = b.store.Read(b.ctx, func(tx *store.Tx) (err error) {
					detail, err = tx.Detail(id)
					return err
				})
				if err != nil {
					return err
				}
				if *asJSON {
					return printJSON(b.env, detail)
				}
				_, err = io.WriteString(b.env.Stdout, text.Detail(detail))
				return err
			})
		},
	}
}
