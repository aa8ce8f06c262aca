package infer

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/headway/headway/cmd/headway-board/internal/store"
)

//go:embed schema.json
var schemaText string

// An answer is what the model makes of a digest, as schema.json describes it.
type answer struct {
	Updates  []update  `json:"updates"`
	NewTasks []newTask `json:"newTasks"`
}

type update struct {
	ID      store.ID     `json:"id"`
	Status  store.Status `json:"status"`
	AddTags []string     `json:"addTags"`
	Note    string       `json:"note"`
}

type newTask struct {
	store.Draft

	Subtasks []newTask `json:"subtasks"`
}

// parseAnswer accepts an answer that fits the schema, and names no task but
// those that the model was shown.
func parseAnswer(data []byte, known []store.Task) (answer, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(schemaText), &schema); err != nil {
		return answer{}, err
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		return answer{}, err
	}
	var found answer
	var untyped any
	if err = json.Unmarshal(data, &untyped); err == nil {
		err = resolved.Validate(untyped)
	}
	if err == nil {
		err = json.Unmarshal(data, &found)
	}
	if err != nil {
		return answer{}, fmt.Errorf("%w: %w", ErrAnswer, err)
	}
	for _, id := range found.named() {
		if indexOf(known, id) < 0 {
			return answer{}, fmt.Errorf("%w: it names #%d, which is not among the open tasks", ErrAnswer, id)
		}
	}
	return found, nil
}

func (a answer) named() []store.ID {
	var ids []store.ID
	for _, u := range a.Updates {
		ids = append(ids, u.ID)
	}
	for _, task := range a.NewTasks {
		if task.ParentID != 0 {
			ids = append(ids, task.ParentID)
		}
	}
	return ids
}

func indexOf(tasks []store.Task, id store.ID) int {
	return slices.IndexFunc(tasks, func(task store.Task) bool { return task.ID == id })
}
