package hosttest

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

func TestHostIsCutOffFromTheMachine(t *testing.T) {
	t.Setenv("HOSTTEST_CANARY", "1")
	host := New(t, Config{})

	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if isUp, isLoopback := i.Flags&net.FlagUp != 0, i.Flags&net.FlagLoopback != 0; isUp != isLoopback {
			t.Errorf("interface %s is %v; want loopback up and nothing else", i.Name, i.Flags)
		}
	}
	if env := host.Run("/usr/bin/env"); strings.Contains(env, "CANARY") || !strings.Contains(env, "HOME="+host.Home) {
		t.Errorf("the environment is not the scratch one:\n%s", env)
	}
}

func TestInteractiveSession(t *testing.T) {
	t.Parallel()
	host := New(t, Config{Env: []string{TaskTools}})
	session, helper := host.Other("Tidy the project"), host.Other("Count the files")
	term := host.Start()

	term.Prompt("Tidy the project")
	if request := session.Play(CreateTasks("Sweep"), SetTask(1, "in_progress")); !strings.Contains(string(request), "Updated task #1") {
		t.Errorf("the model was not told of the update: %s", request.Get("messages"))
	}
	session.Reply(Shell("touch swept"))
	term.Choose("Yes")
	session.Play(Spawn("Count", "Count the files"))
	if _, err := os.Stat(filepath.Join(host.Project, "swept")); err != nil {
		t.Errorf("the permitted command did not run: %v", err)
	}
	helper.Play()
	helper.Reply(Say("One file."))
	term.Press(Escape, "esc to interrupt")
	term.Wait("Interrupted")
}

func TestPrintModeWithoutTools(t *testing.T) {
	t.Parallel()
	host := New(t, Config{})
	host.Other("Name a colour").Reply(Say("Teal"))
	if got := host.Claude("-p", "Name a colour", "--tools", ""); got != "Teal\n" {
		t.Errorf("claude -p printed %q, want the scripted reply", got)
	}
}
