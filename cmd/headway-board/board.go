package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/index"
	"github.com/headway/headway/cmd/headway-board/internal/store"
	"github.com/headway/headway/cmd/headway-board/internal/tasksmd"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/follow"
)

// A board is what a command works on.
type board struct {
	ctx       context.Context //nolint:containedctx // a board lives for one command
	env       cli.Env
	claudeDir string
	dir       datadir.Dir
	settings  config.Config // as they were when the command began
	store     *store.Store
}

// withBoard opens the board for a command. Being killed at any point harms
// nothing, so only a command with more to clean up needs to catch signals.
func withBoard(run func(b *board, args []string) error) cli.Run {
	return func(env cli.Env, args []string) (err error) {
		b := &board{ctx: context.Background(), env: env}
		if b.claudeDir, err = datadir.ConfigFolder(); err != nil {
			return err
		}
		if b.dir, err = datadir.Default(); err != nil {
			return err
		}
		if b.settings, err = config.Load(b.dir); err != nil {
			return err
		}
		if b.store, err = store.Open(b.ctx, b.dir); err != nil {
			return err
		}
		defer func() {
			if closeErr := b.store.Close(); err == nil {
				err = closeErr
			}
		}()
		return run(b, args)
	}
}

func (b *board) indexer() *index.Indexer {
	return &index.Indexer{Store: b.store, ClaudeDir: b.claudeDir, DataDir: b.dir}
}

// change runs operations as the person, who may give a name.
func (b *board) change(name string, operations func(*store.Tx) error) error {
	err := b.store.Write(b.ctx, store.Actor{Origin: store.ByPerson, Name: name}, operations)
	if err == nil {
		b.summarize()
	}
	return err
}

// summarize rewrites TASKS.md. The change is stored by now, so a failure here
// must not make the command look as if it had failed.
func (b *board) summarize() {
	if err := tasksmd.Write(b.ctx, b.store, b.dir, b.settings); err != nil {
		b.env.Warnf("%v", err)
	}
}

// findProject returns the root of the project that a person names: one on the
// board, or else the one that a folder is in. An empty name stays empty.
func findProject(tx *store.Tx, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if name == "." {
		return projectAt(name)
	}
	root, err := tx.FindProject(name)
	if errors.Is(err, store.ErrNotFound) {
		if info, statErr := os.Stat(name); statErr == nil && info.IsDir() || filepath.IsAbs(name) {
			return projectAt(name)
		}
	}
	return root, err
}

func projectAt(folder string) (string, error) {
	folder, err := realPath(folder)
	return follow.ProjectRoot(folder), err
}

// realPath returns a folder as Claude Code records it, with its links resolved.
func realPath(folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	return folder, err
}

func printJSON(env cli.Env, value any) error {
	data, err := indentedJSON(value, "")
	if err == nil {
		_, err = fmt.Fprintf(env.Stdout, "%s\n", data)
	}
	return err
}

// indentedJSON starts each line but the first with prefix.
func indentedJSON(value any, prefix string) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetIndent(prefix, "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(data.Bytes()), err
}
