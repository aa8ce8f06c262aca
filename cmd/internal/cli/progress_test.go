package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressFitsItsTerminalAndClears(t *testing.T) {
	var screen strings.Builder
	bar := &Progress{w: &screen, label: "Reading", width: 17}
	bar.Set(1, 4)
	bar.Clear()
	bar.Clear()
	if got, want := screen.String(), ClearRow+"Reading ▰▰▰▰▰▰▱▱"+ClearRow; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgressLeavesAPipeAlone(t *testing.T) {
	var pipe strings.Builder
	bar := Env{Stderr: &pipe}.Progress("Reading")
	bar.nextDraw = time.Time{}
	bar.Set(1, 2)
	bar.Clear()
	if pipe.Len() > 0 {
		t.Errorf("wrote %q", pipe.String())
	}
}
