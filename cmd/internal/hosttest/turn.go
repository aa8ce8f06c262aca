package hosttest

import (
	"strconv"
	"time"
)

// A Turn is one reply of the model. With no calls, it ends Claude's turn.
type Turn struct {
	Text  string
	Calls []Call
	Delay time.Duration // how long the model takes over it
}

// A Call is the model's use of a tool.
type Call struct {
	Tool  string
	Input Input
}

// Input is a tool's arguments.
type Input = map[string]any

// After returns the turn with a delay, for tests in which working time has to pass.
func (t Turn) After(delay time.Duration) Turn {
	t.Delay = delay
	return t
}

// Say ends Claude's turn with some text.
func Say(text string) Turn { return Turn{Text: text} }

// Use calls one tool.
func Use(tool string, input Input) Turn { return Turn{Calls: []Call{{tool, input}}} }

// Together makes one reply of the calls of several turns.
func Together(turns ...Turn) Turn {
	var all Turn
	for _, turn := range turns {
		all.Text += turn.Text
		all.Calls = append(all.Calls, turn.Calls...)
	}
	return all
}

// LoadTools asks for deferred tools, named with commas between them, as a model does before it uses them.
func LoadTools(names string) Turn {
	return Use("ToolSearch", Input{"query": "select:" + names, "max_results": 5})
}

// CreateTasks adds tasks. A session numbers them from 1.
func CreateTasks(subjects ...string) Turn {
	var turn Turn
	for _, subject := range subjects {
		turn.Calls = append(turn.Calls, Call{"TaskCreate", Input{"subject": subject, "description": subject}})
	}
	return turn
}

// SetTask makes a task "pending", "in_progress", "completed" or "deleted".
func SetTask(id int, status string) Turn {
	return Use("TaskUpdate", Input{"taskId": strconv.Itoa(id), "status": status})
}

// WriteTodos writes a whole list, of which so many are done and the next is in progress.
func WriteTodos(done int, titles ...string) Turn {
	todos := make([]Input, len(titles))
	for i, title := range titles {
		status := "pending"
		if i < done {
			status = "completed"
		} else if i == done {
			status = "in_progress"
		}
		todos[i] = Input{"content": title, "activeForm": title, "status": status}
	}
	return Use("TodoWrite", Input{"todos": todos})
}

// Shell runs a command line in the foreground.
func Shell(command string) Turn { return Use("Bash", Input{"command": command}) }

// Spawn starts a subagent. Script its side with [Host.Other], marked by its prompt.
func Spawn(description, prompt string) Turn {
	return Use("Agent", Input{"description": description, "prompt": prompt, "subagent_type": "general-purpose"})
}
