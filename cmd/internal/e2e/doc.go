// Package e2e holds the tests that install Headway into the real Claude Code and
// watch its screen, and the scenes that `make pictures` draws for the manual.
// Package hosttest explains how the host is driven.
package e2e
