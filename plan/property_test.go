package plan_test

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/headway/headway/plan"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func anyOf[V any](t *rapid.T, values ...V) V { return rapid.SampledFrom(values).Draw(t, "") }

func anyItem(t *rapid.T) plan.Item {
	return plan.Item{
		ID:    anyOf(t, "1", "2", "3"),
		Title: anyOf(t, "Add the handler", "Add the handlers", "  Wire the routes", "Run the suite", ""),
		State: anyOf(t, plan.Completed, plan.Completed, plan.Pending, plan.InProgress, ""),
	}
}

func anyChange(t *rapid.T) plan.Change {
	list := anyOf(t, tasks, tasks, plan.ListID{Source: plan.Named, Name: "api"})
	item, some := anyItem(t), rapid.SliceOfN(rapid.Custom(anyItem), 0, 4).Draw(t, "items")
	flag := rapid.Bool().Draw(t, "flag")
	return anyOf[plan.Change](t,
		plan.ListWritten{List: todos, Items: some}, plan.TaskAdded{List: list, Item: item},
		plan.TaskChanged{List: list, Item: item, Upsert: flag, Blocks: []string{"2"}},
		plan.ListRead{List: tasks, Items: some}, plan.TaskRemoved{List: list, ID: item.ID},
		plan.ActivityChanged{Activity: anyOf(t, plan.Busy, plan.Resting, plan.Blocked), Missed: time.Second},
		plan.TurnStarted{ByPerson: flag}, plan.TurnEnded{Interrupted: flag},
		plan.PlanApproved{Markdown: anyOf(t, stagedPlan, "## Only\n- Run the suite", "Just do it.")},
		plan.FileEdited{Path: "/api/routes.go"}, plan.ChecksRan{Names: []string{"tsc"}, Failed: flag},
		plan.JobStarted{ID: "a1", Kind: plan.Subagent, Background: flag}, plan.JobEnded{ID: "a1"},
		plan.Missed{Change: plan.TaskChanged{List: list, Item: item, Upsert: flag}},
		plan.ListClosed{List: list}, plan.ListDismissed{List: list}, plan.Settled{}, plan.SessionEnded{}, nil,
	)
}

func anyEvents(t *rapid.T) []plan.Event {
	events := make([]plan.Event, 60)
	now := morning
	for i := range events {
		now = now.Add(anyOf(t, 0, time.Second, time.Second, time.Minute, time.Hour, -2*time.Minute))
		events[i] = plan.Event{At: now, Agent: anyOf(t, "", "", "", "a1"), Change: anyChange(t)}
	}
	return events
}

func TestAnyEventsKeepCountsSaneAndReceiptsSingle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tracker := plan.New(plan.DefaultOptions())
		ended := map[int]bool{}
		var last plan.Status
		for _, event := range anyEvents(t) {
			before := encode(t, last)
			for _, r := range tracker.Apply(event) {
				if ended[r.PlanSeq] || r.Total < 0 || slices.Min(append(r.StepTimes, 0)) < 0 {
					t.Fatalf("receipt %+v", r)
				}
				ended[r.PlanSeq] = true
			}
			status := tracker.Status(event.At)
			if status.At.Before(last.At) || encode(t, last) != before {
				t.Fatalf("time ran backwards, or an earlier status changed")
			}
			for _, p := range status.Plans {
				checkPlan(t, p)
			}
			last = status
		}
	})
}

func checkPlan(t *rapid.T, p plan.Plan) {
	done := len(slices.DeleteFunc(slices.Clone(p.Steps), func(s plan.Step) bool { return s.State != plan.Completed }))
	sane := p.Done == done && p.OnStep >= 0 && p.OnStep <= p.Elapsed &&
		p.Estimate.Low <= p.Estimate.Left && p.Estimate.Left <= p.Estimate.High
	if p.List.Source != plan.PlanMode {
		sane = sane && (p.State == plan.Done) == (done == len(p.Steps)) && (p.State == plan.Done) == (p.Current < 0)
	}
	if !sane || p.Stage() != "" && !slices.Contains(p.Stages, p.Stage()) {
		t.Fatalf("plan %+v", p)
	}
}

func TestARestoredTrackerCarriesOnLikeTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole, restored := plan.New(plan.DefaultOptions()), plan.New(plan.DefaultOptions())
		for _, event := range anyEvents(t) {
			var err error
			if restored, err = plan.Restore(restored.Snapshot(), plan.DefaultOptions()); err != nil {
				t.Fatal(err)
			}
			want := []any{whole.Apply(event), whole.Status(event.At)}
			got := []any{restored.Apply(event), restored.Status(event.At)}
			if want, got := encode(t, want), encode(t, got); got != want {
				t.Fatal(cmp.Diff(want, got))
			}
		}
	})
}

// encode writes no list and an empty one alike.
func encode(t *rapid.T, value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "[]", "null")
}

func TestCleanLeavesOnlyWhatCanBeDrawn(t *testing.T) {
	for text, want := range map[string]string{
		"  Wire\tthe\r\nroutes ":                        "Wire the routes",
		"\x1b[1;31mred\x1b[0m \x1b(Bplain":              "red plain",
		"\x1b]8;;http://x\x1b\\link\x1b]8;;\a end":      "link end",
		"safe\u202egnp.exe\u200b\u2066\U000e0041\ue000": "safegnp.exe",
		"設定 👩\u200d💻 a\u200db \xff":                     "設定 👩\u200d💻 ab \ufffd",
		strings.Repeat("é", 300):                        strings.Repeat("é", plan.MaxTitle),
	} {
		if got := plan.Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("\x1b[31m❤\ufe0f\u200d🔥\x1b]0;title\a\u009b \u200d")
	f.Fuzz(func(t *testing.T, text string) {
		clean := plan.Clean(text)
		if !utf8.ValidString(clean) || strings.ContainsFunc(clean, unicode.IsControl) ||
			utf8.RuneCountInString(clean) > plan.MaxTitle || plan.Clean(clean) != clean {
			t.Errorf("Clean(%q) = %q", text, clean)
		}
	})
}
