// Package beside keeps the status line that a person had before Headway's.
//
// Claude Code runs ours every second so that it counts down, and theirs may be
// slow or costly. So its output is saved, and it runs again only when Claude Code
// would have run it: when the payload has changed, or at its own interval.
package beside

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/headway/headway/cmd/internal/datadir"
)

const (
	savedFile = "beside.txt"
	lockFile  = "beside.lock"
	version   = "1"

	wait      = 700 * time.Millisecond // for fresh output, within one of our ticks
	timeout   = 30 * time.Second
	maxOutput = 64 << 10
)

// A Line is the other status line, at one call of ours.
type Line struct {
	Command string        // a shell line
	Every   time.Duration // its own refresh interval, or 0
	Payload []byte
	Folder  datadir.Dir // the session's
	Now     time.Time
}

// Output returns what the line shows. When that is out of date it starts this
// program again with refreshArgs, to call [Line.Refresh]. That process may outlive
// this one, so a slow command delays nothing and still gets to its end.
func (l Line) Output(refreshArgs ...string) (string, error) {
	output, current := l.saved()
	if current {
		return output, nil
	}
	program, err := os.Executable()
	if err != nil {
		return output, err
	}
	var fresh strings.Builder
	refresh := exec.Command(program, refreshArgs...)
	refresh.Stdin, refresh.Stdout = bytes.NewReader(l.Payload), &fresh
	if err := refresh.Start(); err != nil {
		return output, err
	}
	exited := make(chan error, 1)
	go func() { exited <- refresh.Wait() }()
	select {
	case err := <-exited:
		return fresh.String(), err
	case <-time.After(wait):
		return output, nil
	}
}

// Refresh runs the command, unless it is running already, and saves and returns
// its output. There is output to show even beside an error.
func (l Line) Refresh() (string, error) {
	unlock, lockErr := l.Folder.Lock(lockFile, time.Time{})
	if errors.Is(lockErr, datadir.ErrBusy) {
		output, _ := l.saved()
		return output, nil
	}
	output, err := l.run()
	if lockErr != nil {
		return output, errors.Join(err, lockErr)
	}
	defer unlock()
	header := strings.Join([]string{version, l.key(), strconv.FormatInt(l.Now.UnixMilli(), 10)}, " ")
	return output, errors.Join(err, l.Folder.Cache(savedFile, []byte(header+"\n"+output)))
}

func (l Line) run() (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	var output capped
	shell := exec.CommandContext(ctx, "sh", "-c", l.Command)
	shell.Stdin, shell.Stdout = bytes.NewReader(l.Payload), &output
	shell.WaitDelay = wait / 2 // for what it leaves running in the background
	if err := shell.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return string(output), fmt.Errorf("the status line beside Headway's: %w", err)
	}
	return string(output), nil
}

// capped keeps the start of what is written to it.
type capped []byte

func (c *capped) Write(data []byte) (int, error) {
	*c = append(*c, data[:min(len(data), maxOutput-len(*c))]...)
	return len(data), nil
}

// saved returns the last output, and whether it still holds.
func (l Line) saved() (output string, current bool) {
	data, _ := l.Folder.Read(savedFile) // then the command is run
	header, output, _ := strings.Cut(string(data), "\n")
	stamp, samePayload := strings.CutPrefix(header, version+" "+l.key()+" ")
	ran, _ := strconv.ParseInt(stamp, 10, 64)
	return output, samePayload && (l.Every <= 0 || l.Now.Sub(time.UnixMilli(ran)).Abs() < l.Every)
}

// key covers all that the command is given, but for the one field that changes at every tick.
func (l Line) key() string {
	clock := gjson.GetBytes(l.Payload, "cost.total_duration_ms")
	hash := fnv.New64a()
	hash.Write(l.Payload[:clock.Index])
	hash.Write(l.Payload[clock.Index+len(clock.Raw):])
	hash.Write([]byte(os.Getenv("COLUMNS") + "\n" + l.Command))
	return strconv.FormatUint(hash.Sum64(), 16)
}
