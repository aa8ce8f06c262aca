package outline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/plan/outline"
)

func TestFilesOfAPlan(t *testing.T) {
	o := parse(t, samplePlan(t))
	got := map[string]int{}
	for i, file := range o.Files {
		got[file] = o.StepOf(i)
	}
	want := map[string]int{
		"internal/hook/store.go": 0, "migrations/0007_subscriptions.sql": 0, "internal/hook/sender.go": 1,
		"internal/api/routes.go": 2, "web/src/pages/Hooks.tsx": 3, "docs/webhooks.md": -1,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the step of each file (-want +got):\n%s", diff)
	}
	if got := o.Stages[1].Steps[1].Files; !slices.Equal(got, []string{"web/src/pages/Hooks.tsx"}) {
		t.Errorf("a short name gave %q, want the full one", got)
	}
	if o.StepOf(-1) != -1 || o.StepOf(len(o.Files)) != -1 {
		t.Error("a file that is not there has a step")
	}
}

func TestFilesOfAStep(t *testing.T) {
	for step, want := range map[string]string{
		"Add the handler in api/users.go.":                         "api/users.go",
		"Edit `a.go`, `b.go` and **c.go**":                         "a.go|b.go|c.go",
		"Fix `./src/a.ts:10-20` and (`../lib/b.ts#L4`)":            "src/a.ts|lib/b.ts",
		"Update [the guide](docs/guide.md)":                        "docs/guide.md",
		"Update `Makefile`, `.gitignore` and `~/.app/rc.toml`":     "Makefile|.gitignore|.app/rc.toml",
		"Edit `app/(shop)/[id]/page.tsx` and `pkg/__init__.py`":    "app/(shop)/[id]/page.tsx|pkg/__init__.py",
		"Edit `C:\\Users\\Jo Doe\\app\\main.go`":                   "C:/Users/Jo Doe/app/main.go",
		"修改 `src/設定.ts`：添加字段":                                      "src/設定.ts",
		"Add the run command to `cli.go`":                          "cli.go",
		"Move the parser from `a.go` to `b.go`":                    "a.go|b.go",
		"Copy the check from `a.go` into `b.go`":                   "b.go",
		"Create `b.go`, like `a.go`":                               "b.go",
		"Create `b.go` similar to `a.go`":                          "b.go",
		"Read `a.go`, then update `b.go`":                          "b.go",
		"Do not change `a.go`":                                     "",
		"Run `scripts/gen.sh`":                                     "",
		"Replace `console.log` on Node.js v1.2, e.g. in `cfg.Env`": "",
		"Add `*.go`, `src/{a,b}.ts` and `src/api/` to the list":    "",
		"Link https://example.com/a.html and `example.com/x.Run`":  "",
	} {
		if got := strings.Join(parse(t, "- "+step).Stages[0].Steps[0].Files, "|"); got != want {
			t.Errorf("%s: got %q, want %q", step, got, want)
		}
	}
}

func TestFilesThatShareAName(t *testing.T) {
	for _, c := range []struct{ markdown, want string }{
		{"- Edit `a/x.go`\n- Edit `b/x.go`\n- Tidy `x.go`", "a/x.go|b/x.go"},
		{"- Edit `x.go`\n- Tidy `a/x.go`", "a/x.go"},
	} {
		if got := strings.Join(parse(t, c.markdown).Files, "|"); got != c.want {
			t.Errorf("%q: got %q, want %q", c.markdown, got, c.want)
		}
	}
}

func TestFileIndex(t *testing.T) {
	o := outline.Outline{Files: []string{"main.go", "cmd/tool/main.go", "web/App.tsx", "/etc/app.conf"}}
	for edited, want := range map[string]int{
		"/home/jo/app/main.go":            0,
		"/home/jo/app/cmd/tool/main.go":   1,
		"/home/jo/app/domain.go":          -1,
		"/home/jo/app/web/../web/App.tsx": 2,
		"/home/jo/app/oldweb/App.tsx":     -1,
		"/home/jo/app/web/app.tsx":        -1,
		`C:\Users\Jo Doe\Web\app.tsx`:     2,
		`\\server\share\web\App.tsx`:      2,
		"/etc/app.conf":                   3,
		"":                                -1,
	} {
		if got := o.FileIndex(edited); got != want {
			t.Errorf("FileIndex(%q) = %d, want %d", edited, got, want)
		}
	}
}
