package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/hostsettings"
)

const (
	oldestHost  = "2.1.333" // that runs the mod
	hostTimeout = 2 * time.Minute
)

// A claudeCode is the claude program on the PATH.
type claudeCode struct {
	path, version string
}

func findHost() (claudeCode, error) {
	path, err := exec.LookPath("claude")
	if err != nil {
		return claudeCode{}, errors.New("found no 'claude' on the PATH")
	}
	host := claudeCode{path: path}
	out, err := host.run("--version")
	if err != nil {
		return host, err
	}
	host.version, _, _ = strings.Cut(strings.TrimSpace(string(out)), " ")
	if versionNumbers(host.version) == nil {
		return host, fmt.Errorf("%s --version gave no version: %.80q", path, out)
	}
	return host, nil
}

func (c claudeCode) runsMods() bool {
	return slices.Compare(versionNumbers(c.version), versionNumbers(oldestHost)) >= 0
}

func versionNumbers(version string) []int {
	n := make([]int, 3)
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &n[0], &n[1], &n[2]); err != nil {
		return nil
	}
	return n
}

// A listedPlugin is what Claude Code says of an installed plugin.
type listedPlugin struct {
	ID      string   `json:"id"`
	Version string   `json:"version"`
	Enabled bool     `json:"enabled"`
	Errors  []string `json:"errors"`
}

// mod returns the mod's entry, which has no ID if it is not installed.
func (c claudeCode) mod() (listedPlugin, error) {
	out, err := c.run("plugin", "list", "--json")
	if err != nil {
		return listedPlugin{}, err
	}
	var plugins []listedPlugin
	if err := json.Unmarshal(out, &plugins); err != nil {
		return listedPlugin{}, fmt.Errorf("claude plugin list: %w", err)
	}
	if i := slices.IndexFunc(plugins, func(p listedPlugin) bool { return p.ID == hostsettings.ModID }); i >= 0 {
		return plugins[i], nil
	}
	return listedPlugin{}, nil
}

func (c claudeCode) pluginStep(args ...string) setupStep {
	args = append([]string{"plugin"}, args...)
	return setupStep{what: "run claude " + strings.Join(args, " "), do: func() error {
		_, err := c.run(args...)
		return err
	}}
}

func (c claudeCode) run(args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), hostTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.path, args...)
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	out, err := cmd.Output()
	if err != nil {
		said := strings.TrimSpace(string(out) + stderr.String())
		return nil, fmt.Errorf("claude %s: %w\n%s", strings.Join(args, " "), err, said)
	}
	return out, nil
}
