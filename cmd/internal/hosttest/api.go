package hosttest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// api is the Messages API, as far as Claude Code needs it.
type api struct {
	t        testing.TB
	main     *Conversation
	others   sync.Map // marker -> *Conversation
	messages atomic.Int64
}

func newAPI(t testing.TB) *api {
	t.Helper()
	return &api{t: t, main: newConversation(t)}
}

func (a *api) conversation(marker string) *Conversation {
	c, _ := a.others.LoadOrStore(marker, newConversation(a.t))
	return c.(*Conversation)
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/messages" {
		http.NotFound(w, r)
		return
	}
	request := Request(body)
	turn, ok := a.answer(r.Context(), request)
	if !ok {
		return
	}
	select {
	case <-time.After(turn.Delay):
		a.stream(w, request.Get("model").String(), turn)
	case <-r.Context().Done():
	}
}

// answer finds the turn for a request. The host's own errands, such as
// compacting, get a stock reply and use up no scripted turn.
func (a *api) answer(ctx context.Context, request Request) (Turn, bool) {
	if strings.Contains(request.Get("messages|@reverse|[0,1]").Raw, "detailed summary of the conversation") {
		return Say("<summary>The work goes on.</summary>"), true
	}
	opening := request.Get("[system,messages.0]").Raw
	for marker, c := range a.others.Range {
		if strings.Contains(opening, marker.(string)) {
			return c.(*Conversation).next(ctx, request)
		}
	}
	if len(request.Tools()) == 0 {
		return Say("ok"), true
	}
	return a.main.next(ctx, request)
}

type object = map[string]any

// stream sends a turn as server-sent events.
func (a *api) stream(w http.ResponseWriter, model string, turn Turn) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, a.encode(event))
	}
	index := 0
	block := func(start, delta object) {
		send("content_block_start", object{"index": index, "content_block": start})
		send("content_block_delta", object{"index": index, "delta": delta})
		send("content_block_stop", object{"index": index})
		index++
	}

	serial := a.messages.Add(1)
	send("message_start", object{"message": object{
		"id": fmt.Sprintf("msg_%04d", serial), "type": "message", "role": "assistant", "model": model,
		"content": []any{}, "usage": object{"input_tokens": 100, "output_tokens": 1},
	}})
	if turn.Text != "" {
		block(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": turn.Text})
	}
	stop := "end_turn"
	for _, call := range turn.Calls {
		stop = "tool_use"
		id := fmt.Sprintf("toolu_%04d_%d", serial, index)
		block(object{"type": "tool_use", "id": id, "name": call.Tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": a.encode(call.Input)})
	}
	send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 20}})
	send("message_stop", object{})
}

func (a *api) encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		a.t.Errorf("scripted turn: %v", err)
	}
	return string(data)
}

// A Request is the JSON body that Claude Code sent to the model.
type Request string

// Get picks a value by its gjson path.
func (r Request) Get(path string) gjson.Result { return gjson.Get(string(r), path) }

// Tools names the tools whose definitions were sent.
func (r Request) Tools() []string {
	var names []string
	for _, name := range r.Get("tools.#.name").Array() {
		names = append(names, name.String())
	}
	return names
}
