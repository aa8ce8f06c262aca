package claude

import (
	"cmp"
	"strings"

	"github.com/headway/headway/plan"
	"github.com/headway/headway/plan/check"
)

func decodeEdit(c Call) []plan.Change {
	if path := c.path(); path != "" {
		return one(plan.FileEdited{Path: path})
	}
	return nil
}

// decodeShell reports a command that went on in the background, or the checks of
// one that ran to its own end.
func decodeShell(c Call) []plan.Change {
	command := c.input("command").text()
	if c.Agent != "" { // nothing reports the end of a subagent's background command
		return nil
	}
	if id := c.result("backgroundTaskId").text(); id != "" {
		return one(plan.JobStarted{ID: id, Kind: plan.Command, Background: true, Purpose: command})
	}
	if !c.exited() {
		return nil
	}
	checksOf := check.Names
	if c.Failed {
		checksOf = check.Blamed
	}
	if names := checksOf(command); len(names) > 0 {
		return one(plan.ChecksRan{Names: names, Failed: c.Failed})
	}
	return nil
}

// exited reports whether a command ended by itself, so that its status is a verdict.
func (c Call) exited() bool {
	if !c.Failed {
		return !c.result("interrupted").isTrue() && !strings.HasPrefix(c.Text, "Command running in background")
	}
	// The host stops a command with SIGINT, SIGKILL or SIGTERM.
	code := between(c.Text, "Exit code ", "\n")
	stopped := code == "130" || code == "137" || code == "143" ||
		strings.Contains(c.Text, interruptionNote) || strings.Contains(c.Text, "Command timed out")
	return strings.HasPrefix(c.Text, "Exit code ") && !stopped
}

func decodeStop(c Call) []plan.Change {
	if id := cmp.Or(c.input("task_id").text(), c.input("shell_id").text()); id != "" {
		return one(plan.JobEnded{ID: id})
	}
	return nil
}

// decodeOutput notices a job that Claude waited out, which sends no notification.
func decodeOutput(c Call) []plan.Change {
	switch c.result("task.status").text() {
	case "completed", "failed", "killed":
		return one(plan.JobEnded{ID: c.result("task.task_id").text()})
	default:
		return nil
	}
}
