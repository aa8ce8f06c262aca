package main

import (
	"fmt"
	"os"
	"time"

	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/live"
)

// Together these are under two seconds.
const (
	giveUpAfter = 1700 * time.Millisecond
	timeToNote  = 200 * time.Millisecond
)

// A quietRun is one run of a command that Claude Code calls. Such a command never
// fails and never takes long: what goes wrong is noted for "headway doctor".
type quietRun struct {
	command  string
	data     datadir.Dir
	config   config.Config
	watchdog *time.Timer
}

// quietly calls work, and ends the process if that takes too long.
func quietly(command string, loadConfig func(datadir.Dir) (config.Config, error), work func(*quietRun)) error {
	data, err := datadir.Default()
	if err != nil {
		return err
	}
	q := &quietRun{command: command, data: data}
	q.watchdog = time.AfterFunc(giveUpAfter, q.giveUp)
	defer func() {
		q.watchdog.Stop()
		if cause := recover(); cause != nil { // a panic's status 2 would block Claude's tool
			q.note(fmt.Errorf("a bug in Headway: %v", cause))
		}
	}()
	q.config, err = loadConfig(data)
	q.note(err)
	work(q)
	return nil
}

func (q *quietRun) giveUp() {
	time.AfterFunc(timeToNote, func() { os.Exit(0) }) // the disk may be what is stuck
	q.note(fmt.Errorf("gave up after %v, waiting for its input or for the disk", giveUpAfter))
	os.Exit(0)
}

// note logs each cause in err, and reports whether there was any.
func (q *quietRun) note(err error) (failed bool) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, cause := range joined.Unwrap() {
			q.note(cause)
		}
	} else if err != nil {
		_ = q.data.Note(q.command, err, time.Now()) // doctor finds a folder that cannot be written by itself
	}
	return err != nil
}

func liveOptions(data datadir.Dir, c config.Config) live.Options {
	return live.Options{Data: data, Tracker: c.Tracker, Mirror: c.Mirror, Now: time.Now()}
}
