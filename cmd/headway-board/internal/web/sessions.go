package web

import (
	"net/http"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/text"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

// maxSessions is how many sessions an event holds. Those that run come first.
const maxSessions = 50

// stepsAround is how many steps a session shows on either side of the current one.
const stepsAround = 3

// A session is a [store.LiveSession] in words.
type session struct {
	ID       string             `json:"id"`
	Title    string             `json:"title"`
	Project  string             `json:"project"`
	Name     string             `json:"projectName"`
	State    store.SessionState `json:"state"`
	Label    string             `json:"label"` // of the state
	ActiveAt time.Time          `json:"activeAt"`
	Line     line               `json:"line"`
	Plans    []livePlan         `json:"plans"` // none once it has ended
	Lanes    [][]span           `json:"lanes"`
}

// A line is a [view.Row] in its parts, for a page to lay out.
type line struct {
	Text   string      `json:"text"`
	Spoken string      `json:"spoken"`
	Head   []span      `json:"head"` // what comes before the bar,
	Tail   []span      `json:"tail"` // and after it
	Bar    []view.Tone `json:"bar"`  // of each cell
	Filled int         `json:"filled"`
}

type span struct {
	Text string    `json:"text"`
	Tone view.Tone `json:"tone,omitempty"`
	Bold bool      `json:"bold,omitempty"`
}

type livePlan struct {
	Line    line       `json:"line"`
	Done    int        `json:"done"`
	Total   int        `json:"total"`
	Outlook [][]span   `json:"outlook"`
	Steps   []liveStep `json:"steps"`   // those around the current one
	Earlier int        `json:"earlier"` // how many come before those,
	Later   int        `json:"later"`   // and after
}

type liveStep struct {
	Title string         `json:"title"`
	Depth int            `json:"depth"`
	State plan.StepState `json:"state"`
	Owner string         `json:"owner"`
	Time  string         `json:"time"` // what it took, or has taken so far
}

func listSessions(tx *store.Tx, r *http.Request) (any, error) {
	part, err := scopeOf(tx, r)
	if err != nil {
		return nil, err
	}
	live, err := tx.Live(store.SessionFilter{Project: part.project, Limit: part.limit}, time.Now())
	return describeSessions(live), err
}

func describeSessions(live []store.LiveSession) object {
	return object{"sessions": each(live, describeSession)}
}

func describeSession(live store.LiveSession) session {
	_, label, _ := text.State(live.State)
	s := session{
		ID: live.ID, Title: live.Title, Project: live.Project, Name: text.Project(live.Project),
		State: live.State, Label: label, ActiveAt: live.ActiveAt, Plans: []livePlan{}, Lanes: [][]span{},
	}
	live.Title = "" // the page shows it beside the line
	s.Line = lineOf(func(o view.Options) view.Row { return text.Line(live, o) })
	if live.State == store.Ended {
		return s
	}
	agents := live.Status.Agents
	for _, p := range live.Status.Plans {
		s.Plans = append(s.Plans, describeLivePlan(p, agents, live.Status.At))
		agents = 0 // they are the session's, so one line counts them
	}
	s.Lanes = each(view.Lanes(live.Status, view.Options{}), spansOf)
	return s
}

func describeLivePlan(p plan.Plan, agents int, now time.Time) livePlan {
	shown := 2*stepsAround + 1
	first := max(0, min(p.Current-stepsAround, len(p.Steps)-shown))
	end := min(first+shown, len(p.Steps))
	steps := make([]liveStep, 0, shown)
	for i := first; i < end; i++ {
		step := p.Steps[i]
		drawn := liveStep{Title: step.Title, Depth: step.Depth, State: step.State, Owner: step.Owner}
		if step.Time > 0 {
			drawn.Time = view.Duration(step.Time)
		} else if i == p.Current && p.List.Source != plan.PlanMode {
			drawn.Time = view.Duration(p.OnStep)
		}
		steps = append(steps, drawn)
	}
	return livePlan{
		Line: lineOf(func(o view.Options) view.Row { return view.Line(p, agents, o) }),
		Done: p.Done, Total: len(p.Steps), Steps: steps, Earlier: first, Later: len(p.Steps) - end,
		Outlook: each(view.Outlook(p, now, view.PaneOptions{Zone: time.Local}), spansOf),
	}
}

func lineOf(layOut func(view.Options) view.Row) line {
	row := layOut(view.Options{})
	l := line{
		Text: row.Plain(), Spoken: layOut(view.Options{ScreenReader: true}).Plain(),
		Head: []span{}, Tail: []span{}, Bar: []view.Tone{},
	}
	for _, part := range row.Spans {
		switch {
		case part.Role == view.Bar:
			l.Bar = append(l.Bar, slices.Repeat([]view.Tone{part.Tone}, utf8.RuneCountInString(part.Text))...)
		case len(l.Bar) == 0:
			l.Head = append(l.Head, spanOf(part))
		default:
			l.Tail = append(l.Tail, spanOf(part))
		}
	}
	l.Filled = view.Share(row.Done, row.Total, len(l.Bar))
	return l
}

func spansOf(row view.Row) []span { return each(row.Spans, spanOf) }

func spanOf(s view.Span) span { return span{s.Text, s.Tone, s.Bold} }
