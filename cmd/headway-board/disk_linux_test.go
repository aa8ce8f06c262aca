package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// smallDisk returns a file system of 1 MiB. Mounting one takes a namespace, so
// the test is run again in one, and then returns "" here.
func smallDisk(t *testing.T) string {
	t.Helper()
	if folder := os.Getenv("BOARD_TEST_DISK"); folder != "" {
		must(t, syscall.Mount("none", folder, "tmpfs", 0, "size=1m"))
		return folder
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "BOARD_TEST_DISK="+t.TempDir())
	again.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	if output, err := again.CombinedOutput(); again.ProcessState == nil {
		t.Skipf("this system gives no user namespace: %v", err)
	} else if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return ""
}

func TestAFullOrReadOnlyDiskLosesNothing(t *testing.T) {
	disk := smallDisk(t)
	if disk == "" {
		return
	}
	user := console{t, "headway-board", disk}
	user.succeed("task", "add", "Kept")
	before := user.succeed("export")
	refused := func(when string) {
		t.Helper()
		output, status := user.run("task", "add", "Lost", "--notes", strings.Repeat("word ", 13_000))
		if status != 1 || !strings.Contains(output, "board.db") || !strings.Contains(output, "disk has room") {
			t.Errorf("%s: status %d: %s", when, status, output)
		}
	}

	filler := filepath.Join(disk, "filler")
	if os.WriteFile(filler, make([]byte, 2<<20), 0o600) == nil {
		t.Fatal("the disk is not full")
	}
	refused("with no room at all")
	info, err := os.Stat(filler)
	must(t, err)
	must(t, os.Truncate(filler, info.Size()-64<<10))
	refused("with room for a part of the change")
	must(t, os.Remove(filler))

	must(t, syscall.Mount("", disk, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	refused("read-only")
	must(t, syscall.Mount("", disk, "", syscall.MS_REMOUNT, ""))

	if after := user.succeed("export"); after != before {
		t.Errorf("the board was\n%s\nand is\n%s", before, after)
	}
	user.succeed("task", "add", "Another")
}
