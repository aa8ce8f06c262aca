package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/caarlos0/env/v11"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
)

// FileName is the name of the settings file in the data folder. It holds only
// the settings that were changed.
const FileName = "board.json"

const (
	version   = 1
	envPrefix = "HEADWAY_BOARD_"
	lockWait  = 30 * time.Second
)

// values are settings as JSON, by key.
type values map[string]json.RawMessage

// Load returns the settings in force: the defaults, then the file, then the
// environment. A mistake in either is an error, never passed over: it could
// index a project that was meant to be left out.
func Load(dir datadir.Dir) (Config, error) {
	saved, err := read(dir)
	if err != nil {
		return Config{}, err
	}
	config, err := saved.config()
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", dir.Path(FileName), err)
	}
	return config.withEnvironment()
}

// Update saves the settings of a JSON object, keeps the others, and returns
// those now in force. A null goes back to the default. After an error, which is
// [ErrInvalid] if the object or the file is at fault, nothing has changed.
func Update(dir datadir.Dir, object []byte) (Config, error) {
	changes, err := decode(object)
	if err != nil {
		return Config{}, err
	}
	unlock, err := dir.Lock(FileName+".lock", time.Now().Add(lockWait))
	if err != nil {
		return Config{}, err
	}
	defer unlock()
	saved, err := read(dir)
	if err != nil {
		return Config{}, err
	}
	maps.Copy(saved, changes)
	maps.DeleteFunc(saved, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	config, err := saved.config()
	if err == nil {
		config, err = config.withEnvironment()
	}
	if err != nil {
		return Config{}, err
	}
	saved["version"] = fmt.Append(nil, version)
	data, err := json.MarshalIndent(saved, "", "  ")
	if err != nil {
		return Config{}, err
	}
	return config, dir.Write(FileName, append(data, '\n'))
}

// Overridden returns the environment variable that decides each setting that
// has one set, by the setting's key. Saving such a setting has no effect here.
func Overridden() map[string]string {
	variables := map[string]string{}
	for field := range reflect.TypeFor[Config]().Fields() {
		if name := envPrefix + field.Tag.Get("env"); os.Getenv(name) != "" {
			variables[field.Tag.Get("json")] = name
		}
	}
	return variables
}

func read(dir datadir.Dir) (values, error) {
	data, err := dir.Read(FileName)
	if err != nil {
		return nil, err
	}
	saved, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir.Path(FileName), err)
	}
	return saved, nil
}

func decode(data []byte) (values, error) {
	if data = datadir.TrimBOM(data); !utf8.Valid(data) {
		return nil, invalid("they are not UTF-8 text")
	}
	decoded := values{}
	if len(bytes.TrimSpace(data)) == 0 {
		return decoded, nil
	}
	err := json.Unmarshal(data, &decoded)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, invalid("line %d: %v", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	} else if err != nil || decoded == nil {
		return nil, invalid("they must be a JSON object")
	}
	raw, stated := decoded["version"]
	if number, _ := strconv.Atoi(string(raw)); number > version {
		return nil, invalid("their version is %d, and this program reads version %d: upgrade headway-board", number, version)
	} else if stated && number != version {
		return nil, invalid("version is %s, and must be %d", raw, version)
	}
	delete(decoded, "version")
	return decoded, nil
}

// config returns the defaults with the values applied.
func (v values) config() (Config, error) {
	config := Default()
	targets := map[string]any{}
	for field, value := range reflect.ValueOf(&config).Elem().Fields() {
		targets[field.Tag.Get("json")] = value.Addr().Interface()
	}
	for _, key := range slices.Sorted(maps.Keys(v)) {
		target, known := targets[key]
		switch {
		case key == "host":
			return Config{}, invalid("host is not a setting: only a flag of serve makes it listen beyond this machine")
		case !known:
			return Config{}, invalid("there is no setting %q%s", key, cli.DidYouMean(key, slices.Sorted(maps.Keys(targets))))
		case string(v[key]) != "null" && json.Unmarshal(v[key], target) != nil:
			return Config{}, invalid("%s is %s, and must be %s", key, v[key], kindOf(target))
		}
	}
	return config, config.validate()
}

func kindOf(target any) string {
	switch target.(type) {
	case *int:
		return "a whole number"
	case *bool:
		return "true or false"
	case *string:
		return "a string"
	default:
		return "an array of strings"
	}
}

func (c Config) withEnvironment() (Config, error) {
	if err := env.ParseWithOptions(&c, env.Options{Prefix: envPrefix}); err != nil {
		return Config{}, invalid("a %s variable: %v", envPrefix, err)
	}
	if err := c.validate(); err != nil {
		return Config{}, fmt.Errorf("a %s variable: %w", envPrefix, err)
	}
	return c, nil
}
