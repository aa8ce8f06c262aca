package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// An Env is where a command reads and writes.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	program string
}

// OS returns the streams of this process.
func OS() Env { return Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr} }

// Warnf writes a line to Stderr, after the program's name, as [SafeText].
func (e Env) Warnf(format string, args ...any) {
	fmt.Fprintf(e.Stderr, "%s: %s\n", e.program, SafeText(fmt.Sprintf(format, args...)))
}

// SafeText spells out the controls and invisible marks in text, other than line
// ends and tabs, so that a file's name or contents cannot command a terminal.
func SafeText(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// TerminalWidth returns the columns of the terminal that w is, or 0 if it is none.
func TerminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return columns
}

// Colorful reports whether w is a terminal whose user has not set NO_COLOR.
func Colorful(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && TerminalWidth(w) > 0 }

// ClearRow takes a terminal's cursor to the start of its row, and empties the row.
const ClearRow = "\r\x1b[K"
