package cli

import (
	"flag"
	"fmt"
	"io"
	"strings"
)

// completeWord is the first argument with which the scripts below ask what may
// follow the words typed so far. With no answer they offer file names.
const completeWord = "__complete"

const bashScript = `_PROGRAM() {
	local IFS=$'\n'
	COMPREPLY=($(PROGRAM __complete "${COMP_WORDS[@]:1:COMP_CWORD}" | cut -f1))
}
complete -o default -F _PROGRAM PROGRAM
`

const zshScript = `#compdef PROGRAM
_PROGRAM() {
	local -a offers
	offers=(${(f)"$(PROGRAM __complete "${(@)words[2,CURRENT]}")"})
	offers=("${(@)offers/$'\t'/:}")
	if (( $#offers )); then _describe PROGRAM offers; else _files; fi
}
if [[ $funcstack[1] == _PROGRAM ]]; then _PROGRAM; else compdef _PROGRAM PROGRAM; fi
`

const fishScript = `function __PROGRAM_offers
	set -l word (commandline -ct)
	PROGRAM __complete (commandline -opc)[2..] "$word" | string match -e ''
	or __fish_complete_path "$word"
end
complete -c PROGRAM -f -a '(__PROGRAM_offers)'
`

func completionCommand(program string) Command {
	shell := func(name, script string) Command {
		return Command{Name: name, Summary: "Print the script for " + name, Setup: NoFlags(func(env Env, _ []string) error {
			_, err := io.WriteString(env.Stdout, strings.ReplaceAll(script, "PROGRAM", program))
			return err
		})}
	}
	return Command{
		Name:     "completion",
		Summary:  "Print a script that completes commands and flags in a shell",
		Help:     "Put one of the examples in your shell's start-up file.",
		Commands: []Command{shell("bash", bashScript), shell("zsh", zshScript), shell("fish", fishScript)},
		Examples: []string{
			`eval "$(` + program + ` completion bash)"`,
			`eval "$(` + program + ` completion zsh)"`,
			program + " completion fish | source",
		},
	}
}

// complete prints the commands or flags that begin with the last of words, each
// with a tab and its description.
func (c Command) complete(env Env, words []string) {
	if len(words) == 0 {
		return
	}
	typed, partial := words[:len(words)-1], words[len(words)-1]
	if len(typed) > 0 && typed[0] == "help" {
		typed = typed[1:]
	}
	offer := func(word, description string) {
		if strings.HasPrefix(word, partial) {
			fmt.Fprintf(env.Stdout, "%s\t%s\n", word, description)
		}
	}
	command, path, rest := c.find(typed)
	switch {
	case strings.HasPrefix(partial, "-"):
		flags, _ := command.setUp()
		flags.VisitAll(func(f *flag.Flag) {
			_, usage := flag.UnquoteUsage(f)
			offer("--"+f.Name, usage)
		})
		offer("--help", "show the flags and examples")
		if path == c.Name {
			offer("--version", "print the version")
		}
	case len(rest) == 0:
		for _, sub := range command.Commands {
			offer(sub.Name, sub.Summary)
		}
	}
}
