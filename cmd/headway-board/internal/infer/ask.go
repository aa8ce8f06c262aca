package infer

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/hostsetup"
	"github.com/headway/headway/plan"
)

// workFolder is where claude runs: an empty folder in the data folder, so that
// no project's files or settings bear on it.
const workFolder = "inference"

// A reply is what claude -p prints.
type reply struct {
	Output json.RawMessage `json:"structured_output"`
	Failed bool            `json:"is_error"`
	Result string          `json:"result"`
	Errors []string        `json:"errors"`
	Usage  struct {
		Input        int `json:"input_tokens"`
		CacheWritten int `json:"cache_creation_input_tokens"`
		CacheRead    int `json:"cache_read_input_tokens"`
		Output       int `json:"output_tokens"`
	} `json:"usage"`
}

func (r reply) inputTokens() int { return r.Usage.Input + r.Usage.CacheWritten + r.Usage.CacheRead }

func ask(ctx context.Context, dir datadir.Dir, settings config.Config, prompt string) (reply, error) {
	claude, err := hostsetup.FindClaude()
	if err != nil {
		return reply{}, err
	}
	if err := os.MkdirAll(dir.Path(workFolder), datadir.FolderMode); err != nil {
		return reply{}, err
	}
	timeout := time.Duration(settings.AnalysisTimeout) * time.Millisecond
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%w: analysisTimeout is %v", ErrTimeout, timeout))
	defer cancel()
	cmd := exec.CommandContext(ctx, string(claude), "-p",
		"--model", settings.Model, "--max-turns", strconv.Itoa(settings.MaxTurns),
		"--system-prompt", instructions, "--json-schema", gjson.Get(schemaText, "@ugly").Raw, "--output-format", "json",
		"--tools", "", "--strict-mcp-config",
		"--safe-mode",              // no hook, plugin or CLAUDE.md, but the person's own sign-in
		"--no-session-persistence", // no transcript to be analysed in its turn
	)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = dir.Path(workFolder), strings.NewReader(prompt), &stderr, time.Second
	out, runErr := cmd.Output()
	if runErr != nil && ctx.Err() != nil {
		return reply{}, context.Cause(ctx)
	}
	return parseReply(out, stderr.String(), runErr)
}

func parseReply(out []byte, stderr string, runErr error) (reply, error) {
	// With the setting verbose, the reply is the last of an array of messages.
	if all := gjson.ParseBytes(out); all.IsArray() {
		out = []byte(all.Get("@reverse.0").Raw)
	}
	var r reply
	err := cmp.Or(runErr, json.Unmarshal(out, &r))
	if err == nil && !r.Failed && r.Output != nil {
		return r, nil
	}
	cause := cmp.Or(strings.Join(r.Errors, "; "), r.Result, strings.TrimSpace(stderr), "it said nothing")
	if err != nil {
		return r, fmt.Errorf("%w: %s (%w)", ErrAnswer, plan.Clean(cause), err)
	}
	return r, fmt.Errorf("%w: %s", ErrAnswer, plan.Clean(cause))
}
