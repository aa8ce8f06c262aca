// Package config holds the board's settings: their defaults, the file in the
// data folder that changes them, and the environment that overrides both.
package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Config is the board's settings. The address that the dashboard listens on
// is not one of them: only a flag can open it beyond this machine.
type Config struct {
	Port int `json:"port" env:"PORT"` // of the dashboard; 0 picks a free one

	// Exclude lists the projects that are not indexed. See [Config.Excludes].
	Exclude []string `json:"exclude" env:"EXCLUDE"`

	Infer           bool   `json:"infer"           env:"INFER"` // analyse each turn's end, which costs tokens
	Model           string `json:"model"           env:"MODEL"`
	AnalysisTimeout int    `json:"analysisTimeout" env:"ANALYSIS_TIMEOUT"`  // milliseconds
	MaxTurns        int    `json:"maxTurns"        env:"MAX_TURNS"`         // of one analysis
	MinDeltaChars   int    `json:"minDeltaChars"   env:"MIN_DELTA_CHARS"`   // less new transcript is not analysed,
	MinSummaryChars int    `json:"minSummaryChars" env:"MIN_SUMMARY_CHARS"` // nor is a shorter digest
	MaxSummaryChars int    `json:"maxSummaryChars" env:"MAX_SUMMARY_CHARS"` // of the digest
	MaxPromptChars  int    `json:"maxPromptChars"  env:"MAX_PROMPT_CHARS"`  // of the digest's part in the prompt

	RecentLinksLimit     int `json:"recentLinksLimit"     env:"RECENT_LINKS_LIMIT"`     // session links in the API
	RecentSessionsLimit  int `json:"recentSessionsLimit"  env:"RECENT_SESSIONS_LIMIT"`  // sessions in TASKS.md
	RecentCompletedLimit int `json:"recentCompletedLimit" env:"RECENT_COMPLETED_LIMIT"` // finished tasks in TASKS.md
}

// Default returns the settings that apply until they are changed.
func Default() Config {
	return Config{
		Port: 37778, Exclude: []string{},
		Model: "sonnet", AnalysisTimeout: 25000, MaxTurns: 1,
		MinDeltaChars: 2000, MinSummaryChars: 100, MaxSummaryChars: 15000, MaxPromptChars: 12000,
		RecentLinksLimit: 50, RecentSessionsLimit: 10, RecentCompletedLimit: 20,
	}
}

// ErrInvalid marks the errors that are about what the settings say.
var ErrInvalid = errors.New("invalid settings")

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
}

// modelName cannot be mistaken for a flag.
var modelName = regexp.MustCompile(`^[A-Za-z0-9][\w.:@/\[\]-]{0,199}$`)

func (c Config) validate() error {
	for _, number := range []struct {
		name             string
		value, low, high int
	}{
		{"port", c.Port, 0, 65535},
		{"analysisTimeout", c.AnalysisTimeout, 100, 3_600_000},
		{"maxTurns", c.MaxTurns, 1, 20},
		{"minDeltaChars", c.MinDeltaChars, 0, 10_000_000},
		{"minSummaryChars", c.MinSummaryChars, 0, 1_000_000},
		{"maxSummaryChars", c.MaxSummaryChars, 100, 1_000_000},
		{"maxPromptChars", c.MaxPromptChars, 100, 1_000_000},
		{"recentLinksLimit", c.RecentLinksLimit, 0, 1000},
		{"recentSessionsLimit", c.RecentSessionsLimit, 0, 1000},
		{"recentCompletedLimit", c.RecentCompletedLimit, 0, 1000},
	} {
		if number.value < number.low || number.value > number.high {
			return invalid("%s is %d, and must be from %d to %d", number.name, number.value, number.low, number.high)
		}
	}
	if !modelName.MatchString(c.Model) {
		return invalid("model is %q, and must be a model's name, such as sonnet", c.Model)
	}
	for _, pattern := range c.Exclude {
		if _, err := filepath.Match(pattern, ""); err != nil || strings.TrimSpace(pattern) == "" {
			return invalid("exclude has %q, which is not a folder, a folder's name or a pattern", pattern)
		}
	}
	return nil
}

// Excludes reports whether a project is left out: whether an entry of Exclude
// names its folder, or one above it. An entry may start with ~ and hold * and ?.
// One that is not a full path, such as clients/acme, may begin at any folder.
func (c Config) Excludes(project string) bool {
	return slices.ContainsFunc(c.Exclude, func(entry string) bool {
		entry = strings.TrimSpace(entry)
		if home, err := os.UserHomeDir(); err == nil && (entry == "~" || strings.HasPrefix(filepath.ToSlash(entry), "~/")) {
			entry = home + entry[1:]
		}
		wanted, folders := foldersOf(entry), foldersOf(project)
		for start := 0; start+len(wanted) <= len(folders) && (start == 0 || !filepath.IsAbs(entry)); start++ {
			if slices.EqualFunc(wanted, folders[start:start+len(wanted)], matches) {
				return true
			}
		}
		return false
	})
}

func foldersOf(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(filepath.Clean(path)), func(r rune) bool { return r == '/' })
}

func matches(pattern, name string) bool {
	matched, _ := filepath.Match(pattern, name) // validated
	return matched || pattern == name
}
