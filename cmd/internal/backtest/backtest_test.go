package backtest

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/headway/headway/estimate"
	"github.com/headway/headway/plan"
)

func minute(n int) time.Time { return time.Date(2026, 1, 5, 9, n, 0, 0, time.UTC) }

// sessionOf has one finished list of three steps for each ending, in minutes.
func sessionOf(path, root string, began int, endings ...int) session {
	s := session{path: path, root: root, began: minute(began)}
	for _, end := range endings {
		s.lists = append(s.lists, Run{Transcript: path, Looks: []Look{{Progress: estimate.Progress{Left: 1}}}, ended: minute(end)})
		s.lessons = append(s.lessons, lesson{minute(end), []time.Duration{time.Minute, time.Minute, time.Minute}})
	}
	return s
}

func TestASessionKnowsOnlyWhatItsProjectHadFinished(t *testing.T) {
	corpus := gather([]session{
		sessionOf("last", "/shop", 50, 55),
		sessionOf("first", "/shop", 0, 5, 30),
		sessionOf("beside the first", "/shop", 10, 20),
		sessionOf("a branch of the first", "/shop", 1, 5),
		sessionOf("elsewhere", "/blog", 40, 45),
		{path: "empty"},
	})
	type knew struct {
		Session string
		Steps   int
	}
	var got []knew
	for _, run := range corpus.Lists {
		look := run.Looks[0]
		got = append(got, knew{run.Transcript, look.Pace.TimeLeft(look.Progress).Basis.HistorySteps})
	}
	want := []knew{{"first", 0}, {"first", 0}, {"beside the first", 3}, {"elsewhere", 0}, {"last", 9}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if corpus.Transcripts != 6 || corpus.Projects != 2 {
		t.Errorf("%d transcripts from %d projects", corpus.Transcripts, corpus.Projects)
	}
}

func TestALookIsWhatTheTrackerShowedThen(t *testing.T) {
	list := func(done int) plan.Change {
		items := []plan.Item{{Title: "Read"}, {Title: "Write"}, {Title: "Test"}}
		for i := range items {
			if items[i].State = plan.Pending; i < done {
				items[i].State = plan.Completed
			}
		}
		return plan.ListWritten{List: plan.ListID{Source: plan.Todos}, Items: items}
	}
	tracker, recorded := plan.New(plan.Options{}), trails{}
	changes := map[int]plan.Change{0: list(0), 8: list(1), 30: list(2), 40: list(3)}
	tracker.Apply(plan.Event{At: minute(0), Change: plan.ActivityChanged{Activity: plan.Busy}})
	var runs []Run
	var want []Look
	for now := range 41 {
		for _, receipt := range tracker.Apply(plan.Event{At: minute(now), Change: changes[now]}) {
			runs = recorded.end(runs, "", receipt)
		}
		if status := tracker.Status(minute(now)); now%2 == 1 {
			want = append(want, Look{status.Plans[0].Pace, status.Plans[0].Progress, minute(40).Sub(minute(now))})
		} else {
			recorded.extend(status)
		}
	}
	if len(runs) != 1 {
		t.Fatalf("%d runs", len(runs))
	}
	if diff := cmp.Diff(want, runs[0].Looks, cmpopts.EquateComparable(estimate.Pace{})); diff != "" {
		t.Error(diff)
	}
}

func TestAScoreCountsSilenceAsAMiss(t *testing.T) {
	// With the slack added back, these are round numbers.
	less := func(seconds int) time.Duration { return time.Duration(seconds)*time.Second - slack }
	guess := func(low, left, high int) Guess {
		return Guess{Look{Truth: less(100)}, less(left), less(low), less(high)}
	}
	got := ScoreOf([]Guess{
		guess(20, 25, 80), guess(20, 50, 100), guess(50, 120, 400), guess(125, 300, 750),
		{Look: Look{Truth: time.Minute}},
	})
	want := Score{
		Moments: 5, Answered: 0.8, Within2x: 0.4, Beyond3x: 0.4, Bias: 0.5,
		Range: &RangeScore{Sooner: 0.25, Held: 0.5, Later: 0.25, Width: 5},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
