package infer

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
)

//go:embed instructions.txt
var instructions string

// How many open tasks the model is shown, the latest changed first.
const (
	ownTasks   = 40 // of the session's project
	otherTasks = 20
)

func openTasks(tx *store.Tx, project string, settings config.Config) ([]store.Task, error) {
	filter := store.Filter{Statuses: store.Unfinished(), Project: project, Recent: true, Limit: ownTasks}
	own, err := tx.List(filter)
	if err != nil || project == "" {
		return slices.DeleteFunc(own.Tasks, func(task store.Task) bool { return settings.Excludes(task.Project) }), err
	}
	filter.Project, filter.Limit = "", 5*otherTasks
	all, err := tx.List(filter)
	others := slices.DeleteFunc(all.Tasks, func(task store.Task) bool {
		return task.Project == project || settings.Excludes(task.Project)
	})
	return append(own.Tasks, others[:min(len(others), otherTasks)]...), err
}

// A shownTask is what the model is told of a task.
type shownTask struct {
	ID       store.ID     `json:"id"`
	Title    string       `json:"title"`
	Status   store.Status `json:"status"`
	Project  string       `json:"project,omitempty"` // if it is not the session's
	ParentID store.ID     `json:"parentId,omitempty"`
	Tags     []string     `json:"tags,omitempty"`
}

func promptFor(project string, known []store.Task, d digest) string {
	var prompt strings.Builder
	lines := json.NewEncoder(&prompt)
	lines.SetEscapeHTML(false)
	line := func(value any) { _ = lines.Encode(value) } // strings and numbers, into memory

	prompt.WriteString("The session's project:\n")
	line(text.Project(project))
	prompt.WriteString("\nOpen tasks:\n")
	for _, task := range known {
		shown := shownTask{ID: task.ID, Title: task.Title, Status: task.Status, ParentID: task.ParentID, Tags: task.Tags}
		if task.Project != project {
			shown.Project = text.Project(task.Project)
		}
		line(shown)
	}
	prompt.WriteString("\nDigest:\n")
	line(d.first)
	if d.leftOut > 0 {
		fmt.Fprintf(&prompt, "(%d entries left out)\n", d.leftOut)
	}
	for _, entry := range d.latest {
		line(entry)
	}
	// Claude Code attaches the file that an @ in a prompt names, even with no tools.
	return strings.ReplaceAll(prompt.String(), "@", `\u0040`)
}
