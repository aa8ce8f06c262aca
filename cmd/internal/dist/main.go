// Dist builds the release archives and their checksums. "make dist" runs it at
// the top of the repository.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	allPlatforms    = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"
	versionVariable = "github.com/headway/headway/cmd/internal/cli.version"
)

func main() {
	folder := flag.String("o", "dist", "the `folder` to write to")
	version := flag.String("version", "dev", "the release's name")
	platforms := flag.String("platforms", allPlatforms, "what to build for")
	flag.Parse()
	if err := release(*folder, *version, strings.Fields(*platforms)); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(folder, version string, platforms []string) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, platform := range platforms {
		name, archive, err := build(version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), checksums.Bytes(), 0o644)
}

// build returns an archive of one folder, with both binaries and the licence.
func build(version, platform string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "headway-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, arch, _ := strings.Cut(platform, "/")
	name = strings.Join([]string{"headway", version, system, arch}, "_")
	top := filepath.Join(stage, name)

	compile := exec.CommandContext(context.Background(), "go", "build", "-trimpath",
		"-ldflags=-s -w -X "+versionVariable+"="+version, "-o", top+"/", "./cmd/headway", "./cmd/headway-board")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return "", nil, err
	}
	for _, file := range []string{"LICENSE", "README.md"} {
		text, err := os.ReadFile(file)
		if err != nil {
			return "", nil, err
		}
		if err := os.WriteFile(filepath.Join(top, file), text, 0o644); err != nil {
			return "", nil, err
		}
	}

	var packed bytes.Buffer
	pack, extension := packTar, ".tar.gz"
	if system == "windows" {
		pack, extension = packZip, ".zip"
	}
	err = pack(&packed, os.DirFS(stage))
	return name + extension, packed.Bytes(), err
}

func packTar(w io.Writer, files fs.FS) error {
	compressor := gzip.NewWriter(w)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(files), archive.Close(), compressor.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
