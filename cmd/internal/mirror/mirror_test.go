package mirror_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/headway/headway/cmd/internal/mirror"
	"github.com/headway/headway/plan"
)

var start = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pageOf applies changes a minute apart.
func pageOf(project, session string, changes ...plan.Change) mirror.Page {
	tracker, now := plan.New(plan.DefaultOptions()), start
	tracker.Apply(plan.Event{At: now, Change: plan.ActivityChanged{Activity: plan.Busy}})
	for i, change := range changes {
		now = start.Add(time.Duration(i) * time.Minute)
		tracker.Apply(plan.Event{At: now, Change: change})
	}
	return mirror.Page{Session: session, Project: project, Updated: now, Plans: tracker.Status(now).Plans}
}

// todos is a list of which so many are done and the next is in progress.
func todos(done int, titles ...string) plan.ListWritten {
	list := plan.ListWritten{List: plan.ListID{Source: plan.Todos}}
	for i, title := range titles {
		item := plan.Item{Title: title, State: plan.Pending}
		if i < done {
			item.State = plan.Completed
		} else if i == done {
			item.State = plan.InProgress
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func read(t *testing.T, project, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(project, ".claude", "todos", name))
	must(t, err)
	return strings.ReplaceAll(string(data), project, "/shop")
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestAPageIsANestedChecklist(t *testing.T) {
	project := t.TempDir()
	must(t, mirror.Write(pageOf(project, "abc", todos(1, "Scaffold", "Verify <b>it</b>", "  empty input", "\t\t\t[too](deep)", "Publish"))))
	before, after, _ := strings.Cut(read(t, project, "session-abc.md"), "**Time**: estimating... ")
	_, after, _ = strings.Cut(after, "\n")
	const want = "# Session `abc`\n\n**Project**: `/shop`\n" + `**Updated**: 2026-03-02 09:00:00 UTC
**Progress**: 1/5 (20%)
**Now**: ▶ Verify \<b\>it\</b\>

---

- [x] Scaffold
- [▶] Verify \<b\>it\</b\>
  - [ ] empty input
    - [ ] \[too\](deep)
- [ ] Publish
`
	if diff := cmp.Diff(want, before+after); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAPageHasStagesTimeLeftAndEveryList(t *testing.T) {
	project := t.TempDir()
	approved := plan.PlanApproved{Markdown: "## Build\n1. Add the handler in `api.go`\n2. Wire the routes\n## Verify\n1. Write the tests\n2. Run the suite\n"}
	must(t, mirror.Write(pageOf(project, "a", approved)))
	wantIn(t, read(t, project, "session-a.md"), "**Progress**: approved, 0/1 files", "### Verify\n\n- [ ] Write the tests")

	titles := []string{"Add the handler", "Wire the routes", "Write the tests", "Run the suite"}
	named := plan.TaskChanged{List: plan.ListID{Source: plan.Named, Name: "chores"}, Item: plan.Item{ID: "1", Title: "Sweep", State: plan.Pending}, Upsert: true}
	must(t, mirror.Write(pageOf(project, "a", approved, todos(0, titles...), todos(1, titles...), todos(2, titles...))))
	wantIn(t, read(t, project, "session-a.md"), "m left (", "### Build\n\n- [x] Add the handler", "### Verify\n\n- [▶] Write the tests")

	must(t, mirror.Write(pageOf(project, "a", todos(1, titles...), named)))
	wantIn(t, read(t, project, "session-a.md"), "## chores: 0/1 (0%)\n\n- [ ] Sweep", "## Todos: 1/4 (25%)")
}

func TestTheIndexListsThePagesLatestFirst(t *testing.T) {
	project := t.TempDir()
	for _, id := range []string{"abc12345-old", "deleted"} {
		must(t, mirror.Write(pageOf(project, id, todos(0, "Dig"), todos(1, "Dig"))))
		must(t, os.Chtimes(filepath.Join(project, ".claude/todos/session-"+id+".md"), start, start))
	}
	must(t, os.Remove(filepath.Join(project, ".claude/todos/session-deleted.md")))
	must(t, mirror.Write(pageOf(project, "def67890-new", todos(0, `a|b \| c`))))
	_, table, _ := strings.Cut(read(t, project, "_index.md"), "| Session")
	const want = " | Progress | Now | File |\n| --- | --- | --- | --- |\n" +
		"| `def67890` | 0/1 (0%) | a\\|b \\\\\\| c | [session-def67890-new.md](./session-def67890-new.md) |\n" +
		"| `abc12345` | 1/1 (100%) | - | [session-abc12345-old.md](./session-abc12345-old.md) |\n"
	if diff := cmp.Diff(want, table); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGitSeesNothingOfIt(t *testing.T) {
	project := t.TempDir()
	must(t, exec.Command("git", "init", project).Run())
	must(t, mirror.Write(pageOf(project, "abc", todos(0, "Dig"))))
	if status, err := exec.Command("git", "-C", project, "status", "--porcelain").CombinedOutput(); len(status) > 0 || err != nil {
		t.Errorf("git says %s, %v", status, err)
	}
}

func TestNoLinkLeadsOutOfTheProject(t *testing.T) {
	for link, refused := range map[string]bool{
		".claude": true, ".claude/todos": true,
		".claude/todos/session-abc.md": false, ".claude/todos/_index.md": false,
		".claude/todos/.gitignore": false, ".claude/todos/.headway.tmp": false,
	} {
		project, outside := t.TempDir(), t.TempDir()
		target := outside
		if !refused {
			target = filepath.Join(outside, "file")
		}
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(project, link)), 0o700))
		must(t, os.Symlink(target, filepath.Join(project, link)))
		err := mirror.Write(pageOf(project, "abc", todos(0, "Dig")))
		if written, _ := os.ReadDir(outside); len(written) > 0 || (err != nil) != refused {
			t.Errorf("through %s: wrote %v, with error %v", link, written, err)
		}
	}
}

func TestOnlyAPlainIDNamesAFile(t *testing.T) {
	for _, id := range []string{"", "../x", "a/b", `a\b`, "a.b", "a\nb", strings.Repeat("a", 300)} {
		if err := mirror.Write(pageOf(t.TempDir(), id)); err == nil {
			t.Errorf("%q was taken", id)
		}
	}
}
