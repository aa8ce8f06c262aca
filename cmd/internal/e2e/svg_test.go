package e2e

import (
	"cmp"
	"fmt"
	"html"
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
)

// A picture's measures, in pixels, and the colours of the terminal in it.
const (
	cellWidth, cellHeight = 9, 20
	fontSize, baseline    = 15, 15
	margin                = 18

	paper = "#15161a"
	ink   = "#e8e8ea"
)

// drawSVG draws rows of a screen. Every character is pinned to its cell, so the
// picture holds together in whichever monospace font the viewer has.
func drawSVG(title string, rows []uv.Line) string {
	var shapes, letters strings.Builder
	columns := 0
	for y, row := range rows {
		columns = max(columns, len(row))
		for x := 0; x < len(row); {
			end := x + 1
			for end < len(row) && row[end].Style.Equal(&row[x].Style) {
				end++
			}
			drawRun(&shapes, &letters, x*cellWidth, y*cellHeight, row[x:end])
			x = end
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img">
<title>%[3]s</title>
<rect width="100%%" height="100%%" rx="10" fill="%[4]s"/>
<g transform="translate(%[5]d %[5]d)">
<g shape-rendering="crispEdges">
%[6]s</g>
<g font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="%[7]d">
%[8]s</g>
</g>
</svg>
`, columns*cellWidth+2*margin, len(rows)*cellHeight+2*margin, html.EscapeString(title), paper, margin, &shapes, fontSize, &letters)
}

// drawRun draws cells of one style, starting at a pixel.
func drawRun(shapes, letters *strings.Builder, left, top int, run uv.Line) {
	style := run[0].Style
	fore, back := cmp.Or(hex(style.Fg), ink), hex(style.Bg)
	if style.Attrs&uv.AttrReverse != 0 {
		fore, back = cmp.Or(back, paper), fore
	}
	if back != "" {
		fmt.Fprintf(shapes, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", left, top, len(run)*cellWidth, cellHeight, back)
	}
	paint := `fill="` + fore + `"`
	if style.Attrs&uv.AttrFaint != 0 {
		paint += ` opacity=".6"`
	}

	var path, text strings.Builder
	for i, cell := range run {
		x := left + i*cellWidth
		if outline, ok := outlines[cell.Content]; ok {
			fmt.Fprintf(&path, "M%d %d%s", x, top, outline)
		} else if strings.TrimSpace(cell.Content) != "" {
			fmt.Fprintf(&text, `<tspan x="%d">%s</tspan>`, x, html.EscapeString(cell.Content))
		}
	}
	if path.Len() > 0 {
		fmt.Fprintf(shapes, `<path %s d="%s"/>`+"\n", paint, &path)
	}
	if style.Attrs&uv.AttrBold != 0 {
		paint += ` font-weight="bold"`
	}
	if text.Len() > 0 {
		fmt.Fprintf(letters, `<text y="%d" %s>%s</text>`+"\n", top+baseline, paint, &text)
	}
}

// outlines are paths, from a cell's top left corner, for the characters that
// have to meet their neighbours, which glyphs do not at this line height, and for
// those that few fonts have.
var outlines = map[string]string{
	"─": "m0 10h9v1h-9z",
	"━": "m0 9h9v3h-9z",
	"│": "m4 0h1v20h-1z",
	"├": "m4 0h1v10h4v1h-4v9h-1z",
	"└": "m4 0h1v10h4v1h-5z",
	"⎿": "m3 2h1v12h7v1h-8z",
	"⏸": "m1 6h2v9h-2zm4 0h2v9h-2z",
	"╭": "m4 10h5v1h-4v9h-1z",
	"╮": "m0 10h5v10h-1v-9h-4z",
	"╰": "m4 0h1v10h4v1h-5z",
	"╯": "m4 0h1v11h-5v-1h4z",
	"▔": "h9v2h-9z",
	"█": "h9v20h-9z",
	"▀": "h9v10h-9z",
	"▐": "m4.5 0h4.5v20h-4.5z",
	"▌": "h4.5v20h-4.5z",
	"▘": "h4.5v10h-4.5z",
	"▝": "m4.5 0h4.5v10h-4.5z",
	"▛": "h9v10h-4.5v10h-4.5z",
	"▜": "h9v20h-4.5v-10h-4.5z",
}

// hex names a colour as CSS does, or is empty for the terminal's default.
func hex(c color.Color) string {
	if c == nil {
		return ""
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
