package plan_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/plan"
)

var (
	morning = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	todos   = plan.ListID{Source: plan.Todos}
	tasks   = plan.ListID{Source: plan.Tasks}
)

const stagedPlan = `# Add a health endpoint

## Build
- Add the handler in ` + "`api/health.go`" + `
- Wire the routes in ` + "`api/routes.go`" + `

## Verify
- Write the tests in ` + "`api/health_test.go`" + `
- Run the suite
`

// A session drives a tracker as a conversation would.
type session struct {
	*testing.T

	tracker  *plan.Tracker
	now      time.Time
	receipts []plan.Receipt
}

// begin returns a session in its first turn.
func begin(t *testing.T) *session {
	t.Helper()
	return beginWith(t, plan.DefaultOptions())
}

func beginWith(t *testing.T, options plan.Options) *session {
	t.Helper()
	s := &session{T: t, tracker: plan.New(options), now: morning}
	s.prompt()
	return s
}

func (s *session) by(agent string, changes ...plan.Change) {
	for _, change := range changes {
		s.receipts = append(s.receipts, s.tracker.Apply(plan.Event{At: s.now, Agent: agent, Change: change})...)
	}
}

func (s *session) do(changes ...plan.Change) { s.by("", changes...) }

func (s *session) wait(d time.Duration) {
	s.now = s.now.Add(d)
	s.do(nil)
}

func (s *session) prompt() {
	s.do(plan.ActivityChanged{Activity: plan.Busy}, plan.TurnStarted{ByPerson: true})
}

func (s *session) stop() { s.do(plan.TurnEnded{}, plan.ActivityChanged{Activity: plan.Resting}) }

func (s *session) quietTurn() {
	s.prompt()
	s.wait(time.Minute)
	s.stop()
}

// items reads titles marked "x " when finished and "> " when in progress.
func items(marked ...string) []plan.Item {
	list := make([]plan.Item, len(marked))
	for i, title := range marked {
		list[i] = plan.Item{Title: title, State: plan.Pending}
		if rest, ok := strings.CutPrefix(title, "x "); ok {
			list[i] = plan.Item{Title: rest, State: plan.Completed}
		} else if rest, ok := strings.CutPrefix(title, "> "); ok {
			list[i] = plan.Item{Title: rest, State: plan.InProgress}
		}
	}
	return list
}

func (s *session) write(marked ...string) {
	s.do(plan.ListWritten{List: todos, Items: items(marked...)})
}

func (s *session) create(ids ...int) {
	for _, id := range ids {
		s.do(plan.TaskAdded{List: tasks, Item: plan.Item{ID: strconv.Itoa(id), Title: "Task " + strconv.Itoa(id)}})
	}
}

func update(id int, state plan.StepState) plan.Change {
	return plan.TaskChanged{List: tasks, Item: plan.Item{ID: strconv.Itoa(id), State: state}}
}

// finish completes tasks one by one, each after some work.
func (s *session) finish(each time.Duration, ids ...int) {
	for _, id := range ids {
		s.wait(each)
		s.do(update(id, plan.Completed))
	}
}

// look reports a task list whose ids count from 1.
func (s *session) look(marked ...string) {
	list := items(marked...)
	for i := range list {
		list[i].ID = strconv.Itoa(i + 1)
	}
	s.do(plan.ListRead{List: tasks, Items: list})
}

func (s *session) status() plan.Status { return s.tracker.Status(s.now) }

func (s *session) plan() plan.Plan {
	s.Helper()
	plans := s.status().Plans
	if len(plans) == 0 {
		s.Fatal("no plan shows")
	}
	return plans[0]
}

// shows checks the newest plan's state and count, or "nothing".
func (s *session) shows(want string) {
	s.Helper()
	got := "nothing"
	if plans := s.status().Plans; len(plans) > 0 {
		got = fmt.Sprintf("%s %d/%d", plans[0].State, plans[0].Done, len(plans[0].Steps))
	}
	s.equal(got, want)
}

func (s *session) receipt() plan.Receipt {
	s.Helper()
	if len(s.receipts) != 1 {
		s.Fatalf("got %d receipts, want 1", len(s.receipts))
	}
	return s.receipts[0]
}

func (s *session) equal(got, want any) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Fatalf("(-want +got):\n%s", diff)
	}
}

func seconds(counts ...int) []time.Duration {
	times := make([]time.Duration, len(counts))
	for i, n := range counts {
		times[i] = time.Duration(n) * time.Second
	}
	return times
}
