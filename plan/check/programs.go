package check

import (
	"slices"
	"strings"
)

// A program says which calls of one program are checks.
type program struct {
	form   form
	verbs  words // the subcommands or targets that check
	valued words // the options that take the next argument as their value
}

// A form is where a program's arguments say what it is to do.
type form int

const (
	anyCall    form = iota
	subcommand      // the first operand
	script          // the first operand, or the one after "run"
	goals           // any operand
	targets         // any operand; with none it builds
	plugin          // the operand after "plugin"
)

// words is a set, separated by spaces, that costs nothing to set up.
type words string

func (w words) has(word string) bool {
	for member := range strings.SplitSeq(string(w), " ") {
		if member == word {
			return word != ""
		}
	}
	return false
}

func lookup(name string) (program, bool) {
	const scripts = "test build lint typecheck check"
	switch name {
	case "pytest", "jest", "vitest", "mocha", "tsc", "eslint", "ruff", "mypy", "pyright", "rspec", "phpunit":
		return program{form: anyCall}, true
	case "npm":
		return program{script, scripts, "--prefix -C -w --workspace --loglevel --registry --cache -p --package"}, true
	case "pnpm", "yarn", "bun":
		return program{script, scripts, "--prefix -C --dir --cwd -F --filter --reporter --loglevel --package"}, true
	case "just":
		return program{subcommand, "test build check lint", "-f --justfile -d --working-directory -s --show"}, true
	case "task":
		return program{subcommand, "test build check lint", "-t --taskfile -d --dir -o --output"}, true
	case "deno":
		return program{subcommand, "test check lint", "-c --config -L --log-level"}, true
	case "cargo":
		return program{subcommand, "test build check clippy", "-C -Z --config --color --manifest-path"}, true
	case "go":
		return program{subcommand, "test build vet", "-C"}, true
	case "dotnet":
		return program{subcommand, "test build", ""}, true
	case "make":
		return program{targets, "test build check", "-C --directory -f --file --makefile -I --include-dir -o -W"}, true
	case "gradle", "gradlew":
		return program{targets, "test build check", "-p --project-dir -b --build-file -x --exclude-task --tests --console"}, true
	case "mvn", "mvnw":
		return program{goals, "test package verify", "-f --file -pl --projects -P -s --settings -rf -T -D"}, true
	case "claude":
		return program{plugin, "test validate", ""}, true
	default:
		return program{}, false
	}
}

// nameOf returns the name of the check that a command is, or "".
func nameOf(args []string) string {
	name := programName(args[0])
	p, known := lookup(name)
	if !known {
		return ""
	}
	operands := skipOptions(args[1:], p.valued)
	switch p.form {
	case anyCall:
		return name
	case goals, targets:
		return p.nameByTarget(name, args[1:])
	case script:
		operands = p.scriptOf(operands)
	case plugin:
		if first(operands) != "plugin" {
			return ""
		}
		name, operands = name+" plugin", operands[1:]
	case subcommand:
	}
	// Runners call a check's variants "test:unit" and the like.
	if verb, _, _ := strings.Cut(first(operands), ":"); p.verbs.has(verb) {
		return name + " " + verb
	}
	return ""
}

// scriptOf skips what a package manager takes before a script's name.
func (p program) scriptOf(operands []string) []string {
	if first(operands) == "workspace" && len(operands) > 2 {
		operands = operands[2:]
	}
	if words("run run-script").has(first(operands)) {
		operands = skipOptions(operands[1:], p.valued)
	}
	return operands
}

func (p program) nameByTarget(name string, args []string) string {
	bare := p.form == targets && !slices.ContainsFunc(args, words("-h --help -v --version").has)
	for rest := skipOptions(args, p.valued); len(rest) > 0; rest = skipOptions(rest[1:], p.valued) {
		target := rest[0][strings.LastIndexByte(rest[0], ':')+1:] // Gradle's ":app:test"
		if p.verbs.has(target) {
			return name + " " + target
		}
		// The value of make's -j is optional, so only its look tells it from a target.
		at := len(args) - len(rest)
		isNumber := target == expansion || strings.Trim(target, "0123456789.") == ""
		bare = bare && isNumber && at > 0 && words("-j --jobs -l --max-workers").has(args[at-1])
	}
	if bare {
		return name
	}
	return ""
}

// skipOptions returns args from the first operand on. Variable settings and
// Cargo's "+nightly" count as options.
func skipOptions(args []string, valued words) []string {
	for len(args) > 0 {
		switch arg := args[0]; {
		case valued.has(arg) && len(args) > 1:
			args = args[2:]
		case strings.HasPrefix(arg, "-"), strings.HasPrefix(arg, "+"), strings.Contains(arg, "="):
			args = args[1:]
		default:
			return args
		}
	}
	return nil
}

// programName strips a command of its folder, its version and Windows' suffixes.
func programName(command string) string {
	name := command[strings.LastIndexAny(command, `/\`)+1:]
	name, _, _ = strings.Cut(name, "@")
	if base, suffix, _ := strings.Cut(name, "."); words("exe cmd bat").has(suffix) {
		return base
	}
	return name
}

func first(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}
