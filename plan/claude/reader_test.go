package claude_test

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/claude"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const notification = "<task-notification>\n<task-id>a1</task-id>\n<status>completed</status>"

// scenes are things that happen during a plan, and how it then stands.
var scenes = []struct {
	name string
	play func(*script)
	want string
}{
	{"the gap before a prompt is waiting", func(s *script) {
		s.answer(time.Minute)
		s.user(time.Hour, "Go on")
	}, "working 0/3 after 1m0s"},
	{"also with no mark of the turn's end", func(s *script) { s.user(time.Hour, "Go on") }, "working 0/3 after 0s"},
	{"an open question needs the person", func(s *script) { s.call(time.Minute, "AskUserQuestion", nil) }, "waiting 0/3 after 1m0s"},
	{"its answer is waiting", func(s *script) { s.use(time.Hour, "AskUserQuestion", nil, nil) }, "working 0/3 after 0s"},
	{"so is a refusal", func(s *script) {
		s.use(time.Minute, "Bash", nil, object{"error": "The user doesn't want to proceed"})
	}, "working 0/3 after 0s"},
	{"an instant tool takes five seconds at most", func(s *script) { s.use(time.Minute, "Edit", nil, nil) }, "working 0/3 after 5s"},
	{"a reply ten minutes", func(s *script) { s.answer(time.Hour) }, "idle 0/3 after 10m0s"},
	{"any other tool thirty", func(s *script) { s.use(time.Hour, "Bash", nil, nil) }, "working 0/3 after 30m0s"},
	{"work ran up to an interruption", func(s *script) { s.user(time.Minute, "[Request interrupted by user]") }, "idle 0/3 after 1m0s"},
	{"and up to a notification", func(s *script) {
		s.answer(0)
		s.user(time.Minute, notification)
	}, "working 0/3 after 1m0s"},
	{"time never runs backwards", func(s *script) {
		s.use(time.Minute, "Bash", nil, nil)
		s.complete(-10*time.Second, "1")
	}, "working 1/3 after 1m0s"},
	{"a result may precede its call", func(s *script) {
		s.create("4")
		n := len(s.rows)
		s.rows[n-2], s.rows[n-1] = s.rows[n-1], s.rows[n-2]
	}, "working 0/4 after 0s"},
	{"a failed check", func(s *script) {
		s.use(time.Minute, "Bash", object{"command": "go test ./..."}, object{"error": "Exit code 1\n" + strings.Repeat("é\n", 200)})
	}, "failed 0/3 after 1m0s"},
	{"an inline subagent's list stays its own", func(s *script) {
		s.agent = "old"
		s.user(0, "Look around")
		s.use(0, "TodoWrite", object{"todos": []object{{"content": "Mine", "status": "pending"}}}, nil)
		s.create("9")
		s.complete(time.Minute, "2")
		s.agent = ""
	}, "working 1/3 after 1m0s"},
	{"a plan survives compaction and one quiet turn", func(s *script) {
		s.row(time.Minute, object{"type": "user", "isCompactSummary": true, "message": object{"content": "This session is continued"}})
		s.answer(0)
		s.user(time.Hour, "<command-name>/model</command-name>")
		s.user(time.Hour, "Something else")
		s.answer(time.Second)
	}, "idle 0/3 after 1m1s"},
	{"and leaves after two", func(s *script) {
		for _, prompt := range []string{"Something else", "<command-message>review</command-message>"} {
			s.answer(time.Second)
			s.user(time.Hour, prompt)
		}
		s.answer(time.Second)
	}, "nothing"},
	{"/clear", func(s *script) { s.user(time.Second, "<command-name>/clear</command-name>") }, "nothing"},
	{"a plan approved with clear context", func(s *script) {
		s.row(time.Second, object{"type": "user", "planContent": "## Build\n- A\n## Verify\n- B", "message": object{"content": "Implement"}})
	}, "approved 0/2 after 0s"},
}

func TestScenes(t *testing.T) {
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			s := newScript()
			s.create("1", "2", "3")
			scene.play(s)
			equal(t, read(t, s.String()).summary(), scene.want)
		})
	}
}

func TestABackgroundSubagentKeepsTheClockRunning(t *testing.T) {
	s := newScript()
	s.create("1", "2")
	s.use(0, "Agent", object{"description": "Audit"}, object{"status": "async_launched", "agentId": "a1"})
	s.answer(time.Second)
	subagent := &script{now: s.now, agent: "a1"}
	subagent.user(0, "Audit the API")
	subagent.use(25*time.Minute, "Bash", nil, nil)
	subagent.use(25*time.Minute, "Bash", object{"description": "Run the suite"}, nil)

	got := read(t, s.String(), subagent.String())
	equal(t, got.summary(), "working 0/2 after 50m1s")
	job := got.Status.Jobs[0]
	equal(t, []any{got.Status.Agents, job.Background, job.Purpose, job.Doing}, []any{1, true, "Audit", "Run the suite"})

	s.user(51*time.Minute, notification)
	s.answer(time.Second)
	got = read(t, s.String(), subagent.String())
	equal(t, []any{got.summary(), got.Status.Agents}, []any{"idle 0/2 after 51m2s", 0})
}

func TestAForegroundSubagentCountsUntilItAnswers(t *testing.T) {
	s := newScript()
	id := s.call(0, "Task", nil)
	equal(t, read(t, s.String()).Status.Agents, 1)
	s.result(time.Minute, id, object{"status": "completed"})
	equal(t, read(t, s.String()).Status.Agents, 0)
}

func anyScript(t *rapid.T) *script {
	s := newScript()
	s.create("1", "2", "3")
	for _, n := range rapid.SliceOfN(rapid.IntRange(0, len(scenes)+2), 1, 12).Draw(t, "scenes") {
		if n < len(scenes) {
			scenes[n].play(s)
		} else {
			s.complete(time.Minute, string(rune('1'+n-len(scenes))))
		}
	}
	return s
}

func TestReadingInAnyPiecesEqualsReadingWhole(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		text := anyScript(rt).String()
		cuts := rapid.SliceOfN(rapid.IntRange(0, len(text)), 1, 20).Draw(rt, "cuts")
		slices.Sort(cuts)

		var got reading
		tracker, saved, offset := plan.New(plan.DefaultOptions()), []byte("{}"), int64(0)
		for _, cut := range append(cuts, len(text)) {
			var transcript claude.Transcript
			if err := json.Unmarshal(saved, &transcript); err != nil {
				rt.Fatal(err)
			}
			reader := claude.NewReader(&transcript, strings.NewReader(text[offset:cut]))
			for reader.Scan() {
				got.Receipts = append(got.Receipts, tracker.Apply(reader.Event())...)
			}
			offset += reader.Consumed()[0]
			var err error
			if saved, err = json.Marshal(transcript); err != nil || transcript.Broken > 0 {
				rt.Fatal(err, transcript.Broken)
			}
		}
		got.Status = tracker.Status(time.Time{})
		if want := read(t, text); got.outcome() != want.outcome() {
			rt.Fatalf("in pieces: %s\nwhole:     %s", got.outcome(), want.outcome())
		}
	})
}

func TestRepeatedRowsChangeNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := anyScript(rt)
		to := rapid.IntRange(1, len(s.rows)).Draw(rt, "to")
		from := rapid.IntRange(0, to-1).Draw(rt, "from")
		repeated := strings.Join(slices.Concat(s.rows[:to], s.rows[from:]), "")
		if got, want := read(t, repeated), read(t, s.String()); got.outcome() != want.outcome() {
			rt.Fatalf("repeated: %s\nclean:    %s", got.outcome(), want.outcome())
		}
	})
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	s := newScript()
	s.create("1", "2")
	s.complete(time.Minute, "1")
	clean := s.String()
	for name, c := range map[string]struct {
		text   string
		broken int
	}{
		"byte order mark":  {text: "\ufeff" + clean},
		"CRLF":             {text: strings.ReplaceAll(clean, "\n", "\r\n")},
		"blank lines":      {text: strings.ReplaceAll(clean, "\n", "\n \n")},
		"spacing":          {text: strings.NewReplacer(`":`, `" : `, `,"`, `, "`).Replace(clean)},
		"no final newline": {text: strings.TrimSpace(clean)},
		"other records":    {text: `{"type":"summary","message":3}` + "\n" + clean + `{"type":"user"}`},
		"deep nesting":     {text: `{"a":` + strings.Repeat("[", 1e6) + strings.Repeat("]", 1e6) + "}\n" + clean},
		"broken lines":     {text: s.rows[1][:len(s.rows[1])-2] + "\n[]\n\x00\x00\n" + clean, broken: 3},
	} {
		got := read(t, c.text)
		equal(t, []any{name, got.summary(), got.transcript.Broken, got.transcript.Cwd}, []any{name, "working 1/2 after 1m0s", c.broken, "/repo"})
	}
}

func TestALineOverTheLimitIsSkippedAndNamed(t *testing.T) {
	s := newScript()
	s.create("1")
	got := read(t, strings.Repeat("x", claude.MaxLine+3)+"\n"+s.String())
	equal(t, []any{got.summary(), got.Status.Skipped}, []any{"working 0/1 after 0s", []string{"a transcript line of more than 64 MiB"}})
}

func FuzzReader(f *testing.F) {
	for _, scene := range scenes {
		s := newScript()
		s.create("1")
		scene.play(s)
		f.Add(s.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := read(t, text)
		lines := strings.Split(text, "\n")
		objects := len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
			var row struct{ Timestamp time.Time }
			return !strings.HasPrefix(line, "{") || strings.Contains(line, `\`) || json.Unmarshal([]byte(line), &row) != nil
		}))
		if got.transcript.Broken > len(lines)-objects {
			t.Errorf("%d of %d lines were called broken, but %d are whole", got.transcript.Broken, len(lines), objects)
		}
	})
}

func BenchmarkReader(b *testing.B) {
	s := newScript()
	source := strings.Repeat("\tif err := run(ctx, \"build\"); err != nil {\n\t\treturn err\n\t}\n\n\t// Then the rest.\n", 50)
	for range 200 {
		s.use(time.Second, "Write", object{"file_path": "/repo/a.go", "content": source}, object{"content": source})
		s.use(time.Second, "Bash", object{"command": "git status"}, object{"stdout": "clean"})
	}
	text := s.String()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for reader := claude.NewReader(&claude.Transcript{}, strings.NewReader(text)); reader.Scan(); {
			reader.Event()
		}
	}
}
