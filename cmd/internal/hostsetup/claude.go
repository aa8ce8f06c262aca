package hostsetup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

const commandTimeout = 2 * time.Minute

// Claude is the path of the claude program.
type Claude string

// FindClaude returns the claude on the PATH.
func FindClaude() (Claude, error) {
	path, err := exec.LookPath("claude")
	if err != nil {
		return "", errors.New("found no 'claude' on the PATH")
	}
	return Claude(path), nil
}

// Run runs one of claude's commands, and returns its standard output.
func (c Claude) Run(args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, string(c), args...)
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	out, err := cmd.Output()
	if err != nil {
		said := strings.TrimSpace(string(out) + stderr.String())
		return nil, fmt.Errorf("claude %s: %w\n%s", strings.Join(args, " "), err, said)
	}
	return out, nil
}

// Step returns a step that runs one of claude's commands.
func (c Claude) Step(args ...string) Step {
	return Step{What: "run claude " + strings.Join(args, " "), Do: func() error {
		_, err := c.Run(args...)
		return err
	}}
}
