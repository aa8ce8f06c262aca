// Package tool gives Claude the board's task operations, as one MCP tool.
//
// Each result ends with the list that the session is working through. That is
// how the model, the mod and the status line all learn what others have changed.
package tool

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/plan/claude"
)

// ServerName is what Claude Code knows the server as.
const ServerName = "headway"

// DefinitionTokens is about what the tool's definition adds to a request.
const DefinitionTokens = 450

const description = "Keeps tasks that outlive this session and that the user and other agents share. " +
	"For work of several steps: add them, start each as you begin it, and complete it at once when it is done. " +
	"Comment on unfinished tasks for whoever takes over. Name a task by its id, not its position."

// A request is the tool's input. Its tags are sent to the model with every prompt.
type request struct {
	Action    string         `json:"action"`
	ID        store.ID       `json:"id,omitempty"`
	IDs       []store.ID     `json:"ids,omitempty"        jsonschema:"several at once"`
	Title     *string        `json:"title,omitempty"`
	Titles    []string       `json:"titles,omitempty"     jsonschema:"add several, in order"`
	Notes     *string        `json:"notes,omitempty"`
	Status    store.Status   `json:"status,omitempty"`
	Priority  store.Priority `json:"priority,omitempty"`
	Tags      *[]string      `json:"tags,omitempty"`
	Parent    *store.ID      `json:"parent,omitempty"     jsonschema:"makes a subtask"`
	BlockedBy []store.ID     `json:"blocked_by,omitempty" jsonschema:"for add, block, unblock"`
	Owner     *string        `json:"owner,omitempty"      jsonschema:"your name, for claim and comment"`
	Text      string         `json:"text,omitempty"       jsonschema:"the comment, or words to search for in list"`
	Board     string         `json:"board,omitempty"      jsonschema:"a team's board; omit for this project's"`
	Offset    int            `json:"offset,omitempty"     jsonschema:"for list"`
}

// Options say whom the tool serves.
type Options struct {
	Project string        // the root of the session's project
	Session func() string // its id, which changes with /clear and /resume; may return ""
	Changed func()        // called after each change, and must not block
}

// NewServer returns a server with the one tool.
func NewServer(board *store.Store, options Options) (*mcp.Server, error) {
	schema, err := jsonschema.For[request](nil)
	if err != nil {
		return nil, err
	}
	for _, property := range schema.Properties {
		if n := len(property.Types); n > 0 { // "or null" costs tokens and says nothing
			property.Type, property.Types = property.Types[n-1], nil
		}
	}
	schema.Properties["action"].Enum = enum(slices.Sorted(maps.Keys(actions)))
	schema.Properties["status"].Enum = enum(store.Statuses())
	schema.Properties["priority"].Enum = enum(store.Priorities())

	server := mcp.NewServer(&mcp.Implementation{Name: ServerName, Version: cli.Version()}, nil)
	mcp.AddTool(server, &mcp.Tool{
		Name: claude.BoardTool, Description: description, InputSchema: schema,
		Annotations: &mcp.ToolAnnotations{OpenWorldHint: new(false)},
		Meta:        mcp.Meta{"anthropic/alwaysLoad": true}, // or the model would have to think of searching for it
	}, (&tool{store: board, options: options}).handle)
	return server, nil
}

func enum[T ~string](values []T) []any {
	listed := make([]any, len(values))
	for i, value := range values {
		listed[i] = string(value)
	}
	return listed
}

type tool struct {
	store   *store.Store
	options Options

	mu      sync.Mutex // a session's subagents share its server
	session string
	lists   map[string]list // by board
}

func (t *tool) handle(ctx context.Context, _ *mcp.CallToolRequest, r request) (*mcp.CallToolResult, any, error) {
	if n := len(r.IDs) + len(r.Titles) + len(r.BlockedBy); n > maxBatch {
		return nil, nil, fmt.Errorf("the call names %d tasks, and the limit is %d", n, maxBatch)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if session := t.options.Session(); session != t.session || t.lists == nil {
		t.session, t.lists = session, map[string]list{}
	}

	c := &call{request: r, project: t.options.Project, session: t.session, lists: t.lists}
	action := actions[r.Action]
	work := func(tx *store.Tx) error {
		c.tx = tx
		if err := action.run(c); err != nil {
			return err
		}
		return c.follow()
	}
	var err error
	if action.reads {
		err = t.store.Read(ctx, work)
	} else if err = t.store.Write(ctx, c.actor(), work); err == nil {
		t.options.Changed()
	}
	if err != nil {
		return nil, nil, err
	}
	t.lists[c.list.board] = c.list
	return c.result(), nil, nil
}
