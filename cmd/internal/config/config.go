// Package config reads the small binary's settings: from config.json in the data
// folder, then from HEADWAY_* variables, then from flags.
package config

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/settings"
)

// File is the settings file's name in the data folder.
const File = "config.json"

const version = 1

// A Config is the settings that the mod has too, and those of the binary alone.
type Config struct {
	settings.Settings

	Mirror bool // keep markdown checklists in each project
}

// An option is a setting under each of its names.
type option struct {
	key, variable, flag string
	isSwitch            bool
	usage               string
}

var options = [...]option{
	{"style", "HEADWAY_STYLE", "style", false, "the line's `look`: compact, wide or ascii"},
	{"range", "HEADWAY_RANGE", "range", true, "show a range while estimating; on unless set to false"},
	{"lingerSeconds", "HEADWAY_LINGER_SECONDS", "linger-seconds", false, "show a finished list for so many `seconds`"},
	{"joinSeconds", "HEADWAY_JOIN_SECONDS", "join-seconds", false, "let a new task join a finished list for so many `seconds`"},
	{"mirror", "HEADWAY_MIRROR", "mirror", true, "keep checklists in the project's .claude/todos"},
}

// Load returns the settings of the file and the environment. Beside an error, which
// names each that is wrong, the others still hold.
func Load(dir datadir.Dir) (Config, error) {
	c := Config{Settings: settings.Default()}
	var errs []error
	if err := c.readFile(dir); err != nil {
		errs = append(errs, fmt.Errorf("%s: %w", dir.Path(File), err))
	}
	for _, o := range &options {
		if value := os.Getenv(o.variable); value != "" {
			if err := c.set(o.key, value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", o.variable, err))
			}
		}
	}
	return c, errors.Join(errs...)
}

func (c *Config) readFile(dir datadir.Dir) error {
	data, err := dir.Read(File)
	text := string(datadir.TrimBOM(data))
	if err != nil || strings.TrimSpace(text) == "" {
		return err
	}
	if !json.Valid([]byte(text)) {
		return syntaxError(text)
	}
	file := gjson.Parse(text)
	switch {
	case !file.IsObject():
		return errors.New("not a JSON object")
	case file.Get("version").Int() > version:
		return errors.New("written for a newer Headway")
	}
	var errs []error
	file.ForEach(func(key, value gjson.Result) bool {
		if key.Str != "version" && value.Type != gjson.Null {
			errs = append(errs, c.set(key.Str, value.String()))
		}
		return true
	})
	return errors.Join(errs...)
}

func syntaxError(text string) error {
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", strings.Count(text[:max(0, syntax.Offset-1)], "\n")+1, err)
	}
	return err
}

func (c *Config) set(key, value string) error {
	switch {
	case key == "mirror":
		return settings.SetSwitch(&c.Mirror, key, value)
	case slices.ContainsFunc(options[:], func(o option) bool { return o.key == key }):
		return c.Set(key, value)
	case slices.Contains(settings.Keys(), key):
		return fmt.Errorf("%s is a setting of the mod only", key)
	}
	var keys []string
	for _, o := range &options {
		keys = append(keys, o.key)
	}
	return fmt.Errorf("unknown setting %q%s", key, cli.DidYouMean(key, keys))
}

// Flags declares a flag for each setting. The function that it returns is [Load]
// with the flags that were given on top.
func Flags(flags *flag.FlagSet) func(datadir.Dir) (Config, error) {
	var given [][2]string
	for _, o := range &options {
		declare := flags.Func
		if o.isSwitch {
			declare = flags.BoolFunc
		}
		declare(o.flag, o.usage, func(value string) error {
			given = append(given, [2]string{o.key, value})
			return new(Config).set(o.key, value)
		})
	}
	return func(dir datadir.Dir) (Config, error) {
		c, err := Load(dir)
		for _, pair := range given {
			err = errors.Join(err, c.set(pair[0], pair[1]))
		}
		return c, err
	}
}
