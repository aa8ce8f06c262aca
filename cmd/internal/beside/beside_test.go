package beside_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/beside"
	"github.com/headway/headway/cmd/internal/datadir"
)

// TestMain stands in for the process that Output starts to run the command.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == "refresh" {
		fmt.Print("run again")
		return
	}
	m.Run()
}

func lineOf(t *testing.T, command string) beside.Line {
	t.Setenv("COLUMNS", "80")
	return beside.Line{Command: command, Payload: payload(1, "opus"), Folder: datadir.Dir(t.TempDir()), Now: time.UnixMilli(1772442000000)}
}

func payload(clock int, model string) []byte {
	return fmt.Appendf(nil, `{"cost":{"total_duration_ms":%d},"model":%q}`, clock, model)
}

func TestItRunsAgainOnlyWhenClaudeCodeWouldHaveRunIt(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*beside.Line)
		again  bool
	}{
		"a tick":              {func(l *beside.Line) { l.Payload, l.Now = payload(5000, "opus"), l.Now.Add(time.Hour) }, false},
		"within its interval": {func(l *beside.Line) { l.Every, l.Now = time.Minute, l.Now.Add(time.Second) }, false},
		"past its interval":   {func(l *beside.Line) { l.Every, l.Now = time.Minute, l.Now.Add(time.Minute) }, true},
		"a clock set back":    {func(l *beside.Line) { l.Every, l.Now = time.Minute, l.Now.Add(-time.Hour) }, true},
		"another model":       {func(l *beside.Line) { l.Payload = payload(1, "haiku") }, true},
		"another command":     {func(l *beside.Line) { l.Command = "date" }, true},
	} {
		t.Run(name, func(t *testing.T) {
			line := lineOf(t, "cat")
			first, err := line.Refresh()
			if first != string(line.Payload) || err != nil {
				t.Fatalf("got %q, %v", first, err)
			}
			test.change(&line)
			got, err := line.Output("refresh")
			for deadline := time.Now().Add(time.Minute); test.again && got == first && time.Now().Before(deadline); {
				got, err = line.Output("refresh") // a slow machine gets the saved output meanwhile
			}
			if (got != first) != test.again || err != nil {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestACommandThatFailsOrFloodsStillShows(t *testing.T) {
	got, err := lineOf(t, "yes | head -c 1000000; exit 3").Refresh()
	if len(got) != 64<<10 || err == nil || !strings.Contains(err.Error(), "exit status 3") {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestOnlyOneCopyRunsAtATime(t *testing.T) {
	line := lineOf(t, "echo ran")
	unlock, err := line.Folder.Lock("beside.lock", time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	if got, err := line.Refresh(); got != "" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTheStoredSampleOpens(t *testing.T) {
	line := lineOf(t, "echo mine")
	line.Folder = "../../../testdata/formats/session-v1"
	if got, err := line.Output("refresh"); got != "mine\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
