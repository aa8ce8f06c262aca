// Package match tells whether two titles name the same step.
package match

import (
	"slices"
	"strings"
)

// Pair returns, for each title of after, the index of the same step in before, or -1.
func Pair(before, after []string) []int {
	pairs := make([]int, len(after))
	taken := make([]bool, len(before))
	for i := range pairs {
		pairs[i] = -1
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, Same} {
		for i, title := range after {
			for j := 0; pairs[i] < 0 && j < len(before); j++ {
				if !taken[j] && same(before[j], title) {
					pairs[i], taken[j] = j, true
				}
			}
		}
	}
	return pairs
}

// Same reports whether a and b name the same step.
func Same(a, b string) bool {
	x, y := strings.Fields(strings.ToLower(a)), strings.Fields(strings.ToLower(b))
	shared := 0
	for _, w := range x {
		if slices.Contains(y, w) {
			shared++
		}
	}
	return shared >= min(len(x), len(y)) && shared*5 >= 3*max(len(x), len(y))
}
