package main

import (
	"cmp"
	"flag"
	"fmt"
	"time"

	"github.com/headway/headway/cmd/internal/cli"
	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/history"
	"github.com/headway/headway/plan"
)

func replayCommand() cli.Command {
	return cli.Command{
		Name:    "replay",
		Args:    "TRANSCRIPT...",
		Summary: "Play transcripts, and print the line at each change",
		Help: `Transcripts play in the order given, each with its subagents. Pace history starts
empty, carries from one to the next within a project, and is never saved.`,
		Examples: []string{
			"headway replay ~/.claude/projects/*/SESSION.jsonl",
			"headway replay --speed 20 session.jsonl",
			"headway replay --json --every 5s first.jsonl second.jsonl",
		},
		Setup: func(flags *flag.FlagSet) cli.Run {
			var options replayOptions
			flags.BoolVar(&options.json, "json", false, "print each frame as a line of JSON")
			flags.DurationVar(&options.every, "every", 0, "also print a frame at this interval of working time")
			flags.IntVar(&options.width, "width", 0, "fit the line to `n` columns, with no time of day before it")
			flags.Float64Var(&options.speed, "speed", 0, "watch it play, `n` times as fast as it happened")
			return func(env cli.Env, paths []string) error { return replay(env, options, paths) }
		},
	}
}

type replayOptions struct {
	json  bool
	every time.Duration
	width int
	speed float64
}

func (o replayOptions) check() error {
	switch {
	case o.every != 0 && o.every < time.Millisecond:
		return cli.Misusef("--every must be 1ms or more")
	case o.width < 0:
		return cli.Misusef("--width must not be negative")
	case o.speed != 0 && !(o.speed >= slowestSpeed): // NaN too
		return cli.Misusef("--speed must be %v or more", slowestSpeed)
	}
	return nil
}

// A replayer plays one transcript after another.
type replayer struct {
	env     cli.Env
	every   time.Duration
	history history.History
	screen  *replayScreen
}

func replay(env cli.Env, options replayOptions, paths []string) error {
	if err := options.check(); err != nil {
		return err
	}
	r := replayer{env: env, every: options.every, screen: newReplayScreen(env, options)}
	if options.speed > 0 && options.every == 0 {
		r.every = tickFor(options.speed)
	}
	for _, path := range paths {
		if err := r.play(path, len(paths) > 1); err != nil {
			return err
		}
	}
	if r.screen.frames == 0 && !options.json {
		env.Warnf("nothing to show: Claude kept no list and no approved plan")
	}
	return nil
}

func (r *replayer) play(path string, oneOfMany bool) error {
	cwd, _, err := follow.Beginning(path)
	if err != nil {
		return err
	}
	project := history.Key(follow.ProjectRoot(cwd))
	tracker := plan.New(plan.DefaultOptions())
	tracker.Apply(plan.Event{Change: plan.HistoryLoaded{Steps: r.history.Steps(project)}})

	r.screen.begin(path, oneOfMany)
	broken, err := follow.Play(path, tracker, r.every, func(moment follow.Moment) error {
		if len(moment.Skipped) > 0 {
			return fmt.Errorf("%s is past a limit: %s", path, moment.Skipped[0])
		}
		for _, receipt := range moment.Ended {
			r.history.Add(project, receipt.StepTimes)
		}
		return r.screen.show(moment)
	})
	err = cmp.Or(err, r.screen.flush())
	if broken > 0 {
		r.env.Warnf("%s: broken lines skipped: %d", path, broken)
	}
	return err
}
