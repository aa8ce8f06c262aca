package claude

import (
	"strings"

	"github.com/headway/headway/plan"
)

// BoardTool is the name of the MCP tool that headway-board serves.
const BoardTool = "manage_tasks"

// decodeBoard reads the listing that ends each of the tool's results. The host
// shows a mod or a hook only what it shows the model, so the listing is text,
// with tabs between its columns:
//
//	Tasks on team: 1 of 3 done
//	1. Add the handler (id:7)	done
//	2. Wire the routes (id:8)	in_progress	@alice
//	  3. Test them (id:9)	blocked	blocked by #8
func decodeBoard(c Call) []plan.Change {
	heading, rows, _ := strings.Cut(value(c.Result).last().get("text").text(), "\n")
	name, isListing := boardNamed(heading)
	if !isListing {
		return nil
	}
	read := plan.ListRead{List: plan.ListID{Source: plan.Board, Name: name}}
	for row := range strings.SplitSeq(rows, "\n") {
		if item, ok := boardItem(row); ok {
			read.Items = append(read.Items, item)
		}
	}
	if c.Agent == "" {
		return one(read)
	}
	// A subagent cannot replace a list, but it can move its tasks on.
	var changes []plan.Change
	for _, item := range read.Items {
		if item.State != plan.Pending {
			changes = append(changes, plan.TaskChanged{List: read.List, Item: item})
		}
	}
	return changes
}

// boardNamed returns "" for the project's own board.
func boardNamed(heading string) (name string, ok bool) {
	colon := strings.LastIndex(heading, ": ")
	if colon < 0 || !strings.HasSuffix(heading, " done") {
		return "", false
	}
	if heading[:colon] == "Tasks" {
		return "", true
	}
	return strings.CutPrefix(heading[:colon], "Tasks on ")
}

func boardItem(row string) (plan.Item, bool) {
	const idOpening = " (id:"
	task, rest, _ := strings.Cut(row, "\t")
	status, marks, _ := strings.Cut(rest, "\t")
	position, task, _ := strings.Cut(task, ". ")
	end := strings.LastIndex(task, idOpening)
	if end < 0 {
		return plan.Item{}, false
	}
	item := plan.Item{
		ID:    strings.TrimSuffix(task[end+len(idOpening):], ")"),
		Title: strings.TrimRight(position, "0123456789") + task[:end],
		State: stateOf(status),
	}
	for mark := range strings.SplitSeq(marks, " · ") {
		if owner, ok := strings.CutPrefix(mark, "@"); ok && item.Owner == "" {
			item.Owner = owner
		} else if blockers, ok := strings.CutPrefix(mark, "blocked by #"); ok {
			item.BlockedBy = strings.Split(blockers, ", #")
		}
	}
	return item, true
}
