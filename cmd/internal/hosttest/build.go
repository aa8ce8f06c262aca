package hosttest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var moduleFile = sync.OnceValues(exec.Command("go", "env", "GOMOD").Output)

// Root returns the repository's top folder.
func Root(t testing.TB) string {
	t.Helper()
	path, err := moduleFile()
	if err != nil {
		t.Fatalf("go env GOMOD: %v", err)
	}
	return filepath.Dir(strings.TrimSpace(string(path)))
}

// Binary returns the path of "headway" or "headway-board", built once for all tests.
func Binary(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(buildFolder, "bin", name)
	buildOnce(t, "go", "build", "-trimpath", "-buildvcs=false", "-o", path, "./cmd/"+name)
	return path
}

// Marketplace returns a marketplace folder that holds, under plugin/, the mod
// as built from the present source. All tests share it, so none may change it.
func Marketplace(t testing.TB) string {
	t.Helper()
	folder := filepath.Join(buildFolder, "marketplace")
	buildOnce(t, "make", "mod", "MARKETPLACE="+folder)
	return folder
}

var builds sync.Map // command line -> func() error

func buildOnce(t testing.TB, program string, args ...string) {
	t.Helper()
	if buildFolder == "" {
		t.Fatal(errNotIsolated)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = Root(t)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	build, _ := builds.LoadOrStore(cmd.String(), sync.OnceValue(func() error {
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", cmd, err, output)
		}
		return nil
	}))
	if err := build.(func() error)(); err != nil {
		t.Fatal(err)
	}
}
