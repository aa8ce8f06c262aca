package mod_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/mod"
)

type fields = map[string]any

// A host plays the adapter's part, on clocks that a test moves.
type host struct {
	t      *testing.T
	core   mod.Mod
	wall   time.Time
	uptime time.Duration
	wakeAt time.Duration // 0 while the timer is stopped
	ticks  int

	snapshot, kept, history string
	toasts, notices         []string
	done                    []gjson.Result
}

func newHost(t *testing.T, options fields) *host {
	h := &host{t: t, wall: time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC), uptime: time.Second}
	h.load(options)
	return h
}

// load starts a new core on what the last one saved.
func (h *host) load(options fields) {
	h.core, h.wakeAt = mod.Mod{}, 0
	h.send("start", fields{"options": options, "project": "a1"}, h.snapshot, h.history)
}

func (h *host) send(kind string, with fields, attachments ...string) gjson.Result {
	h.t.Helper()
	header := fields{"type": kind, "at": h.wall.UnixMilli(), "uptime": h.uptime.Milliseconds()}
	maps.Copy(header, with)
	reply := gjson.ParseBytes(h.core.Handle(strings.Join(append([]string{h.json(header)}, attachments...), "\n")))
	if problem := reply.Get("problem"); problem.Exists() {
		h.t.Fatal(problem)
	}
	h.carryOut(reply)
	return reply
}

func (h *host) json(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		h.t.Fatal(err)
	}
	return string(data)
}

func (h *host) carryOut(reply gjson.Result) {
	if wake := reply.Get("wakeMs"); wake.Int() < 0 {
		h.wakeAt = 0
	} else if wake.Exists() {
		h.wakeAt = h.uptime + time.Duration(wake.Int())*time.Millisecond
	}
	for name, saved := range map[string]*string{"snapshot": &h.snapshot, "kept.snapshot": &h.kept, "history": &h.history} {
		if value := reply.Get(name); value.Exists() {
			*saved = value.Str
		}
	}
	for name, said := range map[string]*[]string{"toasts": &h.toasts, "notices": &h.notices} {
		for _, text := range reply.Get(name).Array() {
			*said = append(*said, text.Str)
		}
	}
	h.done = append(h.done, reply.Get("done").Array()...)
	for _, lesson := range reply.Get("lessons").Array() {
		h.send("learn", fields{"lesson": lesson.Value()}, h.history)
	}
	if reply.Get("redraw").Bool() {
		h.line()
	}
}

// pass lets time go by with the machine awake.
func (h *host) pass(d time.Duration) {
	end := h.uptime + d
	for h.wakeAt != 0 && h.wakeAt <= end {
		h.skip(max(0, h.wakeAt-h.uptime))
		h.wakeAt = 0
		h.ticks++
		h.send("tick", nil)
	}
	h.skip(end - h.uptime)
}

// skip moves both clocks on, and fires no timer.
func (h *host) skip(d time.Duration) { h.wall, h.uptime = h.wall.Add(d), h.uptime+d }

func (h *host) draw(site string) string {
	var text strings.Builder
	for _, row := range h.send("draw", fields{"site": site, "surface": "terminal", "columns": 100}).Get("rows").Array() {
		for _, piece := range row.Array() {
			text.WriteString(piece.Get("text").Str)
		}
		text.WriteString("\n")
	}
	return strings.TrimSpace(text.String())
}

func (h *host) line() string { return h.draw("band") }

func (h *host) state(status string) { h.send("state", fields{"state": fields{"status": status}}) }

func (h *host) beginTurn(origin string) {
	h.send("prompt", fields{"origin": origin})
	h.send("turnStart", nil)
}

func (h *host) endTurn() {
	h.send("turnEnd", nil)
	h.state("idle")
}

var steps = []string{"Add the handler", "Wire the routes", "Write the tests"}

// finish has Claude write its list with so many steps done.
func (h *host) finish(done int) {
	todos := make([]fields, len(steps))
	for i, title := range steps {
		todos[i] = fields{"content": title, "status": "pending"}
		if i < done {
			todos[i]["status"] = "completed"
		}
	}
	h.send("call", fields{"tool": "TodoWrite"}, h.json(fields{"todos": todos}))
}

// begin leaves Claude in mid-turn with a list that it has just written.
func (h *host) begin() *host {
	h.beginTurn("composer")
	h.finish(0)
	return h
}

// land finishes the list, and returns its working time as other mods hear it.
func (h *host) land() time.Duration {
	h.t.Helper()
	heard := len(h.done)
	h.finish(len(steps))
	h.pass(time.Minute)
	if len(h.done) != heard+1 {
		h.t.Fatalf("headway.done was written %d times, want once", len(h.done)-heard)
	}
	return time.Duration(h.done[heard].Get("totalMs").Int()) * time.Millisecond
}

func (h *host) wantLine(part string) {
	h.t.Helper()
	if line := h.line(); !strings.Contains(line, part) || part == "" && line != "" {
		h.t.Errorf("the line is %q, want %q in it", line, part)
	}
}
