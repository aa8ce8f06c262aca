package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"time"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/cmd/internal/view"
)

const (
	clockLayout  = "15:04:05  "
	slowestSpeed = 0.1
	longestPause = 2 * time.Second
	shortestTick = 50 * time.Millisecond // of real time
)

// A replayScreen turns the moments of a replay into frames, as JSON or as text.
type replayScreen struct {
	out     *bufio.Writer // keeps its first error for Flush
	json    *json.Encoder // nil for text
	options replayOptions
	layout  view.Options
	colour  bool
	redraws bool // one row of a terminal, in place

	file   string
	last   sight
	lastAt time.Time
	frames int
	onRow  bool // the cursor is at the end of a row that may be redrawn
}

func newReplayScreen(env cli.Env, options replayOptions) *replayScreen {
	s := &replayScreen{out: bufio.NewWriterSize(env.Stdout, 64<<10), options: options, layout: view.Options{Width: options.width}}
	if options.json {
		s.json = json.NewEncoder(s.out)
		s.json.SetEscapeHTML(false)
	} else if columns := cli.TerminalWidth(env.Stdout); columns > 0 {
		s.colour, s.redraws = cli.Colorful(env.Stdout), options.speed > 0
		if options.width == 0 {
			s.layout.Width = max(columns-len(clockLayout)-1, 1)
		}
	}
	return s
}

// tickFor returns how much working time lies between two redraws at a speed.
func tickFor(speed float64) time.Duration {
	return time.Duration(min(max(speed*float64(shortestTick), float64(time.Second)), float64(time.Hour)))
}

func (s *replayScreen) begin(file string, announce bool) {
	s.file, s.last, s.lastAt = file, sight{State: noPlan}, time.Time{}
	if announce && s.json == nil {
		fmt.Fprintf(s.out, "==> %s <==\n", cli.SafeText(file))
	}
}

func (s *replayScreen) show(moment follow.Moment) error {
	for _, receipt := range moment.Ended {
		row := view.ReceiptRow(receipt, s.layout)
		if err := s.print(moment.At, endingFrame(receipt, view.Receipt(receipt, s.layout), row.Plain()), row); err != nil {
			return err
		}
		s.endRow()
	}
	f, row := frameOf(moment.Status, s.layout)
	if askedFor := moment.Tick && s.options.every > 0; f.sight == s.last && !askedFor {
		return nil
	}
	return s.print(moment.At, f, row)
}

func (s *replayScreen) print(at time.Time, f frame, row view.Row) error {
	if s.options.speed > 0 && !s.lastAt.IsZero() {
		if err := s.out.Flush(); err != nil {
			return err
		}
		time.Sleep(min(time.Duration(float64(at.Sub(s.lastAt))/s.options.speed), longestPause))
	}
	s.last, s.lastAt = f.sight, at
	s.frames++
	if s.json != nil {
		f.File, f.At = s.file, at.UTC().Format(frameTime)
		return s.json.Encode(f)
	}
	text := row.Text(s.colour)
	if s.options.width == 0 && text != "" {
		text = at.Local().Format(clockLayout) + text
	}
	if s.redraws {
		text, s.onRow = cli.ClearRow+text, text != ""
	} else {
		text += "\n"
	}
	_, err := s.out.WriteString(text)
	return err
}

// endRow keeps the row that was last drawn on the screen.
func (s *replayScreen) endRow() {
	if s.onRow {
		fmt.Fprintln(s.out)
		s.onRow = false
	}
}

func (s *replayScreen) flush() error {
	s.endRow()
	return s.out.Flush()
}
