package tool

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/plan"
)

// maxBatch is how many tasks one call may name.
const maxBatch = 100

var actions = map[string]struct {
	run   func(*call) error
	reads bool // and changes nothing
}{
	"add":      {run: (*call).add},
	"update":   {run: onEach("Updated", (*call).update)},
	"start":    {run: onEach("Started", plainly((*store.Tx).Start))},
	"complete": {run: onEach("Completed", plainly((*store.Tx).Complete))},
	"delete":   {run: onEach("Deleted", (*call).remove)},
	"claim":    {run: onEach("Claimed", (*call).claim)},
	"comment":  {run: onEach("Commented on", (*call).comment)},
	"block":    {run: withBlockers("Blocked", (*store.Tx).Block)},
	"unblock":  {run: withBlockers("Unblocked", (*store.Tx).Unblock)},
	"clear":    {run: (*call).clearFinished},
	"list":     {run: (*call).page, reads: true},
	"get":      {run: (*call).get, reads: true},
}

// A call is a request while it is carried out.
type call struct {
	request

	tx               *store.Tx
	project, session string
	lists            map[string]list // as the session last saw them

	said    []string
	changed []store.Task
	list    list // as it stands now
}

func (c *call) say(format string, args ...any) { c.said = append(c.said, fmt.Sprintf(format, args...)) }

func (c *call) actor() store.Actor {
	actor := store.Actor{Origin: store.ByTool, Session: c.session}
	if c.Action == "claim" || c.Action == "comment" {
		actor.Name = orZero(c.Owner)
	}
	return actor
}

// scope returns the board that the call is about, and the project that it is
// limited to. A named board is shared between projects.
func (c *call) scope() (project, board string) {
	board = cmp.Or(plan.Clean(c.Board), store.DefaultBoard)
	if len(c.changed) > 0 {
		board = c.changed[0].Board
	}
	if board == store.DefaultBoard {
		project = c.project
	}
	return project, board
}

func (c *call) result() *mcp.CallToolResult {
	result := new(mcp.CallToolResult)
	for _, text := range []string{strings.Join(c.said, "\n"), c.list.String()} {
		if text != "" {
			result.Content = append(result.Content, &mcp.TextContent{Text: text})
		}
	}
	return result
}

func (c *call) ids() ([]store.ID, error) {
	switch {
	case c.ID != 0:
		return append([]store.ID{c.ID}, c.IDs...), nil
	case len(c.IDs) == 0:
		return nil, fmt.Errorf("%s needs id or ids", c.Action)
	default:
		return c.IDs, nil
	}
}

// report names the changed tasks by id alone, as the list that follows has their titles.
func (c *call) report(verb string) {
	names := make([]string, len(c.changed))
	for i, task := range c.changed {
		names[i] = fmt.Sprint("#", task.ID)
	}
	c.say("%s %s.", verb, strings.Join(names, ", "))
}

// add adds all of its titles, or none.
func (c *call) add() error {
	titles := c.Titles
	if c.Title != nil {
		titles = append([]string{*c.Title}, titles...)
	}
	if len(titles) == 0 {
		return errors.New("add needs title or titles")
	}
	draft := store.Draft{
		Status: c.Status, Priority: c.Priority, Notes: orZero(c.Notes), Tags: orZero(c.Tags),
		ParentID: orZero(c.Parent), Board: c.Board, Owner: orZero(c.Owner), BlockedBy: c.BlockedBy,
	}
	if draft.ParentID == 0 {
		draft.Project = c.project
	}
	for i, title := range titles {
		draft.Title = title
		task, err := c.tx.Add(draft)
		if err != nil {
			return fmt.Errorf("nothing was added: task %d of %d: %w", i+1, len(titles), err)
		}
		c.changed = append(c.changed, task)
	}
	c.report("Added")
	return nil
}

// An operation changes one task and returns it.
type operation func(*call, store.ID) (store.Task, error)

func plainly(operate func(*store.Tx, store.ID) (store.Task, error)) operation {
	return func(c *call, id store.ID) (store.Task, error) { return operate(c.tx, id) }
}

// onEach carries on past a task that is refused, and says why. The call fails
// only if all of them are.
func onEach(verb string, operate operation) func(*call) error {
	return func(c *call) error {
		ids, err := c.ids()
		if err != nil {
			return err
		}
		var refusals []error
		for _, id := range ids {
			switch task, err := operate(c, id); {
			case store.Refused(err):
				refusals = append(refusals, err)
			case err != nil:
				return err
			default:
				c.changed = append(c.changed, task)
			}
		}
		if len(c.changed) == 0 {
			return errors.Join(refusals...)
		}
		c.report(verb)
		for _, refusal := range refusals {
			c.say("Skipped: %v.", refusal)
		}
		return nil
	}
}

func withBlockers(verb string, operate func(tx *store.Tx, id, blocker store.ID) (store.Task, error)) func(*call) error {
	return onEach(verb, func(c *call, id store.ID) (task store.Task, err error) {
		if len(c.BlockedBy) == 0 {
			return task, fmt.Errorf("%s needs blocked_by", c.Action)
		}
		for _, blocker := range c.BlockedBy {
			if task, err = operate(c.tx, id, blocker); err != nil {
				// As no refusal, this takes back the blockers before it too.
				return task, errors.New("nothing was changed: " + err.Error())
			}
		}
		return task, nil
	})
}

func (c *call) update(id store.ID) (store.Task, error) {
	patch := store.Patch{
		Title: c.Title, Notes: c.Notes, Tags: c.Tags, ParentID: c.Parent, Owner: c.Owner,
		Status: orNil(c.Status), Priority: orNil(c.Priority), Board: orNil(c.Board),
	}
	switch {
	case len(c.BlockedBy) > 0:
		return store.Task{}, errors.New("update does not take blocked_by: use block or unblock")
	case patch == store.Patch{}:
		return store.Task{}, errors.New("update needs a field to change, such as title")
	default:
		return c.tx.Update(id, patch)
	}
}

func (c *call) claim(id store.ID) (store.Task, error) {
	if c.Owner == nil {
		return store.Task{}, errors.New("claim needs owner")
	}
	return c.tx.Claim(id, *c.Owner)
}

func (c *call) comment(id store.ID) (store.Task, error) {
	if c.Text == "" {
		return store.Task{}, errors.New("comment needs text")
	}
	return c.tx.Comment(id, c.Text)
}

// remove stays out of other projects: a position that is taken for an id would
// otherwise cost one of them a task, and nothing would show it.
func (c *call) remove(id store.ID) (store.Task, error) {
	task, err := c.tx.Get(id)
	if err == nil && task.Board == store.DefaultBoard && task.Project != "" && task.Project != c.project {
		return task, fmt.Errorf("nothing was deleted: #%d belongs to another project", id)
	}
	return c.tx.Delete(id)
}

func (c *call) clearFinished() error {
	if c.ID != 0 || len(c.IDs) > 0 {
		return errors.New("clear deletes every finished task, and takes no id: use delete")
	}
	cleared, err := c.tx.ClearFinished(c.scope())
	c.say("Cleared %s.", english.Plural(cleared, "finished task", ""))
	return err
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		return *pointer
	}
	return value
}

func orNil[T ~string](text T) *T {
	if text == "" {
		return nil
	}
	return &text
}
