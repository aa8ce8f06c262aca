package live_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/ledger"
	"github.com/headway/headway/plan"
)

func TestAPlanHasOneReceiptAndOneRecordHoweverOftenItIsRead(t *testing.T) {
	s := newScene(t)
	s.Plan(6)
	s.After(time.Minute).Answer("Done.")
	s.draw()
	receipts := len(s.stop()) + len(s.stop())
	s.must(os.Remove(s.folder().Path("state.jsonl")))
	receipts += len(s.stop())
	s.must(os.RemoveAll(string(s.folder())))
	receipts += len(s.stop())

	fork := s.another("fork", s.Cwd)
	s.write(fork.Path, s.read(s.Path))
	if receipts += len(fork.stop()); receipts != 1 {
		t.Errorf("there were %d receipts", receipts)
	}
	s.wantRecords(1)
}

func TestAHookAheadOfTheTranscriptGivesTheReceipt(t *testing.T) {
	s := newScene(t)
	s.Plan(5)
	s.Flush()
	input, result := object{"taskId": "6", "status": "completed"}, object{"success": true}
	id := s.After(time.Minute).Call("TaskUpdate", input)
	s.hook("PostToolUse", object{"tool_name": "TaskUpdate", "tool_use_id": id, "tool_input": input, "tool_response": result})
	s.Result(id, "", result)
	s.After(time.Second).Answer("Done.")
	receipts := len(s.hook("Stop", nil))
	s.shows(`^Plan done in [^\n]*\n$`)
	s.must(os.RemoveAll(string(s.folder())))
	if receipts += len(s.stop()); receipts != 1 {
		t.Errorf("there were %d receipts", receipts)
	}
	s.wantRecords(1)
}

func TestSessionsThatFinishAlikeAtOnceAreEachRecorded(t *testing.T) {
	s := newScene(t)
	twin := s.another("twin", s.Cwd)
	twin.Now = s.Now
	twin.hook("Stop", nil)
	s.hook("Stop", nil)
	s.After(time.Minute).Plan(6)
	s.stop()
	s.write(twin.Path, s.read(s.Path)) // as a scripted model repeats even its calls' ids
	twin.Now = s.Now
	twin.stop()
	s.wantRecords(2)

	fork := s.another("fork", s.Cwd)
	s.write(fork.Path, s.read(s.Path))
	fork.stop()
	s.wantRecords(2)
}

func TestAReceiptOutlastsAMoveOfTheTranscript(t *testing.T) {
	s := newScene(t)
	s.Plan(6)
	s.After(4 * time.Second)
	s.shows("Plan done")
	s.Answer("Done, and back from the worktree.")
	s.Flush()
	moved := filepath.Join(t.TempDir(), "abc.jsonl")
	s.must(os.Rename(s.Path, moved))
	s.Path = moved
	if receipts := len(s.hook("Stop", nil)) + len(s.hook("Stop", nil)); receipts != 1 {
		t.Errorf("there were %d receipts", receipts)
	}
	s.wantRecords(1)
}

func TestALongTranscriptGivesOnlyItsLastTurnsReceipt(t *testing.T) {
	s := newScene(t)
	for range 3 {
		s.After(time.Minute).Plan(6)
		s.After(time.Minute).Answer("Done.")
	}
	if receipts := s.stop(); len(receipts) != 1 || receipts[0].Seq != 3 {
		t.Errorf("the receipts are %+v", receipts)
	}
	s.wantRecords(3)
}

func TestAPlanWaitsForALedgerThatCannotTakeIt(t *testing.T) {
	s := newScene(t)
	s.write(s.data.Path(ledger.DoneFile), "torn")
	s.Plan(6)
	s.After(4 * time.Second)
	for range 3 {
		if got, err := s.tryDrawing(); !strings.Contains(got, "Plan done") || err == nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
	s.must(os.Remove(s.data.Path(ledger.DoneFile)))
	s.draw()
	s.wantRecords(1)
}

func TestSleepAndClockJumpsDoNotPoisonThePace(t *testing.T) {
	for name, jump := range map[string]time.Duration{"a night's sleep": 9 * time.Hour, "a year ahead": 365 * 24 * time.Hour, "a day back": -24 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.Plan(3)
			s.draw()
			s.After(jump)
			s.shows(`\(3/6\)`)
			for task := 4; task <= 6; task++ {
				s.After(time.Minute).Update(task, "completed")
				s.draw()
			}
			s.stop()
			s.wantRecords(1)
			record := s.records()[0]
			if slices.ContainsFunc(record.StepMs, func(ms int64) bool { return ms < 1000 || ms > plan.MaxSilence.Milliseconds()/2 }) {
				t.Errorf("the record is %+v", record)
			}
		})
	}
}

func TestTheMirrorIsOffUntilAskedForAndFollowsEachChange(t *testing.T) {
	s := newScene(t)
	s.Plan(2)
	s.draw()
	if written, _ := os.ReadDir(s.Cwd); len(written) > 0 {
		t.Fatalf("the project has %v", written)
	}
	s.mirror = true
	wantPage := func(part string) {
		t.Helper()
		s.draw()
		if page := s.read(s.Cwd, ".claude/todos/session-abc.md"); !strings.Contains(page, part) {
			t.Errorf("no %q in:\n%s", part, page)
		}
	}
	wantPage("2/6 (33%)")
	s.Update(3, "in_progress")
	wantPage("**Now**: ▶ Wire the routes")
	for task := 3; task <= 6; task++ {
		s.After(time.Minute).Update(task, "completed")
	}
	s.Result(s.After(time.Minute).Call("TaskList", nil), "", object{"tasks": []object{}})
	wantPage("6/6 (100%)")
}

func TestASessionIDNeverBecomesAPath(t *testing.T) {
	s := newScene(t)
	s.ID, s.mirror = "../../../x", true
	s.Plan(1)
	s.shows(`\(1/6\)`)
	pages, _ := filepath.Glob(filepath.Join(s.Cwd, ".claude/todos/session-*.md"))
	if filepath.Dir(string(s.folder())) != s.data.Path("sessions") || len(pages) != 1 {
		t.Errorf("its folder is %s, and its pages %v", s.folder(), pages)
	}
}
