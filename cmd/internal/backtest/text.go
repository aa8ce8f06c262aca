package backtest

import (
	"fmt"
	"math"
	"strings"
	"time"
)

const (
	barCells = 30
	fewPlans = 20 // with fewer, one odd plan moves a share by five points or more
)

// text lays the report out for a terminal of 80 columns.
func (r Report) text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s from %s", count(r.Transcripts, "transcript"), count(r.Projects, "project"))
	if r.BrokenLines > 0 {
		fmt.Fprintf(&b, ", less %s", count(r.BrokenLines, "broken line"))
	}
	if len(r.LeftOut) > 0 {
		fmt.Fprintf(&b, "; %d more left out", len(r.LeftOut))
	}
	b.WriteString(".\n")
	plans := max(r.Lists.Plans, r.Unlisted.Plans)
	if plans == 0 {
		b.WriteString("There is nothing to score yet. That takes a finished list of three steps or an\n" +
			"approved plan, and a minute of work on it.\n")
		return b.String()
	}
	r.writeTable(&b)
	writeChart(&b, "Lists", r.Lists.Calibration)
	writeChart(&b, "Approved plans", r.Unlisted.Calibration)
	b.WriteString("\nBias is the median of guess / truth. A range should hold 80% of the time.\n" +
		"No answer counts as a miss.")
	if plans < fewPlans {
		b.WriteString(" With so few plans, these figures are rough.")
	}
	b.WriteString("\n")
	return b.String()
}

func (r Report) writeTable(b *strings.Builder) {
	const row = "%-14s %9s %10s %15s %6s %11s\n"
	fmt.Fprintf(b, "\n"+row, "", "answered", "within 2x", "off by over 3x", "bias", "range held")
	write := func(name string, s Score) {
		bias, held := "-", "-"
		if s.Answered > 0 {
			bias = fmt.Sprintf("%.2f", s.Bias)
		}
		if s.Range != nil {
			held = percent(s.Range.Held)
		}
		fmt.Fprintf(b, row, "  "+name, percent(s.Answered), percent(s.Within2x), percent(s.Beyond3x), bias, held)
	}
	writeBoth := func(heading string, c Comparison) {
		if c.Headway.Moments > 0 {
			fmt.Fprintln(b, heading)
			write("Headway", c.Headway)
			write("plain rule", c.Plain)
		}
	}
	writeBoth(count(r.Lists.Plans, "finished list"), r.Lists.All)
	writeBoth("The same, where the plain rule answers", r.Lists.Firm)
	if r.Unlisted.Plans > 0 {
		fmt.Fprintf(b, "%s, with any list hidden\n", count(r.Unlisted.Plans, "approved plan"))
		write("Headway", r.Unlisted.Headway)
	}
}

func writeChart(b *strings.Builder, title string, calibration []Band) {
	if len(calibration) == 0 {
		return
	}
	const row = "%-14s %7s %7s %7s  %s\n"
	fmt.Fprintf(b, "\n"+row, title, "moments", "said", "took", "░ sooner  █ in range  ▒ later")
	for _, band := range calibration {
		bar := fmt.Sprintf("%s %4s", barOf(band.Range), percent(band.Range.Held))
		fmt.Fprintf(b, row, "  "+band.Name, fmt.Sprint(band.Moments), minutes(band.Said.LeftMs), minutes(band.Took.LeftMs), bar)
	}
}

func barOf(r RangeScore) string {
	from, to := int(math.Round(r.Sooner*barCells)), int(math.Round((r.Sooner+r.Held)*barCells))
	return strings.Repeat("░", from) + strings.Repeat("█", to-from) + strings.Repeat("▒", barCells-to)
}

// minutes keeps to one unit, so that a column can be compared at a glance.
func minutes(ms int64) string {
	return fmt.Sprintf("%.1fm", (time.Duration(ms) * time.Millisecond).Minutes())
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
