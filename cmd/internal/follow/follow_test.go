package follow_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/headway/headway/cmd/internal/follow"
	"github.com/headway/headway/plan"
)

// use returns the two rows of a tool call made some seconds into a session.
func use(second int, tool, input, result string) string {
	at := time.Date(2026, 3, 2, 9, 0, second, 0, time.UTC).Format(time.RFC3339)
	return fmt.Sprintf(`{"type":"assistant","cwd":"/repo","timestamp":%[1]q,"message":{"content":[{"type":"tool_use","id":"t%[2]d","name":%[3]q,"input":%[4]s}]}}
{"type":"user","timestamp":%[1]q,"message":{"content":[{"type":"tool_result","tool_use_id":"t%[2]d"}]},"toolUseResult":%[5]s}
`, at, second, tool, input, result)
}

func create(second, id int) string {
	return use(second, "TaskCreate", `{"subject":"Step"}`, fmt.Sprintf(`{"task":{"id":"%d"}}`, id))
}

func complete(second, id int) string {
	return use(second, "TaskUpdate", fmt.Sprintf(`{"taskId":"%d","status":"completed"}`, id), `{}`)
}

var threeTasks = `{"type":"user","cwd":"/repo","timestamp":"2026-03-02T09:00:00Z","message":{"content":"Go"}}` + "\n" +
	create(1, 1) + create(2, 2) + create(3, 3)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func TestASessionFollowsItsFilesThroughEveryChange(t *testing.T) {
	folder := t.TempDir()
	path, moved := filepath.Join(folder, "s.jsonl"), filepath.Join(folder, "worktree", "s.jsonl")
	subagent := filepath.Join(folder, "s", "subagents", "agent-a1.jsonl")
	session := follow.New(path, plan.DefaultOptions())
	for _, step := range []struct{ name, file, text, want string }{
		{"the first read", path, threeTasks, "0/3 from the start"},
		{"half a line", path, threeTasks + complete(60, 1)[:250], "0/3"},
		{"the rest of it", path, threeTasks + complete(60, 1), "1/3"},
		{"a subagent", subagent, complete(90, 2), "2/3"},
		{"truncated", path, threeTasks, "1/3 from the start"},
		{"replaced by a longer one", path, strings.Replace(threeTasks, "Go", "On", 1) + create(4, 4), "1/4 from the start"},
		{"moved", moved, threeTasks + create(4, 4), "0/4 from the start"},
	} {
		write(t, step.file, step.text)
		if step.file != subagent {
			session.Path = step.file
		}
		note := ""
		changed, err := session.CatchUp(follow.Observer{Started: func(string) { note = " from the start" }})
		must(t, err)
		p := session.Tracker.Status(time.Time{}).Plans[0]
		if got := fmt.Sprintf("%d/%d%s", p.Done, len(p.Steps), note); got != step.want || !changed {
			t.Errorf("%s: got %s (changed: %v), want %s", step.name, got, changed, step.want)
		}

		saved, err := session.Save()
		must(t, err)
		session, err = follow.Load(saved, plan.DefaultOptions())
		must(t, err)
		if changed, err := session.CatchUp(follow.Observer{}); changed || err != nil {
			t.Errorf("%s: read again (%v)", step.name, err)
		}
	}
}

func TestPlayTicksInWorkingTimeAndLandsAPlanThatEndsTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	prompt := `{"type":"user","timestamp":"2026-03-02T09:10:00Z","message":{"content":"Go on"}}` + "\n"
	write(t, path, threeTasks+"torn\n"+complete(26, 1)+prompt+complete(610, 2)+complete(620, 3))

	var ticks, totals []time.Duration
	broken, err := follow.Play(path, plan.New(plan.DefaultOptions()), 10*time.Second, func(m follow.Moment) error {
		if m.Tick {
			ticks = append(ticks, m.Plans[0].Elapsed/time.Second)
		}
		for _, receipt := range m.Ended {
			totals = append(totals, receipt.Total/time.Second)
		}
		return nil
	})
	must(t, err)
	if broken != 1 || !slices.Equal(ticks, []time.Duration{10, 20, 30, 40}) || !slices.Equal(totals, []time.Duration{45}) {
		t.Errorf("%d broken, ticks at %d, totals %d", broken, ticks, totals)
	}
}

func TestFindLeavesSubagentsOut(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"p/a.jsonl", "p/a/subagents/agent-1.jsonl", "p/notes.md"} {
		write(t, filepath.Join(folder, name), threeTasks)
	}
	paths, err := follow.Find(folder)
	must(t, err)
	if want := []string{filepath.Join(folder, "p", "a.jsonl")}; !slices.Equal(paths, want) {
		t.Fatalf("got %q, want %q", paths, want)
	}
	cwd, at, err := follow.Beginning(paths[0])
	if cwd != "/repo" || at.Hour() != 9 || err != nil {
		t.Errorf("began in %q at %v (%v)", cwd, at, err)
	}
}

func TestWorktreesShareTheirRepositorysProject(t *testing.T) {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for _, args := range []string{
		"init repo", "-C repo -c user.name=Test -c user.email=test@example.com commit --allow-empty -m Start", "-C repo worktree add ../tree",
	} {
		git := exec.CommandContext(t.Context(), "git", strings.Fields(args)...)
		git.Dir, git.Env = folder, []string{"HOME=" + folder}
		must(t, git.Run())
	}
	for cwd, want := range map[string]string{"repo/api": "repo", "tree/api": "repo", "plain/api": "plain/api"} {
		if got := follow.ProjectRoot(filepath.Join(folder, cwd)); got != filepath.Join(folder, want) {
			t.Errorf("the project of %s is %s, want %s", cwd, got, want)
		}
	}
}
