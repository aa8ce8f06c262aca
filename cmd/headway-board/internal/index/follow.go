package index

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sync/errgroup"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/headway-board/internal/tasksmd"
	"github.com/headway/headway/cmd/internal/hoststatus"
)

const (
	// gather is how long after a write its transcript is read: rows come in bursts.
	gather = 40 * time.Millisecond
	// summaryPause is the least time between two versions of TASKS.md.
	summaryPause = 500 * time.Millisecond
	// recheck is how often a running host is checked for having been killed, which
	// leaves no trace on disk, and how soon a reading that failed is tried again.
	recheck = 5 * time.Second
)

// Follow catches up, and then reads each transcript as it grows and keeps
// TASKS.md current, until ctx ends. It then returns nil. It fails only if it
// cannot start; later trouble goes to OnProblem.
func (ix *Indexer) Follow(ctx context.Context) error {
	settings, err := config.Load(ix.DataDir)
	if err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("watching the transcripts: %w", err)
	}
	defer watcher.Close()
	if err := watcher.Add(ix.ClaudeDir); err != nil {
		return fmt.Errorf("watching %s: %w", ix.ClaudeDir, err)
	}
	changes, err := ix.Store.Subscribe(ctx)
	if err != nil {
		return err
	}
	f := follower{Indexer: ix, watcher: watcher, settings: settings, grown: map[string]bool{}, scans: make(chan config.Config, 1)}
	var group errgroup.Group
	group.Go(func() error { f.scan(ctx); return nil })
	group.Go(func() error { f.summarize(ctx, changes); return nil })
	f.rescan()
	f.listen(ctx)
	return group.Wait()
}

type follower struct {
	*Indexer

	watcher *fsnotify.Watcher
	scans   chan config.Config // asks for every transcript to be looked at

	// For the listening goroutine alone.
	settings config.Config
	grown    map[string]bool // transcripts that were written to
}

// scan looks at all transcripts when asked. It runs beside listen, so that a
// long first index does not hold up the sessions that are running.
func (f *follower) scan(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case settings := <-f.scans:
			f.watch(hoststatus.Folder(f.ClaudeDir))
			f.watch(f.projectsDir())
			folders, _ := subfolders(f.projectsDir()) // catchUp reports this
			for _, folder := range folders {
				f.watch(folder)
			}
			f.Report(f.catchUp(ctx, settings, func(t transcript) {
				if time.Since(t.modified) < liveWindow { // watches are few, and the others get theirs when they wake
					f.watchSubagents(t.path)
				}
			}))
		}
	}
}

func (f *follower) rescan() {
	select {
	case <-f.scans: // not begun yet, and perhaps with older settings
	default:
	}
	f.scans <- f.settings
}

func (f *follower) watch(folder string) {
	if err := f.watcher.Add(folder); err != nil {
		f.Report(fmt.Errorf("watching %s: %w", folder, err))
	}
}

func (f *follower) watchSubagents(path string) {
	folder := strings.TrimSuffix(path, ".jsonl")
	f.watch(folder)
	f.watch(filepath.Join(folder, "subagents"))
}

// listen sleeps until something is written, or while a host runs, until a recheck.
func (f *follower) listen(ctx context.Context) {
	due, gathering := time.After(gather), true
	for {
		select {
		case <-ctx.Done():
			return
		case err := <-f.watcher.Errors: // events were lost
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				f.Report(err)
			}
			f.rescan()
		case event := <-f.watcher.Events:
			if f.notice(event) && !gathering {
				due, gathering = time.After(gather), true
			}
		case <-due:
			if due, gathering = nil, false; f.readGrown(ctx) {
				due = time.After(recheck)
			}
		}
	}
}

// notice reports whether an event calls for reading.
func (f *follower) notice(event fsnotify.Event) bool {
	relative, _ := filepath.Rel(f.ClaudeDir, event.Name)
	switch parts := strings.Split(filepath.ToSlash(relative), "/"); {
	case parts[0] != "projects" && parts[0] != "sessions":
		return false
	case len(parts) == 1, parts[0] == "projects" && len(parts) == 2:
		if event.Has(fsnotify.Create) {
			f.rescan()
		}
	case parts[0] == "sessions":
	case len(parts) > 3, strings.HasSuffix(parts[2], ".jsonl"), event.Has(fsnotify.Create):
		// PROJECT/SESSION.jsonl, or something in PROJECT/SESSION/.
		f.grown[filepath.Join(f.projectsDir(), parts[1], SessionID(parts[2])+".jsonl")] = true
	}
	return true
}

// readGrown reads what was written, and reports whether a recheck is called for.
func (f *follower) readGrown(ctx context.Context) bool {
	// A file that is being edited, or is wrong, leaves the last settings in force.
	if settings, err := config.Load(f.DataDir); err == nil && !slices.Equal(settings.Exclude, f.settings.Exclude) {
		f.settings = settings
		f.rescan()
	}
	var transcripts []transcript
	for path := range f.grown {
		f.watchSubagents(path)
		t, err := stat(path)
		if f.Report(err); err == nil {
			transcripts = append(transcripts, t)
		}
	}
	readErr := f.readAll(ctx, transcripts, f.settings, func() {})
	if readErr == nil {
		clear(f.grown)
	}
	running, err := f.settle(ctx)
	err = errors.Join(readErr, err)
	f.Report(err)
	return running || err != nil
}

// summarize rewrites TASKS.md after each change to the board, whoever made it.
func (f *follower) summarize(ctx context.Context, changes <-chan struct{}) {
	write := func() {
		settings, err := config.Load(f.DataDir)
		if err == nil {
			err = tasksmd.Write(context.WithoutCancel(ctx), f.Store, f.DataDir, settings)
		}
		f.Report(err)
	}
	defer write() // for a change made during the last pause
	for open := true; open; _, open = <-changes {
		write()
		select {
		case <-ctx.Done():
		case <-time.After(summaryPause):
		}
	}
}

// subfolders returns the folders in a folder, and the links that may lead to one.
func subfolders(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	var folders []string
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			folders = append(folders, filepath.Join(folder, entry.Name()))
		}
	}
	return folders, err
}
