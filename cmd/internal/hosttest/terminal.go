package hosttest

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// A Terminal is a running program and its screen. Patterns are regular
// expressions in which ^ and $ match at each row. A failed test logs the screen.
type Terminal struct {
	t      testing.TB
	pty    *os.File
	exited chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	frames   []string // every screen since Forget; the last is the present one
	output   []byte   // every byte that the program wrote
}

func openTerminal(t testing.TB, cmd *exec.Cmd, columns, rows int) *Terminal {
	t.Helper()
	// A hang-up lets Claude Code stop the shells and servers that it started.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGHUP) }
	cmd.WaitDelay = 10 * time.Second
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)})
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{t: t, pty: file, exited: make(chan struct{}), emulator: vt.NewEmulator(columns, rows), frames: []string{""}}

	// The emulator answers the program's queries, and blocks until each answer is read.
	go func() {
		_, _ = io.Copy(file, term.emulator)
		_, _ = io.Copy(io.Discard, term.emulator)
	}()
	go func() { _, _ = io.Copy(screenWriter{term}, file) }()
	go func() {
		_ = cmd.Wait() // Tests judge by the screen.
		close(term.exited)
	}()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the last screen of %s:\n%s", filepath.Base(cmd.Path), term.Screen())
		}
		<-term.exited
		_ = file.Close()
		_ = term.emulator.Close()
	})
	return term
}

// screenWriter draws the program's output and keeps each screen that results.
type screenWriter struct{ *Terminal }

func (w screenWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.t.Context().Err() != nil {
		return len(p), nil // Keep the last screen of the test, and not the program's farewell.
	}
	w.output = append(w.output, p...)
	n, err := w.emulator.Write(p)
	if screen := strings.ReplaceAll(w.emulator.String(), "\u00a0", " "); screen != w.frames[len(w.frames)-1] {
		w.frames = append(w.frames, screen)
	}
	return n, err
}

// Screen returns the text on the screen.
func (term *Terminal) Screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.frames[len(term.frames)-1]
}

// Screens returns every screen since [Terminal.Forget], oldest first.
func (term *Terminal) Screens() []string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return slices.Clone(term.frames)
}

// Cells returns the screen with its colours, row by row.
func (term *Terminal) Cells() []uv.Line {
	term.mu.Lock()
	defer term.mu.Unlock()
	rows := make([]uv.Line, term.emulator.Height())
	for y := range rows {
		for x := range term.emulator.Width() {
			rows[y] = append(rows[y], *term.emulator.CellAt(x, y))
		}
	}
	return rows
}

// Output returns all that the program has written, escape sequences included.
func (term *Terminal) Output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return string(term.output)
}

func compile(pattern string) *regexp.Regexp { return regexp.MustCompile("(?m)" + pattern) }

// Shows reports whether pattern is on the screen now.
func (term *Terminal) Shows(pattern string) bool { return compile(pattern).MatchString(term.Screen()) }

// Wait waits until pattern is on the screen, and returns the match and its groups.
func (term *Terminal) Wait(pattern string) []string {
	term.t.Helper()
	var match []string
	re := compile(pattern)
	Eventually(term.t, "the screen to show "+pattern, func() bool {
		match = re.FindStringSubmatch(term.Screen())
		return match != nil
	})
	return match
}

// WaitGone waits until pattern is not on the screen.
func (term *Terminal) WaitGone(pattern string) {
	term.t.Helper()
	Eventually(term.t, "the screen to lose "+pattern, func() bool { return !term.Shows(pattern) })
}

// Seen returns the latest match of pattern on any screen since [Terminal.Forget], or nil.
func (term *Terminal) Seen(pattern string) []string {
	re := compile(pattern)
	for _, frame := range slices.Backward(term.Screens()) {
		if match := re.FindStringSubmatch(frame); match != nil {
			return match
		}
	}
	return nil
}

// WaitSeen is Wait for what shows only briefly, such as a toast: it also
// accepts a screen that has come and gone since [Terminal.Forget].
func (term *Terminal) WaitSeen(pattern string) []string {
	term.t.Helper()
	Eventually(term.t, "any screen to show "+pattern, func() bool { return term.Seen(pattern) != nil })
	return term.Seen(pattern)
}

// Forget drops the screens before the present one.
func (term *Terminal) Forget() {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.frames = []string{term.frames[len(term.frames)-1]}
}

// Find waits until text is on the screen, and returns its first cell in the lowest row that has it.
func (term *Terminal) Find(text string) (at uv.Position, cell uv.Cell) {
	term.t.Helper()
	Eventually(term.t, "the screen to show "+text, func() bool {
		for y, row := range slices.Backward(term.Cells()) {
			for x := range row {
				if row[x].Content != "" && strings.HasPrefix(text, row[x].Content) && strings.HasPrefix(row[x:].String(), text) {
					at, cell = uv.Pos(x, y), row[x]
					return true
				}
			}
		}
		return false
	})
	return at, cell
}

// Resize changes the size of the window.
func (term *Terminal) Resize(columns, rows int) {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.emulator.Resize(columns, rows)
	if err := pty.Setsize(term.pty, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}); err != nil {
		term.t.Fatal(err)
	}
}

// WaitExit waits until the program has ended.
func (term *Terminal) WaitExit() {
	term.t.Helper()
	select {
	case <-term.exited:
	case <-time.After(*patience):
		term.t.Fatal("gave up waiting for the program to end")
	}
}
