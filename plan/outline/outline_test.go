package outline_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/headway/headway/plan/outline"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func parse(t interface{ Fatal(args ...any) }, markdown string) outline.Outline {
	o, err := outline.Parse(markdown)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func samplePlan(tb testing.TB) string {
	tb.Helper()
	markdown, err := os.ReadFile("testdata/webhooks.md")
	if err != nil {
		tb.Fatal(err)
	}
	return string(markdown)
}

// sketch writes an outline as "Stage[step|step] Stage[step]".
func sketch(o outline.Outline) string {
	var stages []string
	for _, stage := range o.Stages {
		var titles []string
		for _, step := range stage.Steps {
			titles = append(titles, step.Title)
		}
		stages = append(stages, stage.Name+"["+strings.Join(titles, "|")+"]")
	}
	return strings.Join(stages, " ")
}

var plans = []struct{ name, markdown, want string }{
	{"no text", "", ""},
	{"only prose", "I will look around first.", ""},
	{"a flat list is one stage", "1. Add it\n2. Test it", "[Add it|Test it]"},
	{"a flat list under a title", "# Fix login\n- Add it\n- Test it\n## Risks\n- None", "[Add it|Test it]"},
	{"one section under a title", "# Plan\n## Build\n- Add it\n- Wire it", "[Add it|Wire it]"},
	{"headings are stages", "# Plan\n## Build\n- Add it\n- Wire it\n## Verify\n1. Test it\n2. Try it", "Build[Add it|Wire it] Verify[Test it|Try it]"},
	{"the shallowest level used twice", "# Plan\n## Work\n### API\n- a\n### UI\n- b", "API[a] UI[b]"},
	{"deeper headings stay in their stage", "## Build\n### API\n- a\n### UI\n- b\n## Ship\n- c", "Build[a|b] Ship[c]"},
	{"nested items are detail", "## Build\n- a\n  - how\n    1. why\n## Verify\n- b", "Build[a] Verify[b]"},
	{"a line may introduce a list", "## Design\nFirst:\n- a\n## Implementation\nThen:\n- b", "Design[a] Implementation[b]"},
	{
		"sections that are not work",
		"## Context\n- x\n## Build\n- a\n## Files to change\n- `a.go`\n## Risks & open questions\n- x\n## Out of scope\n- x\n" +
			"## What we're NOT doing\n- x\n## Why not a queue\n- x\n## Implementation notes\n- x\n## Verify\n- b",
		"Build[a] Verify[b]",
	},
	{"work that sounds like an aside", "## Context menu\n- a\n## Notes API\n- b\n## File upload\n- c", "Context menu[a] Notes API[b] File upload[c]"},
	{"only asides", "## Context\n- x\n## Risks\n- y", ""},
	{"a lone aside", "## Risks\n- y", ""},
	{"setext headings", "Plan\n====\n\nBuild\n-----\n- a\n\nVerify\n------\n- b", "Build[a] Verify[b]"},
	{
		"code, quotations and comments",
		"## Build\n- a\n```md\n## Fake\n- x\n```\n> - x\n\n<!--\n- x\n-->\n## Verify\n- b",
		"Build[a] Verify[b]",
	},
	{
		"markup",
		"- [ ] Add **the** `List<T>` [type](https://example.com)\n- [x] Wrap a\n  long\\_line &amp; more:\n-\n",
		"[Add the List<T> type|Wrap a long_line & more]",
	},
	{"a bold lead stands for a long item", "- **Add the handler** — " + strings.Repeat("and so on ", 9), "[Add the handler]"},

	{
		"numbered headings are steps",
		"# Plan\n## Context\n- x\n## Changes\n### 1. Add it\n- how\n- why\n### 2) Wire it\n- how\n## Verification\n1. x\n2. y",
		"[Add it|Wire it] Verification[Verification]",
	},
	{"steps at the top", "## Step 1: Add it\n### `a.go`\n- x\n## Step 2 — Wire it\n## Step 3", "[Add it|Wire it|Step 3]"},
	{"steps within stages", "## API\n### 1. a\n### 2. b\n## UI\n### 3. c", "API[a|b] UI[c]"},
	{
		"phases are stages",
		"## Phase 1: Core\n### 1.1 a\n### 1.2 b\n## Phase II: The settings page (behind a flag)\n- how",
		"Core[a|b] The settings page[The settings page (behind a flag)]",
	},
	{"other ways to number", "## Fix 1: a\n## Commit #2 — b\n## C. c\n## 🚀 4. d\n## **5. e**\n## 6. **f**", "[a|b|c|d|e|f]"},
	{"numbers that are part of a title", "## 2FA setup\n- a\n## 404 page\n- b\n## OAuth 2.0\n- c", "2FA setup[a] 404 page[b] OAuth 2.0[c]"},
	{"numbered chapters", "## 1. Context\n- x\n## 2. Changes\n### 2.1 a\n### 2.2 b\n## 3. Risks\n- x", "[a|b]"},
	{"numbered design points", "## Design\n### 1. x\n### 2. y\n## Steps\n### 1. a\n### 2. b", "[a|b]"},
	{"options are not steps", "## Option A: x\n## Option B: y\n## Steps\n### 1. a\n### 2. b", "[a|b]"},
	{"files with a heading each", "## Files to create\n### 1. `a.go`\n## Files to modify\n### 2. `b.go`", "[a.go|b.go]"},
	{"an order outranks files", "## Files\n### 1. `a.go`\n### 2. `b.go`\n## Implementation order\n1. b\n2. a", "[b|a]"},
	{"tests after the numbered work", "## 1. a\n## 2. b\n## Data flow\nx\n## Tests\n- x", "[a|b] Tests[Tests]"},
	{"bold lines as headings", "**Step 1: a**\n- how\n\n**Step 2:** b\n- how", "[a|b]"},
	{"Chinese", "## 背景\n- x\n## 步骤一：添加接口\n- x\n## 第2步：连接路由\n## 验证\n- x", "[添加接口|连接路由] 验证[验证]"},

	{
		"one change at length",
		"# Plan: Trim the token\n## Context\nx\n## Change\nOne.\n\nTwo.\n\nThree.\n- how\n- why\n## Verification\n- x\n- y",
		"[Trim the token] Verification[Verification]",
	},
	{"unnumbered parts", "## Context\nx\n## Approach\n### The parser\nx\n- how\n### New file: `b.go`\nx", "[The parser|New file: b.go]"},
}

func TestParse(t *testing.T) {
	for _, c := range plans {
		t.Run(c.name, func(t *testing.T) {
			if got := sketch(parse(t, c.markdown)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestParseReadsAWindowsFileAlike(t *testing.T) {
	texts := []string{samplePlan(t)}
	for _, c := range plans {
		texts = append(texts, c.markdown)
	}
	for _, text := range texts {
		saved := "\ufeff" + strings.Replace(strings.ReplaceAll(text, "\n", "\r\n"), "\r\n", "\r", 3)
		if diff := cmp.Diff(parse(t, text), parse(t, saved)); diff != "" {
			t.Errorf("%q with a BOM, CRLF and CR (-clean +saved):\n%s", text, diff)
		}
	}
}

func TestParseLimits(t *testing.T) {
	for _, c := range []struct {
		markdown string
		want     error
	}{
		{strings.Repeat("x", outline.MaxBytes), nil},
		{strings.Repeat("x", outline.MaxBytes+1), outline.ErrTooLarge},
		{strings.Repeat("- x\n", outline.MaxSteps), nil},
		{strings.Repeat("- x\n", outline.MaxSteps+1), outline.ErrTooManySteps},
		{strings.Repeat("## Step 1: x\n", outline.MaxSteps+1), outline.ErrTooManySteps},
	} {
		if _, err := outline.Parse(c.markdown); !errors.Is(err, c.want) {
			t.Errorf("%d bytes of %.12q: got %v, want %v", len(c.markdown), c.markdown, err, c.want)
		}
	}
}

// pathological returns plans of about size bytes that a careless reader takes
// quadratic time over.
func pathological(size int) map[string]string {
	fill := func(s string) string { return strings.Repeat(s, size/len(s)) }
	var files strings.Builder
	for i := 0; files.Len() < size; i++ {
		fmt.Fprintf(&files, "edit d%d/a.go a.go\n", i)
	}
	return map[string]string{
		"nested lists":  fill("- ")[:size/2] + "x" + fill("\n")[:size/2],
		"nested quotes": fill(">"),
		"emphasis":      "- " + fill("*a **b "),
		"brackets":      "## 1. " + fill("[a](") + "\n## 2. b",
		"backticks":     "- " + fill("`a.go` ``"),
		"headings":      fill("## Notes\n"),
		"setext":        fill("a\n") + "---",
		"open fence":    "```\n" + fill("- x\n"),
		"namesakes":     "- " + files.String(),
		"one long path": "- `" + fill("a/") + "b.go`",
	}
}

func TestParseBoundsWhatItKeeps(t *testing.T) {
	for name, markdown := range pathological(outline.MaxBytes - 100) {
		stored, err := json.Marshal(parse(t, markdown))
		if err != nil || len(stored) > 16<<10 {
			t.Errorf("%s: stored as %d bytes, error %v", name, len(stored), err)
		}
	}
}

func TestPlainPlansReadAsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stages := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"Build", "Verify", "Backend", "Ship it", "設定"}), 2, 5, rapid.ID).Draw(t, "stages")
		marker := rapid.SampledFrom([]string{"- ", "* ", "1. ", "- [ ] "}).Draw(t, "marker")
		gap := rapid.SampledFrom([]string{"\n", "\n\n", "\r\n"}).Draw(t, "gap")
		markdown := "# The plan" + gap
		var want []string
		for _, name := range stages {
			steps := rapid.SliceOfN(rapid.StringMatching(`[A-Z][a-z]{1,6}( [a-z]{1,6}){0,4}`), 1, 6).Draw(t, "steps")
			markdown += "## " + name + gap + marker + strings.Join(steps, gap+marker) + gap
			if rapid.Bool().Draw(t, "aside") {
				markdown += "## Risks" + gap + marker + "None" + gap
			}
			want = append(want, name+"["+strings.Join(steps, "|")+"]")
		}
		if got := sketch(parse(t, markdown)); got != strings.Join(want, " ") {
			t.Fatalf("%q reads as %s", markdown, got)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(samplePlan(f))
	for _, c := range plans {
		f.Add(c.markdown)
	}
	f.Fuzz(func(t *testing.T, markdown string) {
		o, err := outline.Parse(markdown)
		if err != nil {
			t.Skip("past a limit")
		}
		titles := soundTitles(t, o)
		for _, stage := range o.Place(titles) {
			if stage < -1 || stage >= len(o.Stages) {
				t.Errorf("placed in stage %d of %d", stage, len(o.Stages))
			}
		}
		for i, file := range o.Files {
			if o.StepOf(i) >= len(titles) || o.FileIndex(file) < 0 {
				t.Errorf("%q: step %d of %d, index %d", file, o.StepOf(i), len(titles), o.FileIndex(file))
			}
		}
		if diff := cmp.Diff(o, restored(t, o)); diff != "" {
			t.Errorf("through JSON (-before +after):\n%s", diff)
		}
	})
}

func soundTitles(t *testing.T, o outline.Outline) []string {
	t.Helper()
	var titles []string
	for _, stage := range o.Stages {
		if len(stage.Steps) == 0 {
			t.Errorf("stage %q has no steps", stage.Name)
		}
		for _, step := range stage.Steps {
			if titles = append(titles, step.Title); utf8.RuneCountInString(step.Title) > 200 {
				t.Errorf("title too long: %q", step.Title)
			}
		}
	}
	return titles
}

func restored(t *testing.T, o outline.Outline) (back outline.Outline) {
	t.Helper()
	stored, err := json.Marshal(o)
	if err == nil {
		err = json.Unmarshal(stored, &back)
	}
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func BenchmarkParse(b *testing.B) {
	cases := pathological(outline.MaxBytes - 100)
	cases["usual"] = samplePlan(b)
	for name, markdown := range cases {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(markdown)))
			for b.Loop() {
				parse(b, markdown)
			}
		})
	}
}
