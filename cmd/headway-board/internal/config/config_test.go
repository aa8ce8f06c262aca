package config_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/headway-board/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
)

func saved(t *testing.T, content string) datadir.Dir {
	t.Helper()
	dir := datadir.Dir(t.TempDir())
	if err := dir.Write(config.FileName, []byte(content)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFormatSampleHoweverItIsSaved(t *testing.T) {
	sample, err := os.ReadFile("../../../../testdata/formats/board-settings-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	want := config.Default()
	want.Port, want.Infer, want.Model, want.Exclude = 8080, true, "haiku", []string{"~/clients"}
	for _, content := range []string{string(sample), "\ufeff\r\n" + strings.ReplaceAll(string(sample), "\n", "\r\n\r\n")} {
		got, err := config.Load(saved(t, content))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", content, err, diff)
		}
	}
}

func TestTheEnvironmentOverridesTheFileAndIsNotSaved(t *testing.T) {
	dir := saved(t, `{"port": 1, "maxTurns": 2}`)
	t.Setenv("HEADWAY_BOARD_PORT", "9")
	got, err := config.Update(dir, []byte(`{"infer": true, "maxTurns": null}`))
	if err != nil || got.Port != 9 || !got.Infer || got.MaxTurns != config.Default().MaxTurns {
		t.Errorf("got %+v, %v", got, err)
	}
	if file, _ := dir.Read(config.FileName); string(file) != "{\n  \"infer\": true,\n  \"port\": 1,\n  \"version\": 1\n}\n" {
		t.Errorf("saved %s", file)
	}
	if diff := cmp.Diff(map[string]string{"port": "HEADWAY_BOARD_PORT"}, config.Overridden()); diff != "" {
		t.Error(diff)
	}
	t.Setenv("HEADWAY_BOARD_PORT", "many")
	if _, err := config.Load(dir); !errors.Is(err, config.ErrInvalid) {
		t.Errorf("a bad variable: got %v", err)
	}
}

func TestMistakesAreNamedAndNeverOverwritten(t *testing.T) {
	for content, want := range map[string]string{
		`{"host": "0.0.0.0"}`:          "only a flag",
		`{"exlude": []}`:               `no setting "exlude"`,
		`{"exclude": "clients"}`:       "must be an array of strings",
		`{"exclude": ["["]}`:           "not a folder",
		`{"port": 70000}`:              "from 0 to 65535",
		`{"model": "--help"}`:          "a model's name",
		`{"version": 2}`:               "upgrade",
		"{\n\"port\": 1,\n}":           "line 3",
		`{"version": "1"}`:             "must be 1",
		"{\"exclude\": [\"caf\xe9\"]}": "not UTF-8",
		`[]`:                           "a JSON object",
	} {
		dir := saved(t, content)
		_, loading := config.Load(dir)
		_, updatingIt := config.Update(dir, []byte(`{"infer": true}`))
		_, asAnUpdate := config.Update(saved(t, ""), []byte(content))
		for _, err := range []error{loading, updatingIt, asAnUpdate} {
			if !errors.Is(err, config.ErrInvalid) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", content, err, want)
			}
		}
		if after, _ := dir.Read(config.FileName); string(after) != content {
			t.Errorf("%s became %s", content, after)
		}
	}
}

func TestUpdatesAtOnceAreAllKept(t *testing.T) {
	dir := saved(t, "")
	var group sync.WaitGroup
	for _, key := range []string{"port", "maxTurns", "minDeltaChars"} {
		group.Go(func() {
			if _, err := config.Update(dir, fmt.Appendf(nil, `{%q: 7}`, key)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got, err := config.Load(dir); err != nil || got.Port != 7 || got.MaxTurns != 7 || got.MinDeltaChars != 7 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestExcludes(t *testing.T) {
	t.Setenv("HOME", "/home/jo")
	for entry, want := range map[string]bool{
		"/home/jo/clients/acme": true, "/home/jo/clients/": true, "~/clients": true, "acme": true, "clients/ac*": true,
		"/home/jo/client": false, "/clients": false, "acm": false, "~/acme": false, "/home/jo/clients/acme/api": false,
	} {
		if got := (config.Config{Exclude: []string{entry}}).Excludes("/home/jo/clients/acme"); got != want {
			t.Errorf("%s: got %v, want %v", entry, got, want)
		}
	}
}

func FuzzUpdate(f *testing.F) {
	for _, seed := range []string{`{"port": 1}`, `{"exclude": null}`, "null", "{\n", `{"version": 1.0}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, object []byte) {
		dir := datadir.Dir(t.TempDir())
		updated, err := config.Update(dir, object)
		if err != nil {
			updated = config.Default()
		}
		if loaded, err := config.Load(dir); err != nil || !cmp.Equal(loaded, updated) {
			t.Errorf("loaded %+v, %v after saving %+v", loaded, err, updated)
		}
	})
}
