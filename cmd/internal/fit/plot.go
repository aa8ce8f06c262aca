package main

import (
	"bytes"
	"fmt"
	"math"
	"time"

	"github.com/headway/headway/cmd/internal/backtest"
)

// The plot's geometry. Both axes of a panel are logarithmic, and cover the same times.
const (
	side, marginLeft, marginTop = 300, 70, 44
	panelWidth, plotHeight      = 390, 440

	shortest, longest = 5 * time.Second, 5 * time.Hour
)

const plotStyle = `<style>
text { font: 12px sans-serif; fill: #333; text-anchor: middle }
.title { font-size: 14px; font-weight: bold }
.tick { text-anchor: end }
.key { text-anchor: start }
.grid { stroke: #e4e4e4 }
.ideal { stroke: #777; stroke-dasharray: 4 4 }
.said { stroke: #a9cdee; stroke-width: 14 }
.took { stroke: #14304f; stroke-width: 2; fill: #14304f }
</style>`

var ticks = []struct {
	label string
	at    time.Duration
}{{"10s", 10 * time.Second}, {"1m", time.Minute}, {"5m", 5 * time.Minute}, {"20m", 20 * time.Minute}, {"1h", time.Hour}, {"4h", 4 * time.Hour}}

// plotOf draws what was guessed against what came true, as SVG.
func plotOf(report backtest.Report) []byte {
	var c canvas
	c.add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" role="img">`, 2*panelWidth, plotHeight)
	c.add(`<title>Time left as guessed, against the time really left</title>`)
	c.add("%s", plotStyle)
	c.add(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	c.panel(0, "Lists", report.Lists.Calibration)
	c.panel(panelWidth, "Approved plans with no list", report.Unlisted.Calibration)

	const y = plotHeight - 22
	c.line("said", 70, y, 100, y)
	c.text("key", 108, y+4, "the range given")
	c.line("took", 250, y, 280, y)
	c.dot(265, y)
	c.text("key", 288, y+4, "the truth: 10th, 50th and 90th percentile")
	c.line("ideal", 580, y, 610, y)
	c.text("key", 618, y+4, "guess = truth")
	c.add(`</svg>`)
	return c.Bytes()
}

type canvas struct{ bytes.Buffer }

func (c *canvas) panel(left int, title string, calibration []backtest.Band) {
	c.add(`<g transform="translate(%d %d)">`, left+marginLeft, marginTop)
	c.text("title", side/2, -16, title)
	c.text("axis", side/2, side+38, "best guess")
	c.add(`<text transform="translate(-44 %d) rotate(-90)">time really left</text>`, side/2)
	for _, tick := range ticks {
		at := along(tick.at.Milliseconds())
		c.line("grid", at, 0, at, side)
		c.line("grid", 0, side-at, side, side-at)
		c.text("axis", at, side+18, tick.label)
		c.text("tick", -8, side-at+4, tick.label)
	}
	for _, band := range calibration {
		x := along(band.Said.LeftMs)
		c.line("said", x, side-along(band.Said.LowMs), x, side-along(band.Said.HighMs))
		c.line("took", x, side-along(band.Took.LowMs), x, side-along(band.Took.HighMs))
		c.dot(x, side-along(band.Took.LeftMs))
	}
	c.line("ideal", 0, side, side, 0)
	c.add(`</g>`)
}

// along returns how far along an axis a time lies.
func along(ms int64) float64 {
	t := min(max(time.Duration(ms)*time.Millisecond, shortest), longest)
	return side * math.Log(float64(t)/float64(shortest)) / math.Log(float64(longest/shortest))
}

func (c *canvas) line(class string, x1, y1, x2, y2 float64) {
	c.add(`<line class="%s" x1="%.0f" y1="%.0f" x2="%.0f" y2="%.0f"/>`, class, x1, y1, x2, y2)
}

func (c *canvas) dot(x, y float64) { c.add(`<circle class="took" cx="%.0f" cy="%.0f" r="3"/>`, x, y) }

func (c *canvas) text(class string, x, y float64, text string) {
	c.add(`<text class="%s" x="%.0f" y="%.0f">%s</text>`, class, x, y, text)
}

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }
