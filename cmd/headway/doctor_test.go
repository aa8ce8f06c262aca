package main

import "testing"

func TestWhichModelsHaveListTools(t *testing.T) {
	for model, want := range map[string]bool{
		"claude-opus-4-7":                             true,
		"claude-sonnet-4-6[1m]":                       true,
		"claude-sonnet-4-20250514":                    true,
		"claude-3-7-sonnet-latest":                    true,
		"us.anthropic.claude-haiku-4-5-20251001-v1:0": true,
		"claude-opus-4-8":                             false,
		"claude-sonnet-5-5":                           false,
		"opus":                                        false, // the newest
		"":                                            false,
	} {
		if got := hasListTools(model); got != want {
			t.Errorf("hasListTools(%q) = %t", model, got)
		}
	}
}
