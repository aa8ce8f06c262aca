package hostsettings

import (
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Program is one of our binaries, as the settings call it.
type Program struct {
	Name string // such as "headway"
	Path string // absolute
}

// ThisProgram returns the running binary. It keeps the link that the binary was
// started through, as package managers move what is behind it at each upgrade.
func ThisProgram(name string) (Program, error) {
	file, err := exec.LookPath(os.Args[0])
	if err != nil {
		return Program{}, err
	}
	file, err = filepath.Abs(file)
	return Program{name, file}, err
}

// Lasts reports an error if the binary will be gone when Claude Code calls it.
func (p Program) Lasts() error {
	if strings.Contains(p.Path, string(filepath.Separator)+"go-build") {
		return errors.New("this binary is a temporary one of 'go run': use 'go install' or 'go build'")
	}
	return nil
}

// Command returns the shell line that runs the program with args.
func (p Program) Command(args ...string) string {
	line := quote(p.Path)
	if drive, rest, ok := strings.Cut(p.Path, `:\`); ok && len(drive) == 1 {
		// Git Bash drops backslashes, and PowerShell takes a line that starts
		// with a quote for a string. C:/'Users/Jo Doe/headway.exe' runs in both.
		line = drive + ":/" + quote(strings.ReplaceAll(rest, `\`, "/"))
	}
	for _, arg := range args {
		line += " " + quote(arg)
	}
	return line
}

func quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case strings.Contains(word, "'") && !strings.ContainsAny(word, "\"$`\\"):
		return `"` + word + `"`
	default:
		return "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
	}
}

// Recognize reports whether a shell line runs nothing but the given command of
// this program, or of a copy of it elsewhere, and returns the line's words.
func (p Program) Recognize(line, command string) (words []string, ok bool) {
	words = literalWords(line)
	if len(words) < 2 || words[1] != command {
		return nil, false
	}
	name := baseName(words[0])
	return words, name == p.Name || name == baseName(p.Path)
}

func baseName(file string) string {
	return strings.TrimSuffix(path.Base(strings.ReplaceAll(file, `\`, "/")), ".exe")
}

// literalWords returns the words of a line that is one simple command, without
// their quotes. Variables and escapes stay as they are written.
func literalWords(line string) []string {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		for _, part := range word.Parts {
			text := line[part.Pos().Offset():part.End().Offset()]
			if len(text) > 1 && (text[0] == '\'' || text[0] == '"') {
				text = text[1 : len(text)-1]
			}
			words[i] += text
		}
	}
	return words
}
