package outline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/headway/headway/plan/outline"
)

func TestPlace(t *testing.T) {
	const plain = "## Build\n- Add the handler\n- Wire the routes\n## Verify\n- Write tests\n- Try it by hand"
	for _, c := range []struct {
		name, markdown string
		titles         []string
		want           []int
	}{
		{"the plan's own words", plain, []string{"Add the handler", "Wire the routes", "Write tests", "Try it by hand"}, []int{0, 0, 1, 1}},
		{"out of order", plain, []string{"Write tests", "Add the handler"}, []int{1, 0}},
		{"a check in other words", plain, []string{"Wire up routes", "Run lint and typecheck"}, []int{0, 1}},
		{"an extra between two of a stage", plain, []string{"Add the handler", "Appease the compiler", "Wire the routes"}, []int{0, 0, 0}},
		{"an extra between stages", plain, []string{"Wire the routes", "Appease the compiler", "Write tests"}, []int{0, -1, 1}},
		{"an extra at the end", plain, []string{"Wire the routes", "Write tests", "Open a pull request"}, []int{0, 1, -1}},
		{"other work", plain, []string{"Add a dark theme", "Translate the menus"}, []int{-1, -1}},
		{
			"by the sections' text", samplePlan(t),
			[]string{"Migration for the subscriptions table", "HMAC signing and backoff", "Form with a copy button", "Replay failed attempts", "Run the tests"},
			[]int{0, 0, 1, 1, 2},
		},
		{
			"order tells twins apart", "## API\n- Add the handler\n- Write tests\n## UI\n- Draw the form\n- Write tests",
			[]string{"Add the handler", "Write tests", "Draw the form", "Write tests"}, []int{0, 0, 1, 1},
		},
		{"twins with nothing to tell them apart", "## A\n- x\n## API\n- Write tests\n## B\n- y\n## UI\n- Write tests", []string{"Write tests"}, []int{-1}},
		{"numbering", "## Phase 1: Move callers\n## Phase 2: Move callers", []string{"Phase 2: Move callers"}, []int{1}},
		{"Japanese", "## 画面\n- 設定画面を作る\n## サーバー\n- ルートを追加する", []string{"設定画面の作成", "ルートの追加"}, []int{0, 1}},
		{"no steps", "Nothing to do.", []string{"Add the handler"}, []int{-1}},
		{"no titles", plain, nil, nil},
		{"an empty title", plain, []string{""}, []int{-1}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := restored(t, parse(t, c.markdown)).Place(c.titles); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

// longPlan returns a plan of so many steps in stages of five, and their titles.
func longPlan(steps int) (markdown string, titles []string) {
	var b strings.Builder
	for i := range steps {
		if i%5 == 0 {
			fmt.Fprintf(&b, "## Area%d\n", i/5)
		}
		titles = append(titles, fmt.Sprintf("Move table%d to the new schema", i))
		fmt.Fprintf(&b, "- %s\n  - copy its rows in batches, check index%d and switch the readers over\n", titles[i], i)
	}
	return b.String(), titles
}

func TestPlaceTheLongestList(t *testing.T) {
	markdown, titles := longPlan(outline.MaxSteps)
	for i, stage := range parse(t, markdown).Place(titles) {
		if stage != i/5 {
			t.Errorf("%q is in stage %d, want %d", titles[i], stage, i/5)
		}
	}
}

func BenchmarkPlace(b *testing.B) {
	for _, steps := range []int{10, 30, outline.MaxSteps} {
		markdown, titles := longPlan(steps)
		o := parse(b, markdown)
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			for b.Loop() {
				o.Place(titles)
			}
		})
	}
}
