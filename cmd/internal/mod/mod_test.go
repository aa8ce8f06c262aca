package mod_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/mod"
)

func TestOnlyWorkIsOnTheClock(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(h *host)
		counted   time.Duration
	}{
		"a permission prompt": {meanwhile: func(h *host) {
			h.state("waiting")
			h.pass(time.Hour)
			h.state("busy")
		}},
		"the pause between turns, with a slash command in it": {meanwhile: func(h *host) {
			h.endTurn()
			h.state("busy")
			h.pass(time.Minute)
			h.state("idle")
			h.beginTurn("composer")
		}},
		"a pause that a background job ends": {counted: 4 * time.Minute, meanwhile: func(h *host) {
			h.endTurn()
			h.pass(4 * time.Minute)
			h.beginTurn("task-notification")
		}},
		"a sleep that stops the steady clock": {meanwhile: func(h *host) { h.wall = h.wall.Add(8 * time.Hour) }},
		"a sleep that does not":               {meanwhile: func(h *host) { h.skip(8 * time.Hour) }},
		"a sleep while the line is hidden": {meanwhile: func(h *host) {
			h.send("command", fields{"text": "hide"})
			h.pass(2 * time.Second)
			h.wall = h.wall.Add(8 * time.Hour)
		}},
		"a wall clock that is set back": {meanwhile: func(h *host) { h.wall = h.wall.Add(-time.Hour) }},
		"a reload":                      {meanwhile: func(h *host) { h.load(nil) }},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, nil).begin()
			h.pass(time.Minute)
			c.meanwhile(h)
			h.pass(time.Minute)
			if got, want := h.land(), 2*time.Minute+c.counted; (got - want).Abs() > 3*time.Second {
				t.Errorf("the plan took %v, want %v", got, want)
			}
		})
	}
}

func TestTimerRunsOnlyWhileSomethingMoves(t *testing.T) {
	for name, c := range map[string]struct {
		then  func(h *host)
		ticks bool
	}{
		"Claude works":       {func(*host) {}, true},
		"Claude is idle":     {(*host).endTurn, false},
		"Claude waits":       {func(h *host) { h.state("waiting") }, false},
		"the line is hidden": {func(h *host) { h.send("command", fields{"text": "hide"}) }, false},
		"the plan is done":   {func(h *host) { h.land() }, false},
		"it was cleared":     {func(h *host) { h.send("end", fields{"reason": "clear"}) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, nil).begin()
			c.then(h)
			h.pass(5 * time.Second)
			h.ticks = 0
			if h.pass(time.Minute); h.ticks > 60 || (h.ticks > 0) != c.ticks {
				t.Errorf("the timer fired %d times in a minute", h.ticks)
			}
		})
	}
}

func TestHiddenPlanStillGetsItsReceipt(t *testing.T) {
	h := newHost(t, nil).begin()
	h.send("command", fields{"text": " Hide "})
	h.pass(time.Minute)
	h.land()
	if len(h.toasts) != 1 || !strings.HasPrefix(h.toasts[0], "Plan done in 1m") {
		t.Errorf("toasts: %q", h.toasts)
	}
}

func TestRewindTakesThePlanBackButNotTheCountOfPlans(t *testing.T) {
	h := newHost(t, nil).begin()
	h.finish(1)
	kept := h.kept
	h.land()
	h.endTurn()

	h.send("restore", nil, kept)
	h.wantLine("Wire the routes (1/3)")
	h.land()
	if seq := h.done[1].Get("seq").Int(); seq != 2 {
		t.Errorf("the second headway.done has seq %d", seq)
	}

	h.finish(1)
	h.send("restore", nil, "")
	h.wantLine("")
}

func TestUnreadableHistoryIsReportedAndLeftAlone(t *testing.T) {
	for _, stored := range []string{`{"version":99}`, `{"version":1,"projects":[`} {
		h := newHost(t, nil)
		h.snapshot, h.history = "", stored
		h.load(nil)
		h.begin().pass(time.Minute)
		h.land()
		if pane := h.draw("pane"); h.history != stored || !strings.Contains(pane, "Left out:") {
			t.Errorf("%s became %s, and the pane says:\n%s", stored, h.history, pane)
		}
	}
}

func TestNotifyTellsOfEachWaitAndLandingOnce(t *testing.T) {
	for notify, want := range map[bool]int{false: 0, true: 2} {
		h := newHost(t, fields{"notify": notify}).begin()
		h.state("waiting")
		h.state("waiting")
		h.load(fields{"notify": notify})
		h.state("busy")
		if h.land(); len(h.notices) != want {
			t.Errorf("with notify %v: %q", notify, h.notices)
		}
	}
}

func FuzzHandle(f *testing.F) {
	f.Add(`{"type":"call","tool":"TodoWrite"}`+"\n"+`{"todos":[{"content":"a","status":"completed"}]}`, `{"type":"tick","uptime":9000}`)
	f.Add(`{"type":"restore"}`+"\n"+`{"version":1,"lists":[{"phase":"running","steps":[{"key":1,"title":"a","stage":-1,"state":"pending"}]}]}`, `{"type":"press","name":"dismiss::"}`)
	f.Add(`{"type":"turnStart","text":"Implement the following plan:\n\n# A\n1. Edit a.go"}`, `{"type":"spawn","agent":"a","background":true}`)
	f.Add(`{"type":"start","options":{"style":"wide","lingerSeconds":1e99}}`+"\n"+`{"version":1}`+"\t"+`{"version":1}`, `{"type":"learn","lesson":[-1,5]}`)
	f.Add(`{"type":"call","tool":"Bash","failed":true,"text":"Exit code 1"}`+"\n"+`{"command":"npm test"}`, `{"type":"draw","site":"pane","columns":3}`)
	f.Fuzz(func(t *testing.T, first, second string) {
		var core mod.Mod
		for _, message := range []string{
			`{"type":"start"}`, first, second,
			`{"type":"draw","site":"band","columns":40}`, `{"type":"draw","site":"pane","placement":"full","columns":130}`,
		} {
			if reply := core.Handle(message); !json.Valid(reply) {
				t.Fatalf("the reply to %q is %q", message, reply)
			}
		}
	})
}
