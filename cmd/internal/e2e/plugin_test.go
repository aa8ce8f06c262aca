package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

var declarationsFolder = flag.String("declarations", "", "copy the host's type declarations into this mod folder")

// copyOfMod is for commands that write into the mod's folder.
func copyOfMod(t testing.TB, host *ht.Host) string {
	t.Helper()
	folder := filepath.Join(host.Home, "headway")
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(ht.Marketplace(t), "plugin"))); err != nil {
		t.Fatal(err)
	}
	return folder
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestPluginValidate(t *testing.T) {
	t.Parallel()
	host := ht.New(t, ht.Config{})
	for _, folder := range []string{ht.Marketplace(t), copyOfMod(t, host)} {
		// Type errors are only warnings to it.
		if report := host.Claude("plugin", "validate", folder); !strings.HasSuffix(report, "Validation passed\n") {
			t.Errorf("claude plugin validate has warnings:\n%s", report)
		}
	}
}

func TestPluginTest(t *testing.T) {
	t.Parallel()
	host := ht.New(t, ht.Config{})
	t.Log(host.Claude("plugin", "test", copyOfMod(t, host)))
}

func TestCoreStaysSmall(t *testing.T) {
	t.Parallel()
	const limit = 6_000_000
	core, err := os.Stat(filepath.Join(ht.Root(t), "plugin", "headway.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	if core.Size() > limit {
		t.Errorf("headway.wasm has %d bytes, and may have %d", core.Size(), limit)
	}
}

// The host writes its declarations into a mod that it loads from a folder.
// `make declarations` keeps them for the type checker.
func TestHostDeclaresItsAPI(t *testing.T) {
	t.Parallel()
	host := ht.New(t, ht.Config{})
	mod := copyOfMod(t, host)
	term := host.Start("--plugin-dir", mod)
	ht.Eventually(t, "the host to write its declarations", func() bool {
		_, err := os.Stat(filepath.Join(mod, "tsconfig.json"))
		return err == nil
	})
	term.Quit()

	if *declarationsFolder != "" {
		for _, name := range []string{"tsconfig.json", ".claude-plugin/types"} {
			host.Run("/bin/cp", "-RT", filepath.Join(mod, name), filepath.Join(*declarationsFolder, name))
		}
	}
}

func TestAnotherModHearsDoneAndDrawsBeside(t *testing.T) {
	listener := filepath.Join(ht.Root(t), "cmd", "internal", "e2e", "testdata", "listener")
	t.Parallel()
	s := install(t, setup{})
	s.Claude("plugin", "marketplace", "add", listener)
	s.Claude("plugin", "install", "listener@listener")
	s.launch().begin(threeSteps...)
	s.waitText("Add the handler (0/3)")
	s.waitText("Listening")

	s.endTurn(advance(1).After(stepTime), advance(2).After(stepTime), ht.SetTask(3, "completed"))
	done := gjson.Parse(s.Wait(`Heard 1: (\{.*\})`)[1])
	for path, holds := range map[string]func(int64) bool{
		"seq":        func(n int64) bool { return n == 1 },
		"steps":      func(n int64) bool { return n == 3 },
		"at":         func(n int64) bool { return n > 1e12 },
		"totalMs":    func(n int64) bool { return n >= 2*stepTime.Milliseconds() },
		"estimateMs": func(n int64) bool { return n >= 2*stepTime.Milliseconds() },
		"stageMs.#":  func(n int64) bool { return n == 1 },
	} {
		if !holds(done.Get(path).Int()) {
			t.Errorf("headway.done has the wrong %s: %s", path, done)
		}
	}

	s.WaitGone(anyLine)
	s.neverSaw("Heard 2")
}

// outdatedHost is the Makefile's OUTDATED_HOST: the last release that cannot run WebAssembly.
const outdatedHost = "2.1.325"

func TestOutdatedHostIsToldWhatItNeeds(t *testing.T) {
	t.Parallel()
	host := ht.New(t, ht.Config{Version: outdatedHost})
	host.Claude("plugin", "marketplace", "add", ht.Marketplace(t))
	if report := host.Claude("plugin", "install", "headway@headway"); !strings.Contains(report, "needs Claude Code >=2.1.333") {
		t.Errorf("installing does not name the version that is needed:\n%s", report)
	}

	// From a folder it loads all the same, so the mod has to say it too.
	term := host.Start()
	term.WaitSeen(`2\.1\.333`)
	host.Reply(ht.Say("Still here."))
	term.Prompt("Are you there?")
	term.Wait("Still here")
}

func TestClaudeCarriesOnAndTheModRecoversWhenTheCoreDies(t *testing.T) {
	t.Parallel()
	s := install(t, setup{noMod: true})
	mod, log := copyOfMod(t, s.Host), filepath.Join(s.Home, "debug.log")
	// No input is known to kill the core, so this copy asks it for more memory than there can be.
	adapter := filepath.Join(mod, "hooks", "core.ts")
	s.WriteFile(adapter, strings.Replace(readFile(t, adapter), "go.reserve(text.length)",
		"go.reserve(attachments.join().includes('fatal') ? 0xffffffff : text.length)", 1))

	s.launch("--plugin-dir", mod, "--debug-file", log).begin(threeSteps...)
	s.Play(advance(1))
	s.waitText("Wire the routes (1/3)")
	s.Play(ht.Shell("echo fatal"))
	ht.Eventually(t, "the cause in the log", func() bool { return strings.Contains(readFile(t, log), "out of memory") })

	s.Play(advance(2))
	s.waitText("Report the database's state (2/3)")
}
