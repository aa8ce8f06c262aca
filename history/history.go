// Package history remembers how long steps take in each project, so that a new
// session can estimate from its first moment.
//
// A [History] holds only durations, under a hash of each project's root: never a
// title or a path. It is a value with an encoding; the caller decides where it is kept.
package history

import (
	"slices"
	"time"
)

// The size of a history.
const (
	MaxSteps    = 40 // the latest step times of a project
	MaxProjects = 30 // the projects most recently added to
)

// A History holds the latest step times of the latest projects. The zero value is empty.
type History struct {
	projects []project // least recently added to first
}

type project struct {
	key   string
	steps []time.Duration // oldest first
}

// Steps returns a copy of a project's step times, oldest first.
func (h *History) Steps(key string) []time.Duration {
	if i := h.index(key); i >= 0 {
		return slices.Clone(h.projects[i].steps)
	}
	return nil
}

// Add records step times, to the millisecond, for the project with the given [Key],
// and makes it the most recent. Times under a millisecond say nothing about pace,
// and are left out.
func (h *History) Add(key string, steps []time.Duration) {
	var timed []time.Duration
	for _, step := range steps {
		if step >= time.Millisecond {
			timed = append(timed, step.Truncate(time.Millisecond))
		}
	}
	if len(timed) == 0 {
		return
	}
	if i := h.index(key); i >= 0 {
		timed = slices.Concat(h.projects[i].steps, timed)
		h.projects = slices.Delete(h.projects, i, i+1)
	}
	h.projects = latest(append(h.projects, project{key, latest(timed, MaxSteps)}), MaxProjects)
}

func (h *History) index(key string) int {
	return slices.IndexFunc(h.projects, func(p project) bool { return p.key == key })
}

func latest[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }
