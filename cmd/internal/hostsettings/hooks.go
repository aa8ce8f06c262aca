package hostsettings

import (
	"slices"
)

// A Hook is a command that Claude Code runs on an event.
type Hook struct {
	Event   string
	Matcher string // which tools or causes it is for; "" for all
	Command string // a shell line: see [Program.Command]
	Timeout int    // seconds; 0 for Claude Code's default
}

type hookGroup struct {
	Matcher string      `json:"matcher,omitempty"`
	Hooks   []hookEntry `json:"hooks"`
}

type hookEntry struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout,omitempty"`
}

// A placedHook is a hook with where it stands in the settings.
type placedHook struct {
	Hook
	entry Path
}

// Hooks returns the hooks that run the given command of program, such as "hook".
func (f *File) Hooks(program Program, command string) []Hook {
	var hooks []Hook
	for _, placed := range f.placedHooks(program, command) {
		hooks = append(hooks, placed.Hook)
	}
	return hooks
}

// SetHooks makes want the only hooks that run the given command of program.
// With none wanted it removes them all. Other hooks stay as they are.
func (f *File) SetHooks(program Program, command string, want []Hook) error {
	missing := slices.Clone(want)
	var unwanted []Path
	for _, placed := range f.placedHooks(program, command) {
		i := slices.IndexFunc(missing, func(h Hook) bool { return h.Event == placed.Event && h.Matcher == placed.Matcher })
		if i < 0 {
			unwanted = append(unwanted, placed.entry)
			continue
		}
		if err := f.Set(append(placed.entry, "command"), missing[i].Command); err != nil {
			return err
		}
		missing = slices.Delete(missing, i, i+1)
	}
	for _, hook := range missing {
		group := hookGroup{hook.Matcher, []hookEntry{{"command", hook.Command, hook.Timeout}}}
		if err := f.add(Path{"hooks", hook.Event}, "", group, []hookGroup{group}); err != nil {
			return err
		}
	}
	for _, entry := range slices.Backward(unwanted) { // so that the earlier paths hold
		if len(members(f.Get(entry.parent()))) == 1 {
			entry = entry.parent().parent() // the group goes with its last hook
		}
		f.Restore(entry)
	}
	return nil
}

func (f *File) placedHooks(program Program, command string) []placedHook {
	var hooks []placedHook
	for _, event := range members(f.Get(Path{"hooks"})) {
		for _, group := range members(event.value) {
			for _, entry := range members(f.Get(Path{"hooks", event.key, group.key, "hooks"})) {
				line := entry.value.Get("command").Str
				if _, ok := program.Recognize(line, command); ok {
					hook := Hook{event.key, group.value.Get("matcher").Str, line, int(entry.value.Get("timeout").Int())}
					hooks = append(hooks, placedHook{hook, Path{"hooks", event.key, group.key, "hooks", entry.key}})
				}
			}
		}
	}
	return hooks
}
