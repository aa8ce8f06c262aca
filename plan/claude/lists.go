package claude

import (
	"cmp"
	"strings"

	"github.com/headway/headway/plan"
)

var taskList = plan.ListID{Source: plan.Tasks}

// decodeTodoWrite leaves out the ids that old items have: Claude renumbers them freely.
func decodeTodoWrite(c Call) []plan.Change {
	todos := c.input("todos")
	if todos.isString() { // the host accepted an array that came quoted
		todos = value(todos.text())
	}
	if !todos.isArray() {
		return nil
	}
	return one(plan.ListWritten{List: plan.ListID{Source: plan.Todos}, Items: itemsOf(todos, false)})
}

func decodeTaskCreate(c Call) []plan.Change {
	id := cmp.Or(c.result("task.id").id(), between(c.Text, "Task #", " "))
	if id == "" {
		return nil
	}
	return one(plan.TaskAdded{List: taskList, Item: plan.Item{ID: id, Title: c.input("subject").text()}})
}

func decodeTaskUpdate(c Call) []plan.Change {
	if c.result("success").isFalse() {
		return nil
	}
	id := cmp.Or(c.result("taskId").id(), c.input("taskId").id())
	status := cmp.Or(c.result("statusChange.to").text(), c.input("status").text())
	if status == "deleted" {
		return one(plan.TaskRemoved{List: taskList, ID: id})
	}
	return one(plan.TaskChanged{
		List: taskList,
		Item: plan.Item{
			ID: id, Title: c.input("subject").text(), State: stateOf(status),
			Owner: c.input("owner").text(), BlockedBy: idsOf(c.input("addBlockedBy")),
		},
		Blocks: idsOf(c.input("addBlocks")),
	})
}

func decodeTaskList(c Call) []plan.Change {
	tasks := c.result("tasks")
	if !tasks.isArray() {
		return nil
	}
	return one(plan.ListRead{List: taskList, Items: itemsOf(tasks, true)})
}

// decodeNamedList reads a write to one task of a list, or to the list itself.
// Its tasks have no ids but their names.
func decodeNamedList(c Call) []plan.Change {
	list := plan.ListID{Source: plan.Named, Name: c.input("list").text()}
	task, status := c.input("fields.task").id(), c.input("fields.status").text()
	dropped := status == "dropped" || status == "deleted" || status == "cancelled"
	switch {
	case list.Name == "":
		return nil
	case task != "" && dropped:
		return one(plan.TaskRemoved{List: list, ID: task})
	case task != "":
		return one(plan.TaskChanged{List: list, Item: plan.Item{ID: task, Title: task, State: stateOf(status)}, Upsert: true})
	case dropped || stateOf(status) == plan.Completed:
		return one(plan.ListClosed{List: list})
	default:
		return nil
	}
}

// mostItems is more than a list can hold, even once the tracker has left out the
// tasks of past plans and of subagents.
const mostItems = 3*plan.MaxSteps + 1

// itemsOf reads an array of todos or tasks, and stops once it is too long to follow.
func itemsOf(array value, withIDs bool) []plan.Item {
	var items []plan.Item
	for entry := range array.elements() {
		if len(items) == mostItems {
			break
		}
		if entry.isObject() {
			items = append(items, itemOf(entry, withIDs))
		}
	}
	return items
}

func itemOf(entry value, withID bool) plan.Item {
	var item plan.Item
	for name, member := range entry.members() {
		switch string(name) {
		case "content", "subject":
			item.Title = member.text()
		case "status":
			item.State = stateOf(member.text())
		case "owner":
			item.Owner = member.text()
		case "blockedBy":
			item.BlockedBy = idsOf(member)
		case "id":
			if withID {
				item.ID = member.id()
			}
		}
	}
	return item
}

// idsOf reads an array of ids, or one that stands alone.
func idsOf(array value) []string {
	if id := array.id(); id != "" {
		return []string{id}
	}
	var ids []string
	for id := range array.elements() {
		ids = append(ids, id.id())
	}
	return ids
}

// stateOf returns "" for a status that it does not know, which changes nothing.
func stateOf(status string) plan.StepState {
	switch strings.ToLower(status) {
	case "pending", "todo", "open", "blocked":
		return plan.Pending
	case "in_progress", "in-progress", "doing", "active":
		return plan.InProgress
	case "completed", "done":
		return plan.Completed
	default:
		return ""
	}
}
