// Package plan follows the plans of one Claude Code session.
//
// A [Tracker] folds timed [Event] values into a [Status], which holds all that a
// view needs: the steps, the time worked, the time left and what wants the
// person's attention. Package claude makes the events from tool calls and
// transcripts.
//
// The package reads no clock, file or environment. Every event carries its time,
// so the same events always give the same status, live or replayed.
//
// Two kinds of time are in play. Working time runs only while Claude or a
// subagent works, and measures steps and plans. Wall time measures how long
// something stays on screen.
package plan
