package view_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mattn/go-runewidth"
	"pgregory.net/rapid"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/estimate"
	"github.com/headway/headway/plan"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func underWay() plan.Plan {
	return plan.Plan{
		State: plan.Working, Stages: []string{"Build", "Verify"}, Current: 2, Done: 2,
		Elapsed: 553 * time.Second, OnStep: 432 * time.Second,
		Steps: []plan.Step{
			{ID: "1", Title: "Add the handler", State: plan.Completed, Time: 58 * time.Second},
			{ID: "2", Title: "Parse the query", State: plan.Completed, Time: 63 * time.Second, Depth: 1},
			{ID: "3", Title: "Wire the routes", State: plan.InProgress, Owner: "ada"},
			{ID: "4", Title: "Write the tests", State: plan.Pending, Stage: 1, BlockedBy: []string{"1"}},
			{ID: "5", Title: "Run the suite", State: plan.Pending, Stage: 1, BlockedBy: []string{"3", "4"}},
			{ID: "6", Title: "Tag a release", State: plan.Pending, Stage: plan.NoStage},
		},
		Estimate: estimate.Estimate{
			Left: 3 * time.Minute, Low: 130 * time.Second, High: 14 * time.Minute, Firm: true,
			Basis: estimate.Basis{PlanSteps: 2, HistorySteps: 40},
		},
	}
}

func unlisted(p *plan.Plan) { p.List.Source, p.Estimate.Firm = plan.PlanMode, false }

var states = map[string]func(*plan.Plan){
	"Build · Wire the routes (2/6) ▰▰▱▱▱▱ ~3m left":                    func(*plan.Plan) {},
	"Build · Wire the routes (2/6) ▰▰▱▱▱▱ <1m left":                    func(p *plan.Plan) { p.Estimate.Left = 59 * time.Second },
	"Build · Wire the routes (2/6) ▰▰▱▱▱▱ ~2h 10m left":                func(p *plan.Plan) { p.Estimate.Left = 127 * time.Minute },
	"Build · Wire the routes (2/6) ▰▰▱▱▱▱ estimating... 2–14m":         func(p *plan.Plan) { p.Estimate.Firm = false },
	"Build · Wire the routes (2/6) ▰▰▱▱▱▱ plan revised +2 −1":          func(p *plan.Plan) { p.Revision = plan.Revision{Added: 2, Removed: 1} },
	"Build · Wire the routes (2/6) ▰▰▱▱▱▱ 7m 12s on this step · 2–14m": func(p *plan.Plan) { p.Overdue = true },
	"Build · Wire the routes (2/6) ▰▰▱▱▱▱ paused":                      func(p *plan.Plan) { p.State, p.Overdue = plan.Idle, true },
	"? Build · Wire the routes (2/6) ▰▰▱▱▱▱ needs you":                 func(p *plan.Plan) { p.State = plan.Waiting },
	"✕ Build · Wire the routes (2/6) ▰▰▱▱▱▱ npm test failed":           func(p *plan.Plan) { p.State, p.Failure = plan.Failed, "npm test" },
	"api · Tag a release (2/6) ▰▰▱▱▱▱ ~3m left":                        func(p *plan.Plan) { p.List.Name, p.Current = "api", 5 },
	"Phase 1: Build (2/6) ▰▰▱▱▱▱ ~3m left":                             func(p *plan.Plan) { p.Steps[2].Title = "Phase 1: Build" },
	"✓ Done (6/6) ▰▰▰▰▰▰":                                              func(p *plan.Plan) { p.State, p.Done, p.Current = plan.Done, 6, -1 },
	"Plan approved · 2 stages, 6 steps":                                func(p *plan.Plan) { unlisted(p); p.State = plan.Approved },
	"Build · Wire the routes · 3 of 8 files ▰▰▰▱▱▱▱▱ estimating... 2–14m": func(p *plan.Plan) {
		unlisted(p)
		p.Files = plan.FileCount{Edited: 3, Named: 8}
	},
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEachStateOfTheLine(t *testing.T) {
	for want, change := range states {
		p := underWay()
		change(&p)
		same(t, view.Line(p, 0, view.Options{}).Plain(), want)
	}
}

func TestEachLookOfTheLine(t *testing.T) {
	p := underWay()
	p.Estimate.Firm = false
	for want, o := range map[string]view.Options{
		"Build · Wire the routes (2/6) ▰▰▱▱▱▱ estimating... · 3 agents ×":                      {NoRange: true, Dismissible: true},
		"Build - Wire the routes (2/6) ##---- estimating... 2-14m - 3 agents":                  {Style: view.ASCII},
		"Build, Wire the routes, 2 of 6 steps done, estimating... 2 to 14 minutes, 3 agents":   {ScreenReader: true},
		"● Build · Wire the routes  ━━━━━━━━━━─────────────────────  2/6   33%  estimating...": {Style: view.Wide, Width: 94},
	} {
		same(t, view.Line(p, 3, o).Plain(), want)
	}
}

func TestANarrowLineGivesWayInOrder(t *testing.T) {
	p := underWay()
	p.Estimate.Firm = false
	for width, want := range map[int]string{
		67: "Build · Wire the routes (2/6) ▰▰▱▱▱▱ estimating... 2–14m · 3 agents",
		66: "Build · Wire the routes (2/6) ▰▰▱▱▱▱ estimating... · 3 agents",
		60: "Build · Wire the routes (2/6) ▰▰▱▱▱▱ estimating...",
		49: "Wire the routes (2/6) ▰▰▱▱▱▱ estimating...",
		36: "Wire the… (2/6) ▰▰▱▱▱▱ estimating...",
		30: "Wire the routes (2/6) ▰▰▱▱▱▱",
		18: "Wire… (2/6) ▰▰▱▱▱▱",
		10: " (2/6) ▰▱▱",
	} {
		same(t, view.Line(p, 3, view.Options{Width: width}).Plain(), want)
	}
}

func TestAWideTitleIsCutBetweenGraphemes(t *testing.T) {
	const coder = "👩\u200d💻"
	p := underWay()
	p.Steps[2].Title = "設定を更新する " + strings.Repeat(coder, 4)
	same(t, view.Line(p, 0, view.Options{Width: 40}).Plain(), "設定を更新する "+coder+"… (2/6) ▰▰▱▱▱▱ ~3m left")
}

func TestTheTwoNewestListsThatAreNotDismissedAreDrawn(t *testing.T) {
	var status plan.Status
	for _, name := range []string{"hidden", "api", "ui", "docs"} {
		p := underWay()
		p.List.Name, p.Dismissed = name, name == "hidden"
		status.Plans = append(status.Plans, p)
	}
	var names []string
	for _, row := range view.Lines(status, view.Options{}) {
		names = append(names, row.List.Name)
	}
	same(t, strings.Join(names, " "), "api ui")
}

func TestAShareIsNeverFullEarlyNorEmptyLate(t *testing.T) {
	for _, c := range []struct{ done, total, scale, want int }{
		{0, 200, 12, 0}, {1, 200, 12, 1}, {199, 200, 12, 11}, {199, 200, 100, 99}, {200, 200, 100, 100}, {2, 6, 6, 2},
	} {
		if got := view.Share(c.done, c.total, c.scale); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestLineAndPaneFitEveryWidth(t *testing.T) {
	anyState := rapid.SampledFrom(slices.Sorted(maps.Keys(states)))
	anyText := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("a 設é\u0301👩\u200d💻❤\ufe0f🇯🇵\x1b"))))
	terminal := runewidth.Condition{StrictEmojiNeutral: true}
	rapid.Check(t, func(t *rapid.T) {
		status, text := busySession(), plan.Clean(anyText.Draw(t, "text"))
		p := &status.Plans[0]
		states[anyState.Draw(t, "state")](p)
		p.Steps[2].Title, p.Stages[0], status.Jobs[0].Purpose, status.Skipped = text, text+"!", text, []string{text}
		o := view.Options{
			Style:        rapid.SampledFrom([]view.Style{view.Compact, view.Wide, view.ASCII}).Draw(t, "style"),
			ScreenReader: rapid.IntRange(0, 5).Draw(t, "reader") == 5, Dismissible: rapid.Bool().Draw(t, "button"),
		}
		for o.Width = 1; o.Width <= 250; o.Width++ {
			rows := view.Lines(status, o)
			if o.Width%7 == 1 {
				rows = append(rows, view.Pane(status, view.PaneOptions{Options: o, Full: true, Buttons: true})...)
			}
			for _, row := range rows {
				if terminal.StringWidth(row.Plain()) > o.Width {
					t.Fatalf("%q is wider than %d", row.Plain(), o.Width)
				}
			}
		}
	})
}

func TestEachColourIsReset(t *testing.T) {
	p := underWay()
	p.State = plan.Waiting
	same(t, view.Line(p, 0, view.Options{}).ANSI(),
		"\x1b[33m? \x1b[0m\x1b[2mBuild · \x1b[0mWire the routes (2/6) \x1b[33m▰▰\x1b[0m\x1b[2m▱▱▱▱\x1b[0m\x1b[1;33m needs you\x1b[0m")
}

func TestRanges(t *testing.T) {
	for want, e := range map[string]estimate.Estimate{
		"<1m":    {Low: 5 * time.Second, High: 50 * time.Second},
		"<1–3m":  {Low: 20 * time.Second, High: 130 * time.Second},
		"40m–3h": {Low: 40 * time.Minute, High: 150 * time.Minute},
		"2–9h":   {Low: 7300 * time.Second, High: 500 * time.Minute},
	} {
		same(t, view.Options{}.Range(e), want)
	}
}

func BenchmarkLines(b *testing.B) {
	status := busySession()
	for b.Loop() {
		view.Lines(status, view.Options{Width: 115})
	}
}
