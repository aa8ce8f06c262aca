package check

import (
	"slices"
	"strings"
)

// unwrap returns the command that args ends up running, past sudo and the like.
func unwrap(args []string) []string {
	for range maxDepth {
		inner := wrapped(args)
		if len(inner) == 0 {
			break
		}
		args = inner
	}
	return args
}

// wrapped returns the command that args starts and passes on the status of, if any.
func wrapped(args []string) []string {
	name, rest := programName(args[0]), args[1:]
	switch name {
	case "sudo", "doas":
		return skipOptions(rest, "-u --user -g --group -C -D -h -p")
	case "env", "cross-env":
		return skipOptions(rest, "-u --unset -C --chdir")
	case "time", "nice", "nohup", "exec", "stdbuf", "xvfb-run", "corepack":
		return skipOptions(rest, "-n -f -o -e -s")
	case "command":
		if words("-v -V").has(first(rest)) {
			return nil
		}
		return skipOptions(rest, "")
	case "timeout", "gtimeout":
		limited := skipOptions(rest, "-k --kill-after -s --signal")
		return limited[min(1, len(limited)):]
	case "npx", "pnpx", "bunx", "uvx":
		return skipOptions(rest, "-p --package -w --workspace --prefix --from --with --python")
	case "uv", "poetry", "pipenv", "pdm", "hatch", "pipx", "conda", "coverage":
		return after("run", rest, "--with --with-requirements --python -p --project --directory -C "+
			"--package --extra --group --env-file -n --name --source")
	case "bundle", "composer":
		return after("exec", rest, "")
	case "php":
		return skipOptions(rest, "-d -c")
	case "npm", "pnpm", "yarn", "bun":
		return packageBinary(name, rest)
	}
	if words("python py").has(strings.TrimRight(name, "0123456789.")) {
		return module(rest)
	}
	return nil
}

// after returns the operands that follow one of some subcommands.
func after(subcommands words, args []string, valued words) []string {
	if args = skipOptions(args, valued); !subcommands.has(first(args)) {
		return nil
	}
	return skipOptions(args[1:], valued)
}

// packageBinary reads "pnpm exec vitest", and "yarn jest", which needs no "exec".
func packageBinary(manager string, args []string) []string {
	p, _ := lookup(manager)
	if command := after("exec x dlx", args, p.valued); command != nil {
		return command
	}
	command := p.scriptOf(skipOptions(args, p.valued))
	if binary, known := lookup(first(command)); known && binary.form == anyCall {
		return command
	}
	return nil
}

// module reads Python's "-m pytest". After a script's name, -m is the script's own.
func module(args []string) []string {
	options := args[:len(args)-len(skipOptions(args, "-W -X"))]
	if i := slices.Index(options, "-m"); i >= 0 {
		return args[i+1:]
	}
	return nil
}
