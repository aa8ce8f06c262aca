package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/headway/headway/cmd/headway-board/internal/web"
	"github.com/headway/headway/cmd/internal/cli"
)

func serveCommand() cli.Command {
	return cli.Command{
		Name:    "serve",
		Summary: "Serve the dashboard and its API",
		Help: "The first line of output is the link to open. It holds a token that is new on\n" +
			"each run, and without which nothing can be read or changed. If the board is\n" +
			"being served already, it prints that link and exits with status 1.",
		Examples: []string{"headway-board serve", "headway-board serve --port 0"},
		Setup: func(flags *flag.FlagSet) cli.Run {
			host := flags.String("host", web.Loopback, "listen on this `ADDRESS`; traffic is not encrypted")
			var port *int
			flags.Func("port", "listen on this `PORT` instead of the setting's; 0 picks a free one", func(text string) error {
				number, err := strconv.ParseUint(text, 10, 16)
				if err != nil {
					return errors.New("a port is a number from 0 to 65535")
				}
				port = new(int(number))
				return nil
			})
			return withBoard(func(b *board, _ []string) error {
				return b.serve(cmp.Or(*host, web.Loopback), *cmp.Or(port, &b.settings.Port))
			})
		},
	}
}

func (b *board) serve(host string, port int) error {
	ctx, stop := signal.NotifyContext(b.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	bar := b.env.Progress("Indexing")
	defer bar.Clear()
	indexer := b.indexer()
	indexer.OnProgress = func(done, total int) {
		if bar.Set(done, total); done == total {
			bar.Clear()
		}
	}
	indexer.OnProblem = func(err error) {
		bar.Clear()
		b.env.Warnf("%v", err)
	}
	server, err := web.Listen(indexer, host, port)
	if running, ok := errors.AsType[web.RunningError](err); ok {
		fmt.Fprintln(b.env.Stdout, running.URL)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(b.env.Stdout, server.URL())
	if server.Exposed() {
		b.env.Warnf("listening beyond this machine, with no encryption: whoever sees the link or the traffic can read and change the board")
	}
	return server.Serve(ctx)
}
