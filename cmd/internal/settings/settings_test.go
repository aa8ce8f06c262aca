package settings_test

import (
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/settings"
	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

func TestValuesAreReadAsTypedAndClamped(t *testing.T) {
	got := settings.Default()
	for key, value := range map[string]string{
		"lingerSeconds": "1e9", "joinSeconds": "-4", "style": " Wide", "range": "off", "notify": "1", "taskTools": "true",
	} {
		if err := got.Set(key, value); err != nil {
			t.Error(err)
		}
	}
	want := settings.Settings{Tracker: plan.Options{Linger: 2 * time.Minute}, Style: view.Wide, Notify: true, TaskTools: true}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABadValueIsNamedAndChangesNothing(t *testing.T) {
	got := settings.Default()
	for _, key := range append(settings.Keys(), "colour") {
		if err := got.Set(key, "NaN"); err == nil || !strings.Contains(err.Error(), key) || got != settings.Default() {
			t.Errorf("%s: got %+v and error %v", key, got, err)
		}
	}
}
