package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	barCells     = 24
	quietAtFirst = 300 * time.Millisecond // a short job needs no bar
	redrawEvery  = 100 * time.Millisecond
)

// A Progress is a bar that shows how far a long job is. It draws only on a
// terminal, and any goroutine may use it.
type Progress struct {
	w     io.Writer
	label string
	width int // of the terminal; 0 to draw nothing

	mu       sync.Mutex
	nextDraw time.Time
	drawn    bool
}

// Progress starts a bar on Stderr. The label is a few words of ASCII.
func (e Env) Progress(label string) *Progress {
	return &Progress{w: e.Stderr, label: label, width: TerminalWidth(e.Stderr), nextDraw: time.Now().Add(quietAtFirst)}
}

// Set shows that done of total parts are finished.
func (p *Progress) Set(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if p.width == 0 || total <= 0 || now.Before(p.nextDraw) {
		return
	}
	p.nextDraw, p.drawn = now.Add(redrawEvery), true
	full := barCells * min(max(done, 0), total) / total
	bar := strings.Repeat("▰", full) + strings.Repeat("▱", barCells-full)
	fmt.Fprintf(p.w, "%s%.*s", ClearRow, p.width-1, fmt.Sprintf("%s %s %d/%d", p.label, bar, done, total))
}

// Clear takes the bar off the screen, until the next Set.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drawn {
		fmt.Fprint(p.w, ClearRow)
		p.drawn = false
	}
}
