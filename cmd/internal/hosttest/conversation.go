package hosttest

import (
	"context"
	"slices"
	"sync"
	"testing"
)

// A Conversation is the model's side of one chat. Each request takes the next
// scripted turn, and is held for as long as there is none.
type Conversation struct {
	t testing.TB

	mu       sync.Mutex
	turns    []Turn
	requests []Request
	held     int
	scripted chan struct{} // closed and replaced when turns are added
}

func newConversation(t testing.TB) *Conversation {
	t.Helper()
	return &Conversation{t: t, scripted: make(chan struct{})}
}

// Reply scripts further turns, and returns at once.
func (c *Conversation) Reply(turns ...Turn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turns = append(c.turns, turns...)
	close(c.scripted)
	c.scripted = make(chan struct{})
}

// Play scripts further turns, then waits until their calls have all run and
// the request that follows is held. It returns that request.
func (c *Conversation) Play(turns ...Turn) Request {
	c.t.Helper()
	c.Reply(turns...)
	var latest Request
	Eventually(c.t, "a request after the last scripted turn", func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(c.turns) > 0 || c.held == 0 {
			return false
		}
		latest = c.requests[len(c.requests)-1]
		return true
	})
	return latest
}

// Requests returns every request so far, in order.
func (c *Conversation) Requests() []Request {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.requests)
}

// next records a request and waits for its turn. It reports false if the host hung up first.
func (c *Conversation) next(ctx context.Context, request Request) (Turn, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests = append(c.requests, request)
	c.held++
	defer func() { c.held-- }()

	for len(c.turns) == 0 && ctx.Err() == nil {
		scripted := c.scripted
		c.mu.Unlock()
		select {
		case <-scripted:
		case <-ctx.Done():
		}
		c.mu.Lock()
	}
	if ctx.Err() != nil {
		return Turn{}, false
	}
	turn := c.turns[0]
	c.turns = c.turns[1:]
	return turn, true
}
