package plan_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/plan"
)

const storedSnapshot = "../testdata/formats/snapshot-1.json"

func (s *session) resume(snapshot []byte) {
	s.Helper()
	var err error
	if s.tracker, err = plan.Resume(snapshot, plan.DefaultOptions(), s.now); err != nil {
		s.Fatal(err)
	}
}

func TestResumingLeavesTheTimeAwayOut(t *testing.T) {
	s := begin(t)
	s.create(1, 2)
	s.finish(time.Minute, 1)
	s.now = s.now.Add(24 * time.Hour)
	s.resume(s.tracker.Snapshot())
	s.shows("idle 1/2")
	s.prompt()
	s.finish(30*time.Second, 2)
	s.do(plan.Settled{})
	s.equal(s.receipt().StepTimes, seconds(60, 30))
}

func TestAPlanResumedCompleteEmitsNothing(t *testing.T) {
	s := begin(t)
	s.create(1)
	s.finish(time.Minute, 1)
	s.resume(s.tracker.Snapshot())
	s.wait(time.Minute)
	s.do(plan.SessionEnded{})
	s.equal(len(s.receipts), 0)
}

func TestATrimmedSnapshotKeepsTheLargestList(t *testing.T) {
	s := begin(t)
	for id := 1; id <= plan.MaxSteps; id++ {
		s.do(plan.TaskAdded{List: tasks, Item: plan.Item{ID: fmt.Sprint(id), Title: strings.Repeat("word ", 40)}})
	}
	for id := 1; id < plan.MaxSteps; id++ {
		s.finish(time.Minute, id)
	}
	snapshot := s.tracker.SnapshotWithin(100_000)
	if len(snapshot) > 100_000 {
		t.Fatalf("%d bytes", len(snapshot))
	}
	s.equal(len(s.plan().Steps[0].Title), 199)
	s.resume(snapshot)
	s.shows("idle 499/500")
}

func TestRestoreRefusesWhatItCannotTrust(t *testing.T) {
	for _, snapshot := range []string{``, `{}`, `{"version":1,"lists":[null]}`, `{"version":1,"lists":[{"steps":[{"stage":3}]}]}`} {
		if _, err := plan.Restore([]byte(snapshot), plan.Options{}); err == nil {
			t.Errorf("%q was restored", snapshot)
		}
	}
	if _, err := plan.Restore([]byte(`{"version":2,"lists":"changed"}`), plan.Options{}); !errors.Is(err, plan.ErrNewer) {
		t.Errorf("got %v, want ErrNewer", err)
	}
}

func TestTheStoredSnapshotOpens(t *testing.T) {
	snapshot, err := os.ReadFile(storedSnapshot)
	if err != nil {
		t.Fatal(err)
	}
	s := begin(t)
	s.resume(snapshot)
	s.shows("idle 2/4")
	p := s.plan()
	s.equal([]any{p.Stage(), p.Elapsed, p.Steps[0].Time, p.Estimate.Firm}, []any{"Verify", 2 * time.Minute, time.Minute, true})
}

func FuzzRestore(f *testing.F) {
	snapshot, err := os.ReadFile(storedSnapshot)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(snapshot)
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		tracker, err := plan.Restore(snapshot, plan.DefaultOptions())
		if err != nil {
			return
		}
		s := &session{T: t, tracker: tracker, now: morning.Add(time.Hour)}
		for _, change := range []plan.Change{
			plan.FileEdited{Path: "/api/health.go"}, update(1, plan.Pending), update(3, plan.Completed),
			plan.ListWritten{List: todos, Items: items("x Add the handler", "Run the suite")}, plan.TurnEnded{}, plan.SessionEnded{},
		} {
			for _, p := range s.status().Plans {
				p.Stage()
			}
			s.do(change)
		}
		s.shows("nothing")
	})
}
