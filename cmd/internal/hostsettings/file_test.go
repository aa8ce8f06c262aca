package hostsettings_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/hostsettings"
)

var (
	program  = hostsettings.Program{Name: "headway", Path: "/bin/headway"}
	stopHook = []hostsettings.Hook{{Event: "Stop", Command: "/bin/headway hook"}}
	linePath = hostsettings.Path{"statusLine", "command"}
)

// A config is a scratch folder with a settings file.
type config struct {
	t    testing.TB
	path string
}

func newConfig(t testing.TB, text string) config {
	t.Helper()
	c := config{t, filepath.Join(t.TempDir(), "settings.json")}
	c.write(text)
	return c
}

func (c config) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c config) write(text string) { c.must(os.WriteFile(c.path, []byte(text), 0o600)) }

func (c config) data() string { return filepath.Join(filepath.Dir(c.path), "headway") }

func (c config) read() string {
	text, err := os.ReadFile(c.path)
	c.must(err)
	return string(text)
}

func (c config) want(text string) {
	c.t.Helper()
	if diff := cmp.Diff(text, c.read()); diff != "" {
		c.t.Fatalf("settings (-want +got):\n%s", diff)
	}
}

func (c config) edit(change func(*hostsettings.File) error) error {
	f, err := hostsettings.Open(datadir.Dir(c.data()))
	if err != nil {
		return err
	}
	if err := change(f); err != nil {
		return err
	}
	return f.Save()
}

func install(f *hostsettings.File) error {
	if f.Get(linePath).Str != "ours" {
		f.Remember(linePath)
	}
	if err := f.Set(linePath, "ours"); err != nil {
		return err
	}
	return f.SetHooks(program, "hook", stopHook)
}

func uninstall(f *hostsettings.File) error {
	f.Restore(linePath)
	return f.SetHooks(program, "hook", nil)
}

func TestAdditionsTakeTheFilesLayout(t *testing.T) {
	windows := strings.NewReplacer("\n", "\r\n", "  ", "\t")
	const before = "{\n  \"z\": 1.50,\n\n  \"a\": [ \"\\u00e9\" ]\n}"
	const after = `{
  "z": 1.50,

  "a": [ "\u00e9" ],
  "statusLine": {
    "command": "ours"
  },
  "hooks": {
    "Stop": [
      {
        "hooks": [
          {
            "type": "command",
            "command": "/bin/headway hook"
          }
        ]
      }
    ]
  }
}`
	for name, test := range map[string][2]string{
		"two spaces":         {before, after},
		"BOM, CRLF and tabs": {"\uFEFF" + windows.Replace(before+"\n"), "\uFEFF" + windows.Replace(after+"\n")},
		"one line": {
			`{"hooks":{"Stop":[{"hooks":[]}]}}`,
			`{"hooks":{"Stop":[{"hooks":[]},{"hooks":[{"type":"command","command":"/bin/headway hook"}]}]},"statusLine":{"command":"ours"}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newConfig(t, test[0])
			c.must(c.edit(install))
			c.want(test[1])
		})
	}
}

// roundTrip checks that installing gives the values that a JSON decoder then
// reads, that a second time changes nothing, and that uninstalling is exact.
func roundTrip(t testing.TB, before string) {
	t.Helper()
	c := newConfig(t, before)
	if c.edit(install) != nil {
		c.want(before)
		return
	}
	installed := c.read()
	var settings map[string]json.RawMessage
	c.must(json.Unmarshal([]byte(strings.TrimPrefix(installed, "\uFEFF")), &settings))
	if !strings.Contains(string(settings["statusLine"]), `"ours"`) || !strings.Contains(string(settings["hooks"]), "headway hook") {
		t.Fatalf("not installed in %s", installed)
	}
	c.must(c.edit(install))
	c.want(installed)
	c.must(c.edit(uninstall))
	c.want(before)
	if left, _ := os.ReadDir(c.data()); len(left) > 0 {
		t.Fatalf("left %v behind", left)
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, seed := range []string{
		"", " \n", "\uFEFF", "{}", "{ \r\n}\r\n", `[]`, `{"a":`,
		`{"hooks":null,"statusLine":{ }}`,
		`{"hooks":{"Stop":[ ]},"statusLine":{"command":"a \u0026\u0026 b"}}`,
		`{"hooks":{"x":1},"hooks":{},"h\u006foks":{"y":2}}`,
		"{ \"a\" : 1\n, \"b\" : 2\n}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		if !strings.Contains(before, "ours") && !strings.Contains(before, "headway") {
			roundTrip(t, before)
		}
	})
}

func TestAnyLayoutComesBack(t *testing.T) {
	gap := rapid.SampledFrom([]string{"", " ", "\n", "\r\n\t", "\n\n    "})
	settings := rapid.SliceOfN(rapid.SampledFrom([]string{
		`"model"~:~"opus"`, `"env":{~"A":"}\""~}`, `"hooks":~{~}`, `"hooks":{~"Stop":~[~]~}`, `"statusLine":~null`,
		`"hooks":{~"Stop":[~{"hooks":[{"command":"say done"}]}~]~,~"x":[]}`, `"statusLine":{~"command":~"date"~}`,
	}), 0, 4)
	rapid.Check(t, func(r *rapid.T) {
		text := "~{~" + strings.Join(settings.Draw(r, "settings"), "~,~") + "~}~"
		for strings.Contains(text, "~") {
			text = strings.Replace(text, "~", gap.Draw(r, "gap"), 1)
		}
		roundTrip(t, text)
	})
}

func TestLaterEditsOutliveUninstalling(t *testing.T) {
	c := newConfig(t, `{"model":"opus"}`)
	c.must(c.edit(install))
	c.write(strings.NewReplacer("opus", "haiku", `hook"}`, `hook"},{"command":"say done"}`).Replace(c.read()))
	c.must(c.edit(uninstall))
	c.want(`{"model":"haiku","hooks":{"Stop":[{"hooks":[{"command":"say done"}]}]}}`)
}

func TestHooksOfAMovedBinaryAreReplaced(t *testing.T) {
	c := newConfig(t, `{"hooks":{"Old":[{"hooks":[{"command":"headway hook"},{"command":"headway hook"}]}],`+
		`"Stop":[{"hooks":[{"command":"'/old place/headway' hook","timeout":9},{"command":"headway-board hook"},{"command":"headway hook; date"}]}]}}`)
	c.must(c.edit(func(f *hostsettings.File) error { return f.SetHooks(program, "hook", stopHook) }))
	c.want(`{"hooks":{"Stop":[{"hooks":[{"command":"/bin/headway hook","timeout":9},{"command":"headway-board hook"},{"command":"headway hook; date"}]}]}}`)
}

func TestAFileThatWasMadeIsRemoved(t *testing.T) {
	c := config{t, filepath.Join(t.TempDir(), "new", "settings.json")}
	c.must(c.edit(install))
	c.must(c.edit(uninstall))
	if _, err := os.Stat(c.path); !os.IsNotExist(err) {
		t.Errorf("the file is still there: %q", c.read())
	}
}

func TestLinkAndModeAreKept(t *testing.T) {
	dotfiles := newConfig(t, "{}")
	c := config{t, filepath.Join(t.TempDir(), "settings.json")}
	c.must(os.Chmod(dotfiles.path, 0o664))
	c.must(os.Symlink(dotfiles.path, c.path))
	c.must(c.edit(install))
	info, err := os.Stat(dotfiles.path)
	c.must(err)
	if target, _ := os.Readlink(c.path); target != dotfiles.path || info.Mode() != 0o664 || dotfiles.read() == "{}" {
		t.Errorf("link to %q, mode %v, text %q", target, info.Mode(), dotfiles.read())
	}
}

func TestRefusalsLeaveTheFileAlone(t *testing.T) {
	undoLog := func(text string) func(config) {
		return func(c config) {
			c.must(os.Mkdir(c.data(), 0o700))
			c.must(os.WriteFile(filepath.Join(c.data(), "undo.json"), []byte(text), 0o600))
		}
	}
	for _, test := range []struct {
		text    string
		prepare func(config)
		want    string
	}{
		{text: "\uFEFF\r\n{\r\n  \"é\": 1,}", want: "settings.json: line 3, column 10: invalid character '}'"},
		{text: "{\n// a note\n}", want: "line 2, column 1"},
		{text: "{\n\"a\": [", want: "line 2, column 6: unexpected end"},
		{text: " [1]", want: "line 1, column 2: the settings are not a JSON object"},
		{text: `{"hooks": []}`, want: `line 1, column 11: "hooks" is not an object`},
		{text: `{"hooks": {"Stop": "x"}}`, want: `"hooks.Stop" is not an array`},
		{text: strings.Repeat(`{"a":`, 1e6), want: "max depth"},
		{text: "{}", prepare: func(c config) { c.must(os.Chmod(c.path, 0o400)) }, want: "read-only"},
		{text: "{}", prepare: undoLog(`{"version":2,"was":[]}`), want: "newer Headway"},
		{text: "{}", prepare: undoLog(`{"version":1,"was":{"hooks":"{"}}`), want: "damaged"},
	} {
		t.Run(test.want, func(t *testing.T) {
			c := newConfig(t, test.text)
			if test.prepare != nil {
				test.prepare(c)
			}
			if err := c.edit(install); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got error %v", err)
			}
			c.want(test.text)
		})
	}
}

func TestAWriteByAnotherProgramIsNotLost(t *testing.T) {
	c := newConfig(t, `{"b": 1, "gone": 0, "a": 2, "skip": 3}`)
	const theirs = "{\n  \"a\": 2,\n  \"b\": 5,\n  \"new\": true\n}\n"
	err := c.edit(func(f *hostsettings.File) error {
		c.write(theirs)
		return install(f)
	})
	if err == nil {
		t.Error("saved over the other program's write")
	}
	c.want(theirs)

	c.write(`{"b": 1, "gone": 0, "a": 2, "skip": 3}`)
	c.must(c.edit(func(f *hostsettings.File) error {
		c.write(theirs)
		return f.Reload("skip")
	}))
	c.want(`{"b": 5, "a": 2, "skip": 3, "new":true}`)
}

func TestStoredUndoLogOpens(t *testing.T) {
	c := newConfig(t, `{"statusLine":{"command":"ours"},"hooks":{"Stop":[{"hooks":[{"command":"headway hook"}]}]}}`)
	c.must(os.CopyFS(c.data(), os.DirFS("../../../testdata/formats/undo-v1")))
	c.must(c.edit(uninstall))
	c.want(`{"statusLine":{"command":"date"},"hooks":{ }}`)
}
