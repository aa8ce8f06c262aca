package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/hostsettings"
	"github.com/headway/headway/plan/claude"
)

// An examination holds what the checks of Claude Code's side share.
type examination struct {
	*setup

	host      claudeCode
	hostError error
	// layers are the settings that apply in this folder, the strongest first.
	layers []*hostsettings.File
}

func newExamination() (*examination, error) {
	s, err := newSetup()
	if err != nil {
		return nil, err
	}
	e := &examination{setup: s}
	for _, name := range []string{"settings.local.json", "settings.json"} {
		path, _ := filepath.Abs(filepath.Join(".claude", name))
		if home, _ := os.UserHomeDir(); filepath.Dir(path) == filepath.Join(home, ".claude") {
			continue // a config folder, and no project's
		}
		layer, err := hostsettings.Read(path)
		if err != nil {
			return nil, err
		}
		e.layers = append(e.layers, layer)
	}
	e.layers = append(e.layers, s.Settings)
	e.host, e.hostError = findHost()
	return e, nil
}

// setting returns the value that Claude Code uses here, and the file that gives it.
func (e *examination) setting(path ...string) (gjson.Result, string) {
	for _, layer := range e.layers {
		if value := layer.Get(path); value.Exists() {
			return value, layer.Path()
		}
	}
	return gjson.Result{}, ""
}

func (e *examination) variable(name string) string {
	value, _ := e.setting("env", name)
	return cmp.Or(value.String(), os.Getenv(name))
}

func (e *examination) checkHost() finding {
	const fix = "run 'claude update', or use 'headway install --statusline'"
	switch {
	case e.hostError != nil:
		return problem(e.hostError.Error(), "install Claude Code, or add its folder to the PATH")
	case e.host.runsMods():
		return fine(e.host.version)
	case e.hasStatusLine():
		return note(e.host.version+" is too old for the mod, which needs "+oldestHost, "run 'claude update'")
	default:
		return problem(e.host.version+" is too old for the mod, which needs "+oldestHost, fix)
	}
}

func (e *examination) checkSettings() finding {
	if value, file := e.setting("disableAllHooks"); value.Bool() {
		return problem("disableAllHooks turns off mods, hooks and the status line", "remove it from "+file)
	}
	return fine(e.Settings.Path())
}

func (e *examination) checkMod() finding {
	if e.hostError != nil {
		return note("cannot be checked without Claude Code", "")
	}
	mod, err := e.host.mod()
	switch {
	case err != nil && e.host.runsMods():
		return problem(err.Error(), "run 'claude doctor'")
	case mod.ID == "" && (e.hasStatusLine() || e.hasMirror()):
		return fine("not installed")
	case mod.ID == "":
		return problem("not installed", "run 'headway install'")
	case !mod.Enabled:
		return problem("installed, but disabled", "run 'claude plugin enable "+hostsettings.ModID+"'")
	case len(mod.Errors) > 0:
		return problem(strings.Join(mod.Errors, "\n"), "run 'headway install'")
	}
	if stale, _ := e.staleModFiles(); len(stale) > 0 && e.modSource() == e.marketplace() {
		return problem("the installed copy is not the one in this binary", "run 'headway install'")
	}
	return fine(mod.Version + ", enabled")
}

func (e *examination) checkStatusLine() finding {
	const fix = "run 'headway install --statusline'"
	words, ours := e.statusLineWords()
	if !ours {
		return fine("not set up")
	}
	if err := runnable(words[0]); err != nil {
		return problem(err.Error(), fix)
	}
	command, file := e.setting("statusLine", "command")
	if _, ours := e.Program.Recognize(command.Str, "statusline"); !ours {
		return problem("this project has another status line in its place", "remove statusLine from "+file)
	}
	if e.Settings.Get(statusLinePath("refreshInterval")).Float() <= 0 {
		return problem("it has no refreshInterval, so it does not count down", fix)
	}
	return fine("set up")
}

func (e *examination) checkHooks() finding {
	fix, found := "run 'headway install --statusline'", "set up"
	if e.hasMirror() {
		fix, found = "run 'headway install --mirror'", "set up, with the mirror"
	}
	hooks := e.hooks()
	if len(hooks) == 0 && !e.hasStatusLine() {
		return fine("not set up: the mod needs none")
	}
	var missing []string
	for _, event := range claude.HookEvents() {
		i := slices.IndexFunc(hooks, func(h hostsettings.Hook) bool { return h.Event == event && h.Matcher == "" })
		if i < 0 {
			missing = append(missing, event)
			continue
		}
		words, _ := e.Program.Recognize(hooks[i].Command, "hook")
		if err := runnable(words[0]); err != nil {
			return problem(err.Error(), fix)
		}
	}
	if len(missing) > 0 {
		return problem("missing for "+strings.Join(missing, ", "), fix)
	}
	return fine(found)
}

// runnable checks the first word of a saved command, as a shell would find it.
func runnable(word string) error {
	if rest, ok := strings.CutPrefix(word, "~/"); ok {
		word = "$HOME/" + rest
	}
	if _, err := exec.LookPath(word); err == nil {
		return nil
	}
	if _, err := exec.LookPath(os.ExpandEnv(word)); err != nil {
		return fmt.Errorf("the settings call %s, which cannot be run", word)
	}
	return nil
}

func (e *examination) checkListTools() finding {
	const variable = "CLAUDE_CODE_ENABLE_TODO_TOOLS"
	if slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(e.variable(variable))) {
		return fine("turned on by " + variable)
	}
	if option, _ := e.setting("pluginConfigs", hostsettings.ModID, "options", "taskTools"); option.Bool() && e.Settings.ModEnabled() {
		return fine("turned on by the mod's taskTools option")
	}
	setting, _ := e.setting("model")
	model := cmp.Or(e.variable("ANTHROPIC_MODEL"), setting.Str)
	if hasListTools(model) {
		return fine(model + " has them")
	}
	return note("Claude Code gives its current models none, so the line shows only approved plans",
		`add "env": {"`+variable+`": "1"} to `+e.Settings.Path()+"\n     (keeping a list costs some tokens)")
}

// hasListTools reports whether Claude Code offers a model its list tools unasked.
// It stopped with Opus 4.8 and the fifth generation.
func hasListTools(model string) bool {
	_, name, _ := strings.Cut(model, "claude-")
	name, _, _ = strings.Cut(name, "[") // "[1m]" is the context's size
	var version []int
	for _, digits := range strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' }) {
		if n, _ := strconv.Atoi(digits); len(digits) <= 2 { // longer is a date
			version = append(version, n)
		}
	}
	return len(version) > 0 && slices.Compare(version, []int{4, 8}) < 0
}
