package view_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

func landed() plan.Receipt {
	return plan.Receipt{
		Seq: 1, At: time.UnixMilli(1000), Total: 252 * time.Second, Steps: 6, Estimate: 270 * time.Second,
		Stages: []plan.StageTime{{Name: "Build", Time: 121 * time.Second}, {Name: "Docs"}, {Name: "Verify", Time: 131 * time.Second}},
	}
}

func TestReceipts(t *testing.T) {
	for want, change := range map[string]func(*plan.Receipt){
		"Plan done in 4m 12s, 18s ahead of estimate. Build 2m 1s · Verify 2m 11s": func(*plan.Receipt) {},
		"Plan done in 1h 5m, 1h 1m behind estimate.":                              func(r *plan.Receipt) { r.Total, r.Stages = 65*time.Minute, nil },
		"Plan done in 4m 12s.": func(r *plan.Receipt) { r.Estimate, r.Stages = 0, []plan.StageTime{{Time: r.Total}} },
		"Turn ended after 4m 12s · 6 of 8 files": func(r *plan.Receipt) {
			r.List.Source, r.Files = plan.PlanMode, plan.FileCount{Edited: 6, Named: 8}
		},
	} {
		r := landed()
		change(&r)
		same(t, view.Receipt(r, view.Options{}), want)
	}
}

func TestAToastOrRowDropsTheStagesThatWouldBeCut(t *testing.T) {
	r := landed()
	r.Stages[2].Name = strings.Repeat("Verify it ", 8)
	want := "Plan done in 4m 12s, 18s ahead of estimate. Build 2m 1s"
	same(t, view.Toast(r, view.Options{}), want)
	same(t, view.ReceiptRow(r, view.Options{Width: 80}).Plain(), want)
}

func TestTheDoneRecord(t *testing.T) {
	r := landed()
	for _, estimate := range []string{"270000", "null"} {
		got, err := json.Marshal(view.DoneOf(r))
		if err != nil {
			t.Fatal(err)
		}
		same(t, string(got), `{"seq":1,"at":1000,"totalMs":252000,"steps":6,"stageMs":[121000,0,131000],"estimateMs":`+estimate+`}`)
		r.Estimate = 0
	}
}
