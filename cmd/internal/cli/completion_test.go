package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/headway/headway/cmd/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tool": func() { os.Exit(tool().Main(cli.OS(), os.Args[1:])) }})
}

// TestCompletion asks each shell that is installed what it would offer.
func TestCompletion(t *testing.T) {
	ask := map[string]string{
		"bash": `eval "$(tool completion bash)"
			read -ra COMP_WORDS <<< "$LINE"; [[ $LINE == *" " ]] && COMP_WORDS+=("")
			COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _tool; printf '%s\n' "${COMPREPLY[@]}"`,
		"zsh": `compdef() { :; }; _files() { :; }; _describe() { print -l -- ${${(P)2}%%:*}; }
			eval "$(tool completion zsh)"; words=("${(@s: :)LINE}"); CURRENT=$#words; _tool`,
		"fish": `tool completion fish | source; complete -C "$LINE" | cut -f1`,
	}
	for shell, script := range ask {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			for line, want := range map[string]string{
				"tool ta":                "task",
				"tool task ":             "add",
				"tool help task a":       "add",
				"tool task add Dig --ur": "--urgent",
				"tool --v":               "--version",
				"tool task add nothing":  "",
			} {
				cmd := exec.CommandContext(t.Context(), shell, "-c", script)
				cmd.Env = []string{"LINE=" + line, "PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(t.TempDir(), "home")}
				out, err := cmd.Output()
				if got := strings.TrimSpace(string(out)); err != nil || got != want {
					t.Errorf("%q offers %q (error %v), want %q", line, got, err, want)
				}
			}
		})
	}
}
