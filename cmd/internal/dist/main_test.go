package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/headway/headway/cmd/internal/hosttest"
)

const module = "github.com/headway/headway"

// shell runs a script in dir, with further variables.
func shell(t testing.TB, dir, script string, variables ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), variables...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// worksOutsideTheCheckout has a new user replay a transcript and install the mod.
func worksOutsideTheCheckout(t *testing.T, host *hosttest.Host, binary, version string) {
	t.Helper()
	u := user{host, t, binary}
	shell(t, hosttest.Root(t), `cp testdata/demo.jsonl "$PROJECT"`, "PROJECT="+u.Project)
	u.runs("--version", 0, "^headway "+version+"$")
	u.runs("replay demo.jsonl", 0, "Plan done in")
	u.runs("install", 0)
	u.seesTheLine()
}

func TestReleasedBinary(t *testing.T) {
	host, folder := hosttest.New(t, withTaskTools()), t.TempDir()
	shell(t, hosttest.Root(t), `make dist VERSION=v1.2.3 DIST="$OUT" PLATFORMS="$HERE"`, "OUT="+folder, "HERE=linux/"+runtime.GOARCH)
	shell(t, folder, "sha256sum -c SHA256SUMS; tar -xzf *.tar.gz --strip-components 1; test -s LICENSE; ./headway-board --version")
	worksOutsideTheCheckout(t, host, filepath.Join(folder, "headway"), "v1.2.3")
}

// TestGoInstall has Go fetch the module with git, from a repository made of the
// files that are in the working tree now.
func TestGoInstall(t *testing.T) {
	host, folder := hosttest.New(t, withTaskTools()), t.TempDir()
	shell(t, folder, `
		export GIT_CONFIG_GLOBAL="$PWD/gitconfig" GIT_ALLOW_PROTOCOL=file
		git config --global user.name Test
		git config --global user.email test@example.com
		git config --global "url.file://$PWD/repository.insteadOf" "https://$MODULE"
		git init -q --bare repository
		export GIT_DIR="$PWD/repository" GIT_WORK_TREE="$ROOT"
		(cd "$ROOT" && git add -A && git add -f plugin/headway.wasm && git commit -qm Release && git tag v0.9.0)
		unset GIT_DIR GIT_WORK_TREE

		GOPROXY="file://$(go env GOMODCACHE)/cache/download" GONOPROXY="$MODULE" GOSUMDB=off GOFLAGS="-modcacherw -trimpath" \
			GOMODCACHE="$PWD/modules" GOBIN="$PWD" go install "$MODULE/cmd/headway@v0.9.0"`,
		"MODULE="+module, "ROOT="+hosttest.Root(t))
	worksOutsideTheCheckout(t, host, filepath.Join(folder, "headway"), "v0.9.0")
}

func TestZipHoldsTheFolder(t *testing.T) {
	var packed bytes.Buffer
	program := strings.Repeat("MZ", 100)
	if err := packZip(&packed, fstest.MapFS{"top/headway.exe": {Data: []byte(program)}}); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "top/headway.exe"); string(got) != program {
		t.Errorf("got %q, error %v", got, err)
	}
}
