// Package settings holds what a person can set, the same for every front end.
package settings

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

const maxSeconds = 120

// Settings are a person's choices. Start from [Default].
type Settings struct {
	Tracker   plan.Options // lingerSeconds and joinSeconds
	Style     view.Style
	Range     bool // show the range while estimating
	Notify    bool // when a plan lands or needs the person
	TaskTools bool // give the model its list tools, which costs tokens
}

// Default returns the settings that cost nothing and say least.
func Default() Settings {
	return Settings{Tracker: plan.DefaultOptions(), Style: view.Compact, Range: true}
}

// Keys lists the names that [Settings.Set] takes.
func Keys() []string {
	return []string{"lingerSeconds", "joinSeconds", "style", "range", "notify", "taskTools"}
}

// Set changes one setting, from text as a person would type it. A number outside
// its range becomes the nearest inside. On an error nothing changes.
func (s *Settings) Set(key, value string) error {
	word := wordOf(value)
	var want string
	switch key {
	case "lingerSeconds":
		want = setSeconds(&s.Tracker.Linger, word)
	case "joinSeconds":
		want = setSeconds(&s.Tracker.Join, word)
	case "style":
		want = setStyle(&s.Style, view.Style(word))
	case "range":
		want = setSwitch(&s.Range, word)
	case "notify":
		want = setSwitch(&s.Notify, word)
	case "taskTools":
		want = setSwitch(&s.TaskTools, word)
	default:
		return fmt.Errorf("unknown setting %q", key)
	}
	return complaint(key, value, want)
}

// SetSwitch reads a front end's own on-or-off setting as [Settings.Set] would.
func SetSwitch(setting *bool, key, value string) error {
	return complaint(key, value, setSwitch(setting, wordOf(value)))
}

func wordOf(value string) string { return strings.ToLower(strings.TrimSpace(value)) }

func complaint(key, value, want string) error {
	if want != "" {
		return fmt.Errorf("%s is %q, but must be %s", key, value, want)
	}
	return nil
}

// View returns the layout's options for a width.
func (s *Settings) View(width int) view.Options {
	return view.Options{Width: width, Style: s.Style, NoRange: !s.Range}
}

// Each setter returns what it wanted if the word is something else.

func setSeconds(setting *time.Duration, word string) (want string) {
	seconds, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(seconds) {
		return "a number of seconds"
	}
	*setting = time.Duration(min(max(seconds, 0), maxSeconds) * float64(time.Second))
	return ""
}

func setStyle(setting *view.Style, style view.Style) (want string) {
	if style != view.Compact && style != view.Wide && style != view.ASCII {
		return "compact, wide or ascii"
	}
	*setting = style
	return ""
}

func setSwitch(setting *bool, word string) (want string) {
	switch word {
	case "true", "on", "yes", "1":
		*setting = true
	case "false", "off", "no", "0":
		*setting = false
	default:
		return "true or false"
	}
	return ""
}
