package view

import (
	"slices"
	"time"

	"github.com/headway/headway/plan"
)

// Outlook returns the rows of the pane that say when a plan should land, and what
// that rests on, less what its line says. With [Lanes], it is for a front end
// that draws the steps itself.
func Outlook(p plan.Plan, now time.Time, o PaneOptions) []Row {
	return slices.DeleteFunc(o.outlook(p, now), func(r Row) bool { return r.Plain() == o.lineOf(&p, 0).note.Text })
}

// Lanes returns the rows of the pane that list what runs in the background.
func Lanes(status plan.Status, o Options) []Row { return o.lanes(status) }
