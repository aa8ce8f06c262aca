package view

// Options say how to lay things out. The zero value is the default look at any width.
type Options struct {
	Width        int // in terminal cells; 0 for no limit
	Style        Style
	NoRange      bool // leave a bare "estimating..."
	ScreenReader bool // plain words in place of glyphs and bars
	Dismissible  bool // end each line with a Dismiss button
}

// A Style is a look for the line.
type Style string

// The styles. The empty one is Compact.
const (
	Compact Style = "compact"
	Wide    Style = "wide"  // a long bar and a percent
	ASCII   Style = "ascii" // Compact, drawn with ASCII only
)

// A glyphSet holds every mark that the layout draws.
type glyphSet struct {
	dot, dash, minus, ellipsis       string
	working, waiting, failed, done   string
	filled, empty, dismiss           string
	branch, lastBranch, trunk, ruler string
}

var (
	unicodeGlyphs = glyphSet{
		dot: " · ", dash: "–", minus: "−", ellipsis: "…",
		working: "●", waiting: "?", failed: "✕", done: "✓",
		filled: "▰", empty: "▱", dismiss: "×",
		branch: "├─ ", lastBranch: "└─ ", trunk: "│  ", ruler: " │ ",
	}
	asciiGlyphs = glyphSet{
		dot: " - ", dash: "-", minus: "-", ellipsis: "...",
		working: "*", waiting: "?", failed: "x", done: "+",
		filled: "#", empty: "-", dismiss: "x",
		branch: "|- ", lastBranch: "`- ", trunk: "|  ", ruler: " | ",
	}
	spokenGlyphs = glyphSet{
		dot: ", ", dash: " to ", minus: "-", ellipsis: "...", dismiss: "Hide",
		branch: "   ", lastBranch: "   ", trunk: "   ", ruler: "   ",
	}
)

func (o Options) glyphs() *glyphSet {
	switch {
	case o.ScreenReader:
		return &spokenGlyphs
	case o.Style == ASCII:
		return &asciiGlyphs
	default:
		return &unicodeGlyphs
	}
}
