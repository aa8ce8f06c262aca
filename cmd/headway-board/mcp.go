package main

import (
	"cmp"
	"os"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/headway/headway/cmd/headway-board/internal/tool"
	"github.com/headway/headway/cmd/internal/cli"
)

func mcpCommand() cli.Command {
	return cli.Command{
		Name:    "mcp",
		Summary: "Serve the manage_tasks tool to Claude Code",
		Help: "It speaks MCP on standard input and output. Claude Code runs it, once\n" +
			"'headway-board install --tool' has registered it.",
		Setup: cli.NoFlags(withBoard(func(b *board, _ []string) error { return b.serveTool() })),
	}
}

func (b *board) serveTool() error {
	project, err := sessionProject()
	if err != nil {
		return err
	}
	// Claude does not wait for TASKS.md.
	changes := make(chan struct{}, 1)
	var summaries sync.WaitGroup
	summaries.Go(func() {
		for range changes {
			b.summarize()
		}
	})
	defer summaries.Wait()
	defer close(changes)

	server, err := tool.NewServer(b.store, tool.Options{
		Project: project,
		// The variable names the session that started the server, which outlives a /clear.
		Session: func() string {
			return cmp.Or(b.indexer().HostSession(os.Getppid()), os.Getenv("CLAUDE_CODE_SESSION_ID"))
		},
		Changed: func() {
			select {
			case changes <- struct{}{}:
			default:
			}
		},
	})
	if err != nil {
		return err
	}
	return server.Run(b.ctx, &mcp.StdioTransport{})
}

// sessionProject returns the project of the Claude Code that runs this command.
func sessionProject() (string, error) {
	return projectAt(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), "."))
}
