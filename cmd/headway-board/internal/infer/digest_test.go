package infer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestDigestOfATranscriptAsItIsFound(t *testing.T) {
	whole := "\ufeff" + strings.Join([]string{
		`{"type":"user","message":{"content":"Fix the 設定 page"}}`,
		`{"type":"user","isMeta":true,"message":{"content":"A skill's text"}}`,
		`{"type":"user","message":{"content":"torn`,
		`{"type":"assistant","message":{"content":[{"type":"thinking","thinking":"Hm"},{"type":"text","text":"On it."}]}}`,
		`{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Write","input":{"file_path":"/a/b.go","content":"package b"}}]}}`,
		`{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Bash","input":{"command":"go test"}}]}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","is_error":true,"content":"` + strings.Repeat("x", 500) + `"}]}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","content":[{"type":"text","text":"ok"}]}]}}`,
		"",
	}, "\r\n")
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, []byte(whole+`{"type":"user","message":{"content":"still being writ`), 0o600); err != nil {
		t.Fatal(err)
	}
	found, err := readNews(path, 0, 1000)
	if err != nil || found.end != int64(len(whole)) {
		t.Fatalf("read to %d of %d: %v", found.end, len(whole), err)
	}
	want := []string{
		"User: Fix the 設定 page", "Claude: On it.", "Tool: Write b.go", "Tool: Bash go test",
		"Error: " + strings.Repeat("x", maxResult-1) + "…", "Result: ok",
	}
	if diff := cmp.Diff(want, append([]string{found.digest.first}, found.digest.latest...)); diff != "" {
		t.Error(diff)
	}
}

func TestDigestKeepsItsLimitAndItsEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := digest{limit: rapid.IntRange(100, 3000).Draw(t, "limit")}
		lengths := rapid.SliceOfN(rapid.IntRange(1, 2000), 2, 30).Draw(t, "lengths")
		for i, length := range lengths {
			d.add(fmt.Sprint(i), strings.Repeat("設", length), maxMessage)
		}
		if chars := utf8.RuneCountInString(d.first + strings.Join(d.latest, "")); chars > d.limit || 1+d.leftOut+len(d.latest) != len(lengths) {
			t.Fatalf("%d characters in %d entries, with %d left out", chars, 1+len(d.latest), d.leftOut)
		}
		if !strings.HasPrefix(d.first, "0:") || !strings.HasPrefix(d.latest[len(d.latest)-1], fmt.Sprint(len(lengths)-1, ":")) {
			t.Fatal("an end is missing")
		}
	})
}

// Claude Code checks the schema too, so none of these can be scripted through it.
func TestAnswersOutsideTheSchemaAreRefused(t *testing.T) {
	for _, data := range []string{
		`null`, `{"updates":[]}`, `{"updates":[],"newTasks":[`,
		`{"updates":[],"newTasks":[{"title":"A","project":"/other"}]}`,
		`{"updates":[],"newTasks":[{"title":"A"}` + strings.Repeat(`,{"title":"A"}`, 20) + `]}`,
	} {
		if _, err := parseAnswer([]byte(data), nil); !errors.Is(err, ErrAnswer) {
			t.Errorf("%s: %v", data, err)
		}
	}
}

func TestReplies(t *testing.T) {
	if r, err := parseReply([]byte(`[{"type":"system"},{"structured_output":{}}]`), "", nil); err != nil || string(r.Output) != "{}" {
		t.Errorf("a verbose reply: %s, %v", r.Output, err)
	}
	exited := errors.New("exit status 1")
	for _, c := range []struct {
		out, stderr string
		err         error
		cause       string
	}{
		{`{"is_error":true,"result":"Not logged in"}`, "", exited, "Not logged in"},
		{"", "error: unknown option\n", exited, "unknown option"},
		{`{"result":"Some prose"}`, "", nil, "Some prose"},
	} {
		if _, err := parseReply([]byte(c.out), c.stderr, c.err); !errors.Is(err, ErrAnswer) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
