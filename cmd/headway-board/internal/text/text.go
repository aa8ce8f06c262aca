// Package text writes the board's tasks as plain text that is safe on a
// terminal, for the command line and for watch.
package text

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/plan"
)

// Project returns a project's short name, or a dash for none.
func Project(root string) string { return cmp.Or(plan.Clean(store.ProjectName(root)), "-") }

// Session returns as much of a session's id as tells it from the others.
func Session(id string) string { return runewidth.Truncate(plan.Clean(id), 8, "") }

// Marks returns what is worth saying after a task's title, or "".
func Marks(t store.Task) string {
	var marks []string
	add := func(wanted bool, format string, args ...any) {
		if wanted {
			marks = append(marks, fmt.Sprintf(format, args...))
		}
	}
	add(t.Subtasks > 0, "%d/%d", t.SubtasksDone, t.Subtasks)
	add(t.Priority != store.Medium, "%s priority", t.Priority)
	add(t.Owner != "", "@%s", t.Owner)
	add(len(t.Tags) > 0, "[%s]", strings.Join(t.Tags, ", "))
	add(t.Status == store.Blocked && len(t.BlockedBy) > 0, "blocked by %s", ids(t.BlockedBy))
	add(t.ParentID != 0, "in #%d", t.ParentID)
	add(t.Board != store.DefaultBoard, "on %s", t.Board)
	add(t.Origin == store.ByInference, "inferred")
	return strings.Join(marks, " · ")
}

func ids(tasks []store.ID) string {
	names := make([]string, len(tasks))
	for i, id := range tasks {
		names[i] = fmt.Sprint("#", id)
	}
	return strings.Join(names, ", ")
}

// Detail returns all that is known of a task, on several lines.
func Detail(d store.Detail) string {
	var out strings.Builder
	fmt.Fprintf(&out, "#%d %s\n", d.ID, d.Title)
	parent := ""
	if d.ParentID != 0 {
		parent = ids([]store.ID{d.ParentID})
	}
	for _, field := range [][2]string{
		{"Status", string(d.Status)}, {"Priority", string(d.Priority)}, {"Owner", d.Owner},
		{"Tags", strings.Join(d.Tags, ", ")}, {"Project", plan.Clean(d.Project)}, {"Board", d.Board},
		{"Subtask of", parent}, {"Blocked by", ids(d.BlockedBy)}, {"Blocks", ids(d.Blocks)}, {"Origin", string(d.Origin)},
		{"Created", Time(d.CreatedAt)}, {"Updated", Time(d.UpdatedAt)}, {"Completed", Time(d.CompletedAt)},
	} {
		if field[1] != "" {
			fmt.Fprintf(&out, "  %-11s %s\n", field[0], field[1])
		}
	}
	section := func(name string, wanted bool) {
		if wanted {
			fmt.Fprintf(&out, "\n%s\n", name)
		}
	}
	section("Notes", d.Notes != "")
	out.WriteString(indented(d.Notes, "  "))
	section("Subtasks", len(d.Children) > 0)
	for _, child := range d.Children {
		fmt.Fprintf(&out, "  #%d %s (%s)\n", child.ID, child.Title, child.Status)
	}
	section("Comments", len(d.Comments) > 0)
	for _, c := range d.Comments {
		fmt.Fprintf(&out, "  %s, %s\n%s", Time(c.At), cmp.Or(c.Author, plan.Clean(string(c.Origin))), indented(c.Text, "    "))
	}
	section("Sessions", len(d.Links) > 0)
	for _, link := range d.Links {
		fmt.Fprintf(&out, "  %s, %s by %s\n", Time(link.At), link.Role, plan.Clean(link.Session))
	}
	return out.String()
}

func indented(text, indent string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		fmt.Fprintln(&out, indent+cli.SafeText(strings.TrimRight(line, "\r\n")))
	}
	return out.String()
}

// Time returns a time as the person's clock shows it, or "" for none.
func Time(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Local().Format("2006-01-02 15:04") //nolint:gosmopolitan // it is for the person at this machine
}

// Table lines rows up in columns, by the cells that they take on a terminal.
func Table(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row[:len(row)-1] {
			line.WriteString(runewidth.FillRight(cell, widths[i]+2))
		}
		fmt.Fprintln(&out, strings.TrimRight(line.String()+row[len(row)-1], " "))
	}
	return out.String()
}
