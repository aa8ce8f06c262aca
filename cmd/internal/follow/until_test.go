package follow_test

import (
	"errors"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/cmd/internal/transcripttest"
	"github.com/headway/headway/plan"
)

func TestAReadThatRunsOutOfTimeIsCarriedOnByTheNext(t *testing.T) {
	transcript := transcripttest.New(t, t.TempDir(), "abc", "/shop", time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))
	transcript.Plan(2)
	transcript.Flush()
	whole, pieces := follow.New(transcript.Path, plan.DefaultOptions()), follow.New(transcript.Path, plan.DefaultOptions())
	_, err := whole.CatchUp(follow.Observer{})
	must(t, err)

	reads := 0
	for behind := true; behind; reads++ {
		pieces.Until = time.Now().Add(-time.Second)
		_, err := pieces.CatchUp(follow.Observer{})
		behind = errors.Is(err, follow.ErrBehind)
		saved, err := pieces.Save()
		must(t, err)
		pieces, err = follow.Load(saved, plan.DefaultOptions())
		must(t, err)
	}
	if got, want := string(pieces.Tracker.Snapshot()), string(whole.Tracker.Snapshot()); got != want || reads < 10 {
		t.Errorf("after %d reads got\n%s\nwant\n%s", reads, got, want)
	}
}
