package hosttest

import (
	"fmt"
	"io"
	"regexp"
	"time"
)

// Keys, for [Terminal.Type] and [Terminal.Press].
const (
	Enter  = "\r"
	Escape = "\x1b[27u" // Unlike a bare ESC, this cannot be taken for the start of a sequence.
	Tab    = "\t"
	Up     = "\x1b[A"
	Down   = "\x1b[B"

	clearLine = "\x15"
)

const (
	// promptBox matches Claude Code's input box up to the text in it.
	promptBox = `─ *\n❯ ?`
	// deafFor is about how long Claude Code ignores input once a dialog or a button has appeared.
	deafFor = 600 * time.Millisecond
	// swallowedAfter is how long a key may have no effect before it is sent again.
	swallowedAfter = 3 * time.Second
)

// Type sends text or a key, once.
func (term *Terminal) Type(text string) {
	term.t.Helper()
	if _, err := io.WriteString(term.pty, text); err != nil {
		term.t.Fatal(err)
	}
}

// Press waits until pattern is on the screen, then presses a key until it is gone.
func (term *Terminal) Press(key, pattern string) {
	term.t.Helper()
	term.Wait(pattern)
	Eventually(term.t, fmt.Sprintf("%q to take %s off the screen", key, pattern), func() bool {
		term.Type(key)
		return within(swallowedAfter, func() bool { return !term.Shows(pattern) })
	})
}

// Prompt submits a one-row prompt or a slash command to Claude Code, idle or in mid-turn.
func (term *Terminal) Prompt(text string) {
	term.t.Helper()
	term.Wait(promptBox)
	typed := promptBox + regexp.QuoteMeta(text) + `(\s|$)`
	Eventually(term.t, "the prompt to hold "+text, func() bool {
		term.Type(text)
		if within(swallowedAfter, func() bool { return term.Shows(typed) }) {
			return true
		}
		term.Type(clearLine)
		return false
	})
	term.Press(Enter, typed)
}

// Choose picks the numbered option of a dialog whose label starts with pattern.
func (term *Terminal) Choose(pattern string) {
	term.t.Helper()
	option := `(\d)\. ` + pattern
	number := term.Wait(option)[1]
	time.Sleep(deafFor) // Quicker than finding out that the key was swallowed.
	term.Press(number, option)
}

// Click clicks on the lowest appearance of text.
func (term *Terminal) Click(text string) {
	term.t.Helper()
	term.Find(text)
	time.Sleep(deafFor) // A second click, unlike a second key, would undo the first.
	at, _ := term.Find(text)
	term.Type(fmt.Sprintf("\x1b[<0;%[1]d;%[2]dM\x1b[<0;%[1]d;%[2]dm", at.X+1, at.Y+1))
}

// Quit leaves Claude Code with /exit.
func (term *Terminal) Quit() {
	term.t.Helper()
	term.Prompt("/exit")
	term.WaitExit()
}
