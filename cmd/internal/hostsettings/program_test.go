package hostsettings_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/headway/headway/cmd/internal/hostsettings"
)

func TestSavedCommandRuns(t *testing.T) {
	args := []string{"hook", "", `jq -r '.a' | sed "s/\n/$HOME/"` + "\n`date`", "it's"}
	for _, folder := range []string{"/plain/", "/Jo Doe/", `/O'Neil "Jo" $x (1) *;\é/`, `C:\Users\Jo Doe\`, `C:\Users\O'Neil\`} {
		t.Run(folder, func(t *testing.T) {
			dir := t.TempDir()
			p := hostsettings.Program{Name: "headway", Path: dir + folder + "headway"}
			file := p.Path
			if folder[0] == 'C' { // a folder named "C:" stands in for the drive
				p.Path = folder + "headway.exe"
				file = filepath.Join(dir, strings.ReplaceAll(p.Path, `\`, "/"))
			}
			c := config{t: t}
			c.must(os.MkdirAll(filepath.Dir(file), 0o700))
			c.must(os.Symlink("/usr/bin/printf", file))

			shell := exec.CommandContext(t.Context(), "sh", "-c", p.Command(append([]string{"<%s>"}, args...)...))
			shell.Dir = dir
			out, err := shell.CombinedOutput()
			if want := "<" + strings.Join(args, "><") + ">"; err != nil || string(out) != want {
				t.Errorf("got %q (error %v), want %q", out, err, want)
			}
			if words, ok := program.Recognize(p.Command(args...), "hook"); !ok || !slices.Equal(words[1:], args) {
				t.Errorf("read back as %q, %t", words, ok)
			}
		})
	}
}

func FuzzRecognize(f *testing.F) {
	f.Add(`a 'b' "c\" $d" \e`)
	f.Fuzz(func(t *testing.T, arg string) {
		program.Recognize(arg, "hook")
		if words, ok := program.Recognize(program.Command("hook", arg), "hook"); ok && words[2] != arg {
			t.Errorf("%q read back as %q", arg, words[2])
		}
	})
}
