package hosttest

import (
	"errors"
	"fmt"
	"os"
	"testing"
)

// What Main found and made for the tests of this process.
var (
	errNotIsolated = errors.New("TestMain does not call hosttest.Main")
	buildFolder    string
)

// Main runs a package's tests in a network namespace that has only loopback.
// Call it from TestMain.
func Main(m *testing.M) {
	errNotIsolated = isolate()

	var err error
	if buildFolder, err = os.MkdirTemp("", "hosttest-build"); err != nil {
		fmt.Fprintln(os.Stderr, "hosttest:", err)
		os.Exit(1)
	}
	defer os.RemoveAll(buildFolder)
	m.Run()
}

// unavailable ends a test that cannot run on this machine. CI must run them all.
func unavailable(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip("skipped: the tests that drive Claude Code: " + reason)
}
