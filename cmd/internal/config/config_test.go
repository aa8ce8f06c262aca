package config_test

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/config"
	"github.com/headway/headway/cmd/internal/datadir"
	"github.com/headway/headway/cmd/internal/settings"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

func withFile(t *testing.T, text string) datadir.Dir {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "HEADWAY_") {
			t.Setenv(name, "")
		}
	}
	dir := datadir.Dir(t.TempDir())
	if err := dir.Write(config.File, []byte(text)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTheStoredSampleOpensHoweverItIsSaved(t *testing.T) {
	sample, err := os.ReadFile("../../../testdata/formats/config-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	tracker := plan.Options{Linger: 10 * time.Second, Join: 1500 * time.Millisecond}
	want := config.Config{Settings: settings.Settings{Tracker: tracker, Style: view.Wide}, Mirror: true}
	for _, text := range []string{string(sample), "\ufeff\r\n" + strings.ReplaceAll(string(sample), "\n", " \r\n")} {
		if got, err := config.Load(withFile(t, text)); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestAFlagBeatsAVariableWhichBeatsTheFile(t *testing.T) {
	dir := withFile(t, `{"style": "wide", "lingerSeconds": 10, "mirror": true}`)
	t.Setenv("HEADWAY_STYLE", "compact")
	t.Setenv("HEADWAY_LINGER_SECONDS", "20")
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	load := config.Flags(flags)
	if err := flags.Parse([]string{"--style", "ascii"}); err != nil {
		t.Fatal(err)
	}
	if got, err := load(dir); got.Style != view.ASCII || got.Tracker.Linger != 20*time.Second || !got.Mirror || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatIsWrongIsNamedAndTheRestHolds(t *testing.T) {
	for text, want := range map[string]struct {
		cause  string
		mirror bool
	}{
		`{"styles": "wide", "mirror": true}`: {`did you mean "style"?`, true},
		`{"style": "huge", "mirror": true}`:  {"compact, wide or ascii", true},
		`{"notify": true, "mirror": true}`:   {"the mod only", true},
		"{\n\"mirror\": true,\n}":            {"line 3", false},
		`["mirror"]`:                         {"not a JSON object", false},
		`{"version": 2, "mirror": true}`:     {"newer Headway", false},
		strings.Repeat("[", 1<<20):           {"max depth", false},
	} {
		got, err := config.Load(withFile(t, text))
		if err == nil || !strings.Contains(err.Error(), want.cause) || got != (config.Config{Settings: settings.Default(), Mirror: want.mirror}) {
			t.Errorf("%.40s: got %+v, %v", text, got, err)
		}
	}
}
