package view_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

func busySession() plan.Status {
	now := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	status := plan.Status{At: now, Plans: []plan.Plan{underWay()}, Agents: 3, Receipts: []plan.Receipt{landed()}}
	status.Jobs = []plan.Job{
		{
			Kind: plan.Subagent, Background: true, Name: "ada", Purpose: "Audit the API", Doing: "Read routes.go",
			StartedAt: now.Add(-8 * time.Second), ActiveAt: now,
		},
		{Kind: plan.Subagent, Background: true, Purpose: "Check the docs", StartedAt: now.Add(-5 * time.Minute)},
		{Kind: plan.Subagent, Purpose: "In the foreground", ActiveAt: now},
		{Kind: plan.Teammate, Name: "lin"},
	}
	for i := range 6 {
		status.Jobs = append(status.Jobs, plan.Job{Kind: plan.Command, Background: true, Purpose: "serve " + strconv.Itoa(i), StartedAt: now})
	}
	return status
}

func pane(status plan.Status, o view.PaneOptions) string {
	var text strings.Builder
	for _, row := range view.Pane(status, o) {
		text.WriteString("\n" + strings.TrimRight(row.Plain(), " "))
	}
	return text.String()
}

func TestTheDockedPane(t *testing.T) {
	status := busySession()
	status.Skipped = []string{"a list of more than 500 steps"}
	o := view.PaneOptions{Options: view.Options{Width: 50}, Buttons: true, Zone: time.FixedZone("", 3600)}
	same(t, pane(status, o), `
Plan · 2 of 6 steps · 9m 13s of work
~3m left, landing around 10:03
Likely 2–14m left, from 2 steps this session and
40 steps of this project's history.

Build
├─ [x] Add the handler  58s
│  └─ [x] Parse the query  1m 3s
└─ [>] Wire the routes @ada  7m 12s
Verify
├─ [ ] Write the tests  ready
└─ [ ] Run the suite
   └─ blocked by @ada, Write the tests
Other steps
└─ [ ] Tag a release

Background subagents (1 running · 1 stalled)
├─ ● @ada Audit the API · 8s
│    Read routes.go
└─ stalled Check the docs · 5m

Background commands (6)
├─ serve 0 · 0s
├─ serve 1 · 0s
├─ serve 2 · 0s
├─ serve 3 · 0s
├─ serve 4 · 0s
… and 1 more

Teammates @lin

Finished
Plan done in 4m 12s, 18s ahead of estimate. Build
2m 1s · Verify 2m 11s

Left out: a list of more than 500 steps

Hide line`)
}

func TestAFullPaneIsSideBySideFrom120Columns(t *testing.T) {
	for columns, want := range map[int]bool{119: false, 120: true} {
		text := pane(busySession(), view.PaneOptions{Options: view.Options{Width: columns}, Full: true})
		if got := strings.Contains(strings.Split(text, "\n")[1], " │ Background subagents"); got != want {
			t.Errorf("at %d columns:%s", columns, text)
		}
	}
}

func TestALongListShowsTenStepsAroundTheCurrentOne(t *testing.T) {
	p := plan.Plan{State: plan.Working, Current: 20}
	for i := range 40 {
		p.Steps = append(p.Steps, plan.Step{Title: "Step " + strconv.Itoa(i), Stage: plan.NoStage})
	}
	status := plan.Status{Plans: []plan.Plan{p}}
	text := pane(status, view.PaneOptions{Buttons: true})
	if !strings.Contains(text, "\n\n├─ [ ] Step 17\n") || !strings.HasSuffix(text, "Step 26\n… and 30 more\n\nHide line  Show all") {
		t.Error(text)
	}
	if all := pane(status, view.PaneOptions{All: true}); strings.Count(all, "] Step") != 40 {
		t.Error(all)
	}
}

func TestWithTheRangeOffThePaneHasNoneEither(t *testing.T) {
	p := underWay()
	p.Estimate.Firm = false
	text := pane(plan.Status{Plans: []plan.Plan{p}}, view.PaneOptions{Options: view.Options{NoRange: true}})
	if !strings.Contains(text, "estimating...\n\nBuild") {
		t.Error(text)
	}
}

func TestAnEmptyPaneSaysWhyAndWhatTheListToolsCost(t *testing.T) {
	text := pane(plan.Status{}, view.PaneOptions{NoListTools: true, Buttons: true})
	for _, want := range []string{"has no list tools", "spends tokens", "Turn on list tools"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:%s", want, text)
		}
	}
}
