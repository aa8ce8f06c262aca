package main

import (
	"encoding/json"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/datadir"
)

func configCommand() cli.Command {
	return cli.Command{
		Name:    "config",
		Args:    "[KEY] [VALUE]",
		Summary: "Print the board's settings, or change one",
		Help: "VALUE is JSON, or a bare word. null goes back to the default.\n" +
			"exclude stops a project from being read; forget removes what was read before.\n" +
			"Turning infer on sends each turn's digest to Claude, which costs tokens.",
		Examples: []string{
			"headway-board config",
			`headway-board config exclude '["~/clients"]'`,
		},
		Setup: cli.NoFlags(func(env cli.Env, args []string) error {
			dir, err := datadir.Default()
			if err != nil {
				return err
			}
			var settings config.Config
			switch len(args) {
			case 0:
				settings, err = config.Load(dir)
			case 1:
				err = cli.Misusef("give a value for %s", args[0])
			default:
				settings, err = set(dir, args[0], args[1])
			}
			if err != nil {
				return err
			}
			for key, variable := range config.Overridden() {
				env.Warnf("%s is set, and decides %s", variable, key)
			}
			return printJSON(env, settings)
		}),
	}
}

func set(dir datadir.Dir, key, typed string) (config.Config, error) {
	var value any = typed
	if json.Valid([]byte(typed)) {
		value = json.RawMessage(typed)
	}
	object, err := json.Marshal(map[string]any{key: value})
	if err != nil {
		return config.Config{}, err
	}
	return config.Update(dir, object)
}
