package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	ht "github.com/headway/headway/cmd/internal/hosttest"
)

func TestModelIsSentTheSameWithAndWithoutTheMod(t *testing.T) {
	t.Parallel()
	for name, config := range map[string]ht.Config{"with task tools": {}, "with no list tools": noListTools} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			without, with := sentToModel(t, setup{Config: config, noMod: true}), sentToModel(t, setup{Config: config})
			if diff := cmp.Diff(without, with); diff != "" {
				t.Errorf("the requests differ (-without +with):\n%s", diff)
			}
		})
	}
}

// sentToModel plays two turns and returns each request, with what differs from
// run to run taken out. With the mod, the person uses every command on the way.
func sentToModel(t *testing.T, with setup) [][]string {
	s := install(t, with).launch()
	useCommands := func() {
		if with.noMod {
			return
		}
		for _, command := range []string{"/headway hide", "/headway sideways", "/headway show", "/headway"} {
			s.Prompt(command)
		}
		s.Press(ht.Escape, "Hide line")
	}
	s.fakeProgram("npm", "exit 1")

	s.Prompt("Add a health endpoint")
	s.Play(ht.CreateTasks("Add the handler"), ht.CreateTasks("Wire the routes"), ht.SetTask(1, "in_progress"))
	useCommands()
	s.Reply(ht.Shell("npm test"), askForPort())
	s.Choose("8080")
	// One call at a time: the host answers calls made together in any order.
	s.endTurn(ht.SetTask(1, "completed"), ht.SetTask(2, "completed"))
	if !with.noMod && with.Env == nil {
		s.WaitSeen(anyReceipt)
	}
	useCommands()
	s.Prompt("Thank you")
	s.endTurn()

	var sent [][]string
	for _, request := range s.Requests() {
		text := request.Get("{system,tools,messages}|@pretty").Raw
		sent = append(sent, strings.Split(strings.ReplaceAll(text, filepath.Base(s.Home), "HOME"), "\n"))
	}
	return sent
}
