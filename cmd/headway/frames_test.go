package main

import (
	"io"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

// These script commands look at the frames that "replay --json" last printed.

// only is "only TEXT": it drops the frames that do not contain the text.
func only(ts *testscript.TestScript, _ bool, args []string) {
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		if strings.Contains(line, args[0]) {
			_, err := io.WriteString(ts.Stdout(), line)
			ts.Check(err)
		}
	}
}

// between is "between FIELD LOW HIGH": the first frame's milliseconds lie between two durations.
func between(ts *testscript.TestScript, _ bool, args []string) {
	low, err := time.ParseDuration(args[1])
	ts.Check(err)
	high, err := time.ParseDuration(args[2])
	ts.Check(err)
	if got := time.Duration(gjson.Get(ts.ReadFile("stdout"), args[0]).Int()) * time.Millisecond; got <= low || got >= high {
		ts.Fatalf("%s is %v", args[0], got)
	}
}

// rises is "rises FIELD": the last frame's figure is greater than the first's.
func rises(ts *testscript.TestScript, _ bool, args []string) {
	values := gjson.Get(ts.ReadFile("stdout"), "..#."+args[0]).Array()
	if len(values) < 2 || values[len(values)-1].Int() <= values[0].Int() {
		ts.Fatalf("%s went %v", args[0], values)
	}
}
