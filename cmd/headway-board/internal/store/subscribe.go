package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/fsnotify/fsnotify"

	"github.com/headway/headway/cmd/internal/datadir"
)

// A bell tells every process that the board has changed. It is a file that is
// written after each commit. Watching SQLite's own files would not do: they are
// written before a commit can be seen.
type bell struct {
	path string

	mu        sync.Mutex
	watcher   *fsnotify.Watcher // nil while nobody listens
	listeners map[chan struct{}]bool
}

func (b *bell) ring() {
	// The change is stored by now. If this fails, others see it with the next one.
	_ = os.WriteFile(b.path, []byte{'\n'}, datadir.FileMode)
}

// Subscribe returns a channel that receives soon after any write to the board,
// by this process or another. Writes that come before the receiver is ready are
// reported once. Subscribe first and query second, and nothing is missed. The
// channel is closed when ctx ends. Waiting costs no CPU.
func (s *Store) Subscribe(ctx context.Context) (<-chan struct{}, error) {
	b := &s.bell
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.watcher == nil {
		if err := b.watch(); err != nil {
			return nil, fmt.Errorf("watching the board for changes: %w", err)
		}
	}
	changes := make(chan struct{}, 1)
	b.listeners[changes] = true
	context.AfterFunc(ctx, func() { b.leave(changes) })
	return changes, nil
}

func (b *bell) watch() error {
	if err := createPrivate(b.path); err != nil {
		return err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	if err := watcher.Add(b.path); err != nil {
		return errors.Join(err, watcher.Close())
	}
	b.watcher, b.listeners = watcher, map[chan struct{}]bool{}
	go func() {
		for open := true; open; b.notify() {
			select {
			case _, open = <-watcher.Events:
			case _, open = <-watcher.Errors: // an overflow, which stands for changes too
			}
		}
	}()
	return nil
}

func (b *bell) notify() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for listener := range b.listeners {
		select {
		case listener <- struct{}{}:
		default:
		}
	}
}

func (b *bell) leave(listener chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.listeners, listener)
	close(listener)
	if len(b.listeners) == 0 {
		_ = b.watcher.Close() // nobody is left to tell
		b.watcher = nil
	}
}
