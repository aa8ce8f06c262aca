// Package claude turns what Claude Code does into events for a [plan.Tracker].
//
// A live source hands each finished tool call to [Call.Changes] and each turn's
// text to [Prompt]. A [Reader] does the same for a transcript, and works out from
// the gaps between its rows when Claude was working and when it was waiting.
// Either way there is one decoder for each tool, and only calls that succeeded
// change a plan.
package claude
