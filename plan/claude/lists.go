package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/plan"
)

var taskList = plan.ListID{Source: plan.Tasks}

// decodeTodoWrite leaves out the ids that old items have: Claude renumbers them freely.
func decodeTodoWrite(c Call) []plan.Change {
	todos := c.input("todos")
	if todos.Type == gjson.String { // the host accepted an array that came quoted
		todos = gjson.Parse(todos.Str)
	}
	if !todos.IsArray() {
		return nil
	}
	return one(plan.ListWritten{List: plan.ListID{Source: plan.Todos}, Items: itemsOf(todos, false)})
}

func decodeTaskCreate(c Call) []plan.Change {
	id := cmp.Or(c.result("task.id").String(), between(c.Text, "Task #", " "))
	if id == "" {
		return nil
	}
	return one(plan.TaskAdded{List: taskList, Item: plan.Item{ID: id, Title: c.input("subject").Str}})
}

func decodeTaskUpdate(c Call) []plan.Change {
	if c.result("success").Type == gjson.False {
		return nil
	}
	id := cmp.Or(c.result("taskId").String(), c.input("taskId").String())
	status := cmp.Or(c.result("statusChange.to").Str, c.input("status").Str)
	if status == "deleted" {
		return one(plan.TaskRemoved{List: taskList, ID: id})
	}
	return one(plan.TaskChanged{
		List: taskList,
		Item: plan.Item{
			ID: id, Title: c.input("subject").Str, State: stateOf(status),
			Owner: c.input("owner").Str, BlockedBy: idsOf(c.input("addBlockedBy")),
		},
		Blocks: idsOf(c.input("addBlocks")),
	})
}

func decodeTaskList(c Call) []plan.Change {
	tasks := c.result("tasks")
	if !tasks.IsArray() {
		return nil
	}
	return one(plan.ListRead{List: taskList, Items: itemsOf(tasks, true)})
}

// decodeNamedList reads a write to one task of a list, or to the list itself.
// Its tasks have no ids but their names.
func decodeNamedList(c Call) []plan.Change {
	list := plan.ListID{Source: plan.Named, Name: c.input("list").Str}
	task, status := c.input("fields.task").String(), c.input("fields.status").Str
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

// itemsOf reads an array of todos or tasks, and stops once it is too long to follow.
func itemsOf(array gjson.Result, withIDs bool) []plan.Item {
	var items []plan.Item
	array.ForEach(func(_, entry gjson.Result) bool {
		var item plan.Item
		entry.ForEach(func(key, value gjson.Result) bool {
			switch key.Str {
			case "content", "subject":
				item.Title = value.Str
			case "status":
				item.State = stateOf(value.Str)
			case "owner":
				item.Owner = value.Str
			case "blockedBy":
				item.BlockedBy = idsOf(value)
			case "id":
				if withIDs {
					item.ID = value.String()
				}
			}
			return true
		})
		if entry.IsObject() {
			items = append(items, item)
		}
		return withIDs || len(items) <= plan.MaxSteps
	})
	return items
}

func idsOf(array gjson.Result) []string {
	var ids []string
	for _, id := range array.Array() {
		ids = append(ids, id.String())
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
