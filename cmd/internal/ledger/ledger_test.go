package ledger_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/ledger"
	"github.com/headway/headway/plan"
)

// record is of a plan with one step of n seconds, finished in hour n.
func record(n int) ledger.Record {
	step := time.Duration(n) * time.Second
	receipt := plan.Receipt{At: time.Unix(int64(n)*3600, 0), Total: step, Steps: 1, StepTimes: []time.Duration{step}}
	return ledger.NewRecord(receipt, ledger.Origin{Session: "one", Project: "shop", Plan: strconv.Itoa(n)})
}

func add(t *testing.T, dir datadir.Dir, records ...ledger.Record) (added int) {
	t.Helper()
	written, err := ledger.Add(dir, records, time.Now().Add(time.Minute))
	if err != nil {
		t.Error(err)
	}
	return len(written)
}

func wantSteps(t *testing.T, dir datadir.Dir, project string, seconds ...float64) {
	t.Helper()
	got, err := ledger.Steps(dir, project)
	slices.Sort(got)
	if !slices.EqualFunc(got, seconds, func(step time.Duration, n float64) bool { return step.Seconds() == n }) || err != nil {
		t.Errorf("the steps are %v, %v", got, err)
	}
}

func write(t *testing.T, dir datadir.Dir, name string, data []byte) {
	if err := dir.Write(name, data); err != nil {
		t.Fatal(err)
	}
}

func TestEachPlanIsAddedOnceByManyAtOnce(t *testing.T) {
	dir := datadir.Dir(t.TempDir())
	var all sync.WaitGroup
	for i := range 50 {
		all.Go(func() { add(t, dir, record(1+i%5)) })
	}
	all.Wait()
	wantSteps(t, dir, "shop", 1, 2, 3, 4, 5)
	wantSteps(t, dir, "another")
}

func TestAForkRepeatsAPlanButAnotherSessionMayHaveItsLike(t *testing.T) {
	dir := datadir.Dir(t.TempDir())
	forked, alike := record(1), record(1)
	forked.Session, alike.Session, alike.At = "fork", "other", alike.At+60_000
	if got := []int{add(t, dir, record(1)), add(t, dir, forked), add(t, dir, alike)}; !slices.Equal(got, []int{1, 0, 1}) {
		t.Errorf("added %v", got)
	}
}

func TestThePaceCatchesUpAfterAKillBetweenTheTwoFiles(t *testing.T) {
	dir := datadir.Dir(t.TempDir())
	add(t, dir, record(1))
	before, _ := dir.Read(ledger.PaceFile)
	add(t, dir, record(2))
	write(t, dir, ledger.PaceFile, before)
	add(t, dir, record(2))
	wantSteps(t, dir, "shop", 1, 2)
}

func TestThePaceGoesOnWhenTheLogIsDeleted(t *testing.T) {
	dir := datadir.Dir(t.TempDir())
	add(t, dir, record(1))
	write(t, dir, ledger.DoneFile, nil)
	add(t, dir, record(2))
	wantSteps(t, dir, "shop", 1, 2)
}

func TestTheLogIsBoundedAndWhatItForgotStaysOut(t *testing.T) {
	dir := datadir.Dir(t.TempDir())
	var records []ledger.Record
	for n := range ledger.MaxRecords + 20 {
		records = append(records, record(n+1))
	}
	add(t, dir, records...)
	data, _ := dir.Read(ledger.DoneFile)
	if lines, again := bytes.Count(data, []byte("\n")), add(t, dir, records...); lines != ledger.MaxRecords || again != 0 {
		t.Errorf("it has %d lines, and took %d plans again", lines, again)
	}
}

func TestARecordIsBoundedAndHoldsNoTitle(t *testing.T) {
	stages := slices.Repeat([]plan.StageTime{{Name: "Secret", Time: time.Second}}, plan.MaxSteps)
	got := ledger.NewRecord(plan.Receipt{Stages: stages, StepTimes: slices.Repeat([]time.Duration{time.Hour}, plan.MaxSteps)}, ledger.Origin{})
	line, err := json.Marshal(got)
	if err != nil || len(line) > 4<<10 || bytes.Contains(line, []byte("Secret")) || got.StageMs[49] != 451_000 {
		t.Errorf("%d bytes, %v: %s", len(line), err, line)
	}
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	for _, name := range []string{ledger.DoneFile, ledger.PaceFile} {
		for text, cause := range map[string]string{`{"version":1,"at`: name, "\x00\x00": name, `{"version":2}`: "newer Headway"} {
			dir := datadir.Dir(t.TempDir())
			write(t, dir, name, []byte(text))
			_, err := ledger.Add(dir, []ledger.Record{record(1)}, time.Time{})
			if after, _ := dir.Read(name); err == nil || !strings.Contains(err.Error(), cause) || string(after) != text || ledger.Check(dir) == nil {
				t.Errorf("%s held %q and now %q, with error %v", name, text, after, err)
			}
		}
	}
}

func TestTheStoredSamplesOpenHoweverTheyAreSaved(t *testing.T) {
	const project = "1f0dc4a9d6e0b1b7c3a2e5f4d8c7b6a5948372615f0e1d2c3b4a59687766554f"
	for _, lineEnd := range []string{"\n", "\r\n\r\n"} {
		dir := datadir.Dir(t.TempDir())
		for name, sample := range map[string]string{ledger.DoneFile: "done-v1.jsonl", ledger.PaceFile: "pace-v1.json"} {
			data, err := os.ReadFile("../../../testdata/formats/" + sample)
			if err != nil {
				t.Fatal(err)
			}
			write(t, dir, name, []byte("\ufeff"+strings.ReplaceAll(string(data), "\n", lineEnd)))
		}
		wantSteps(t, dir, project, 60, 90)
		add(t, dir) // takes in the second line, which the pace sample lacks
		wantSteps(t, dir, project, 30, 60, 90)
	}
}
