package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/headway/headway/cmd/internal/hostsettings"
	"github.com/headway/headway/cmd/internal/hostsetup"
)

const oldestHost = "2.1.333" // that runs the mod

// A claudeCode is the claude program on the PATH.
type claudeCode struct {
	hostsetup.Claude

	version string
}

func findHost() (claudeCode, error) {
	path, err := hostsetup.FindClaude()
	if err != nil {
		return claudeCode{}, err
	}
	host := claudeCode{Claude: path}
	out, err := host.Run("--version")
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
	out, err := c.Run("plugin", "list", "--json")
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
