package history_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/history"
)

const sample = "../testdata/formats/history-1.json"

func wantSteps(t *testing.T, h *history.History, key string, want ...time.Duration) {
	t.Helper()
	if got := h.Steps(key); !slices.Equal(got, want) {
		t.Errorf("steps of %q: got %v, want %v", key, got, want)
	}
}

func TestAKeyIsTheSHA256OfTheRoot(t *testing.T) {
	if got := history.Key("abc"); got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Errorf("got %s", got)
	}
}

func TestAProjectKeepsItsLatestSteps(t *testing.T) {
	var steps []time.Duration
	for i := range 45 {
		steps = append(steps, time.Duration(i+1)*time.Second)
	}
	var h history.History
	h.Add("a", steps[:30])
	h.Add("b", steps[:1])
	h.Add("a", steps[30:])
	wantSteps(t, &h, "a", steps[5:]...)
	wantSteps(t, &h, "b", time.Second)
}

func TestTheProjectLeastRecentlyAddedToIsForgotten(t *testing.T) {
	step := []time.Duration{time.Second}
	h := new(history.History)
	for i := range history.MaxProjects {
		h.Add(strconv.Itoa(i), step)
	}
	h.Add("0", step)
	h, err := history.Decode(h.Encode())
	if err != nil {
		t.Fatal(err)
	}
	h.Add("new", step)
	h.Add("untimed", []time.Duration{0, -time.Second, time.Microsecond})
	wantSteps(t, h, "0", time.Second, time.Second)
	wantSteps(t, h, "1")
	wantSteps(t, h, "2", time.Second)
	wantSteps(t, h, "new", time.Second)
	wantSteps(t, h, "untimed")
}

func TestAHistorySharesNoSliceWithItsCaller(t *testing.T) {
	var h history.History
	steps := []time.Duration{time.Second}
	h.Add("a", steps)
	steps[0], h.Steps("a")[0] = 0, 0
	wantSteps(t, &h, "a", time.Second)
}

func TestTheStoredSampleOpensHoweverItWasSaved(t *testing.T) {
	stored, err := os.ReadFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	clean := strings.TrimSpace(string(stored))
	for _, text := range []string{
		clean,
		"\uFEFF\r\n" + strings.ReplaceAll(clean, ",", " ,\r\n\t") + "\r\n\r\n",
		strings.TrimSuffix(strings.Replace(clean, `"version":1,`, "", 1), "}") + `,"version":1}`,
	} {
		h, err := history.Decode([]byte(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		wantSteps(t, h, history.Key("/src/shop"), 41250*time.Millisecond, 2*time.Minute, 9*time.Second)
		if got := string(h.Encode()); got != clean {
			t.Errorf("%q is saved again as %s", text, got)
		}
	}
}

func TestEmptyInputIsAnEmptyHistory(t *testing.T) {
	for _, text := range []string{"", "\uFEFF\r\n"} {
		if h, err := history.Decode([]byte(text)); err != nil || string(h.Encode()) != `{"version":1}` {
			t.Errorf("%q: got %v, %v", text, h, err)
		}
	}
}

func TestWhatCannotBeReadIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		`{"projects":{"a":"b"},"version":2}`: "newer Headway (format 2)",
		`{"version":1,"proj`:                 "unexpected end",
		`{"theme":"dark"}`:                   "no format version",
		`null`:                               "no format version",
		`{"version":1,"projects":[{"key":"a","stepMs":[-5]}]}`:               "a step took -5 ms",
		`{"version":1,"projects":[{"key":"a","stepMs":[9999999999999999]}]}`: "a step took 9999999999999999 ms",
	} {
		_, err := history.Decode([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, history.ErrNewer) != strings.Contains(want, "newer") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"version":1,"projects":[{"key":"a","stepMs":[1,0,60000]},{"key":"a","stepMs":[7]},{}]}`))
	f.Add([]byte("\uFEFF{\"version\":2}\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := history.Decode(data)
		if err != nil {
			return
		}
		again, err := history.Decode(h.Encode())
		if err != nil || !bytes.Equal(again.Encode(), h.Encode()) {
			t.Fatalf("%s does not read back: %v", h.Encode(), err)
		}
	})
}
