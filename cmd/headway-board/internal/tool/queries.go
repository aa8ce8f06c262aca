package tool

import (
	"errors"
	"slices"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
)

// What a query shows at most, since every character of it costs tokens.
const (
	pageSize    = 50   // tasks
	maxComments = 10   // of a task, the latest
	maxText     = 4000 // characters of its notes, or of a comment
	maxDetails  = 10   // tasks in one get
)

// page lists the tasks that pass the call's filters. With none it lists the
// unfinished ones, less those in the list that follows.
func (c *call) page() error {
	filter := store.Filter{Statuses: store.Unfinished(), Priority: c.Priority, Search: c.Text, Limit: pageSize, Offset: c.Offset}
	filter.Project, filter.Board = c.scope()
	if c.Status != "" {
		filter.Statuses = []store.Status{c.Status}
	}
	switch tags := orZero(c.Tags); len(tags) {
	case 0:
	case 1:
		filter.Tag = tags[0]
	default:
		return errors.New("list takes one tag")
	}
	page, err := c.tx.List(filter)
	if err != nil {
		return err
	}
	heading, shown, next := "Matches:", page.Tasks, c.Offset+len(page.Tasks)
	if c.Status == "" && c.Priority == "" && c.Text == "" && filter.Tag == "" {
		if err := c.follow(); err != nil {
			return err
		}
		heading = "Unfinished, beside the list below:"
		shown = slices.DeleteFunc(shown, func(task store.Task) bool { return c.list.has(task.ID) })
	} else if len(shown) == 0 {
		c.say("No task matches.")
	}
	for i, task := range shown {
		if i == 0 {
			c.say("%s", heading)
		}
		c.say("%s", row(c.Offset+i+1, store.Branch{Task: task}))
	}
	if next < page.Total || page.AtLeast && len(page.Tasks) == pageSize {
		c.say("There are more: list with offset %d.", next)
	}
	return nil
}

func (c *call) get() error {
	ids, err := c.ids()
	if err != nil {
		return err
	}
	for _, id := range ids[:min(len(ids), maxDetails)] {
		detail, err := c.tx.Detail(id)
		if err != nil {
			return err
		}
		earlier, later := max(0, len(detail.Comments)-maxComments), max(0, len(detail.Children)-pageSize)
		detail.Comments, detail.Children = detail.Comments[earlier:], detail.Children[:len(detail.Children)-later]
		detail.Notes, detail.Links = text.Cut(detail.Notes, maxText), nil
		for i := range detail.Comments {
			detail.Comments[i].Text = text.Cut(detail.Comments[i].Text, maxText)
		}
		c.say("%s", text.Detail(detail))
		if earlier+later > 0 {
			c.say("Left out: %d earlier comments and %d subtasks. The command 'headway-board task get %d' shows all.", earlier, later, id)
		}
		if c.Board == "" {
			c.Board = detail.Board
		}
	}
	if len(ids) > maxDetails {
		c.say("Only the first %d tasks are shown.", maxDetails)
	}
	return nil
}
