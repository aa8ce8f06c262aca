package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/ledger"
)

const (
	recentFor    = 24 * time.Hour
	errorsToShow = 5
)

func checkConfig(data datadir.Dir) finding {
	if _, err := config.Load(data); err != nil {
		return problem(err.Error(), "correct or remove that: until then the status line and hooks leave it out")
	}
	if _, err := os.Stat(data.Path(config.File)); err != nil {
		return fine("none")
	}
	return fine(data.Path(config.File))
}

func checkData(data datadir.Dir) finding {
	folder := string(data)
	info, err := os.Stat(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return fine(folder + " will be made when needed")
	}
	if err == nil {
		err = tryWriting(data)
	}
	if err != nil {
		return problem(err.Error(), "make "+folder+" a folder that you can write to, on a disk with room")
	}
	if runtime.GOOS != "windows" && info.Mode().Perm()&^datadir.FolderMode != 0 {
		return problem(folder+" is open to other users", "run 'chmod 700' on it")
	}
	if err := ledger.Check(data); err != nil {
		return problem(err.Error(), "upgrade Headway if a newer one wrote that file, or else move it away")
	}
	return fine(folder)
}

func tryWriting(data datadir.Dir) error {
	name := strings.Replace(datadir.TempPattern, "*", fmt.Sprint("doctor", os.Getpid()), 1)
	if err := data.Write(name, []byte("\n")); err != nil {
		return err
	}
	return os.Remove(data.Path(name))
}

func checkErrors(data datadir.Dir) finding {
	log := data.Path(datadir.ProblemsFile)
	problems, err := data.Problems()
	if err != nil {
		return problem(err.Error(), "delete "+log)
	}
	var recent []string
	for _, p := range problems {
		if time.Since(p.At) < recentFor {
			recent = append(recent, fmt.Sprintf("%s %s: %s", p.At.Local().Format("Mon 15:04"), p.Command, p.Cause))
		}
	}
	if len(recent) == 0 {
		return fine("none")
	}
	return note(strings.Join(recent[max(0, len(recent)-errorsToShow):], "\n"),
		"Claude carried on each time. Once the cause is gone, delete "+log)
}
