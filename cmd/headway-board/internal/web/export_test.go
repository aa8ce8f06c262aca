package web

import (
	"maps"
	"slices"
)

// Patterns returns the patterns of the route table.
func Patterns() []string { return slices.Sorted(maps.Keys(new(Server).routes())) }
