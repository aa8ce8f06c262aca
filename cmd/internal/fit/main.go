// Fit fits the estimate's coefficients to a folder of transcripts, and says how
// well they do on repositories that they were not fitted to. "make fit" runs it.
//
//	fit [-groups FILE] [-model FILE] [-plot FILE] FOLDER...
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/headway/headway/cmd/internal/backtest"
	"github.com/headway/headway/cmd/internal/cli"
)

func main() {
	os.Exit(program().Main(cli.OS(), os.Args[1:]))
}

type options struct {
	groups, model, plot string // paths
	json                bool
}

func program() cli.Command {
	return cli.Command{
		Name:    "fit",
		Args:    "FOLDER...",
		Summary: "Fit the estimate's coefficients to transcripts, and cross-validate them",
		Setup: func(flags *flag.FlagSet) cli.Run {
			var o options
			flags.StringVar(&o.groups, "groups", "", "a tab-separated `FILE` of transcript folders' names and their repositories")
			flags.StringVar(&o.model, "model", "", "write the coefficients to this Go `FILE`")
			flags.StringVar(&o.plot, "plot", "", "write the calibration plot to this SVG `FILE`")
			flags.BoolVar(&o.json, "json", false, "print the cross-validated scores as one JSON object")
			return o.run
		},
	}
}

func (o *options) run(env cli.Env, folders []string) error {
	repositories, err := readRepositories(o.groups)
	if err != nil {
		return err
	}
	corpus, err := backtest.Load(folders, func(int, int) {})
	if err := errors.Join(err, corpus.Omitted()); err != nil {
		return err
	}
	if len(repositories.sizes(corpus.Lists)) < folds || len(repositories.sizes(corpus.Unlisted)) < folds {
		return errors.New("too few transcripts: it takes finished lists and approved plans from five repositories each")
	}
	model, err := fit(corpus.Lists, corpus.Unlisted, repositories)
	if err != nil {
		return err
	}
	heldOut, err := crossValidate(corpus, repositories)
	if err != nil {
		return err
	}
	report := corpus.Report(heldOut)
	source, err := sourceOf(model, corpus)
	if err != nil {
		return err
	}
	for path, content := range map[string][]byte{o.model: source, o.plot: plotOf(report)} {
		if path == "" {
			continue
		}
		if err := os.WriteFile(path, content, 0o644); err != nil { //nolint:gosec // source files, for all to read
			return fmt.Errorf("saving the fit: %w", err)
		}
	}
	return report.Write(env.Stdout, o.json)
}
