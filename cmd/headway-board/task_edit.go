package main

import (
	"flag"
	"strings"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
)

func taskAddCommand() cli.Command {
	return cli.Command{
		Name: "add", Args: "TITLE...", Summary: "Add a task, or a subtask",
		Help: "The task belongs to its parent's project, or else to the current folder's.",
		Examples: []string{
			`headway-board task add "Write the release notes" --tag docs`,
			`headway-board task add "Proofread them" --parent 7 --blocked-by 8`,
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			patch := fieldFlags(flags)
			var blockers []store.ID
			flags.Func("blocked-by", "the `IDS` of the tasks to wait for, with commas between", func(list string) error {
				for _, text := range store.SplitList(list) {
					id, err := store.ParseID(text)
					if err != nil {
						return err
					}
					blockers = append(blockers, id)
				}
				return nil
			})
			return changing(flags, "Added", func(tx *store.Tx, words []string) (store.Task, error) {
				if patch.Project == nil && patch.ParentID == nil {
					patch.Project = new(".")
				}
				project, err := findProject(tx, orZero(patch.Project))
				if err != nil {
					return store.Task{}, err
				}
				return tx.Add(store.Draft{
					Title: strings.Join(words, " "), Status: orZero(patch.Status), Priority: orZero(patch.Priority),
					Notes: orZero(patch.Notes), Tags: orZero(patch.Tags), ParentID: orZero(patch.ParentID),
					Project: project, Board: orZero(patch.Board), Owner: orZero(patch.Owner), BlockedBy: blockers,
				})
			})
		},
	}
}

func taskUpdateCommand() cli.Command {
	return cli.Command{
		Name: "update", Args: "ID", Summary: "Change a task's fields",
		Help: "An empty value clears the notes, tags, owner, parent or project.",
		Examples: []string{
			`headway-board task update 7 --title "Write the changelog" --priority low`,
			`headway-board task update 7 --status open --owner ""`,
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			patch := fieldFlags(flags)
			textFlag(flags, &patch.Title, "title", "the `TEXT` of the title")
			return changing(flags, "Updated", onTask(func(tx *store.Tx, id store.ID, _ []string) (task store.Task, err error) {
				if *patch == (store.Patch{}) {
					return task, cli.Misusef("name a field to change, such as --title")
				}
				if patch.Project != nil {
					if *patch.Project, err = findProject(tx, *patch.Project); err != nil {
						return task, err
					}
				}
				return tx.Update(id, *patch)
			}))
		},
	}
}

// fieldFlags declares a flag for each field but the title. Those given are set in the patch.
func fieldFlags(flags *flag.FlagSet) *store.Patch {
	var patch store.Patch
	textFlag(flags, &patch.Status, "status", "the `STATUS`: open, in_progress, blocked or done")
	textFlag(flags, &patch.Priority, "priority", "the `PRIORITY`: high, medium or low")
	textFlag(flags, &patch.Notes, "notes", "the `TEXT` of the notes")
	textFlag(flags, &patch.Owner, "owner", "the `NAME` of who has it")
	textFlag(flags, &patch.Board, "board", "the `NAME` of its board")
	textFlag(flags, &patch.Project, "project", "its `PROJECT`, a folder or its name")
	flags.Func("tag", "its `TAGS`, with commas between; may be repeated", func(list string) error {
		patch.Tags = new(append(orZero(patch.Tags), store.SplitList(list)...))
		return nil
	})
	flags.Func("parent", "the `ID` of the task that it is a subtask of", func(text string) (err error) {
		if patch.ParentID = new(store.ID); text != "" {
			*patch.ParentID, err = store.ParseID(text)
		}
		return err
	})
	return &patch
}

func textFlag[T ~string](flags *flag.FlagSet, field **T, name, usage string) {
	flags.Func(name, usage, func(text string) error {
		*field = new(T(text))
		return nil
	})
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		return *pointer
	}
	return value
}
