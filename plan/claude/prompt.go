package claude

import (
	"cmp"
	"strings"

	"github.com/headway/headway/plan"
)

// Texts that the host writes in the person's place.
const (
	planOpening      = "Implement the following plan:"
	planClosing      = "If you need specific details from before exiting plan mode"
	notificationTag  = "<task-notification"
	teammateTag      = "<teammate-message"
	interruptionNote = "[Request interrupted"
)

// PromptOpenings lists how the only texts that [Prompt] reads begin, so that a
// source need not pass on what the person writes.
func PromptOpenings() []string { return []string{planOpening, notificationTag} }

// Prompt returns what the text that starts a turn says about the plan.
//
// A plan approved with "clear context" looks like a rejection, and then opens the
// next conversation. A task notification reports the end of a background job.
func Prompt(text string) []plan.Change {
	if rest, ok := strings.CutPrefix(text, planOpening); ok {
		if end := strings.LastIndex(rest, planClosing); end >= 0 {
			return approval(rest[:end])
		}
		return nil
	}
	var changes []plan.Change
	for _, n := range notificationsIn(text) {
		if n.task != "" {
			changes = append(changes, plan.JobEnded{ID: n.task})
		}
	}
	return changes
}

// decodeApproval prefers the result's plan, which has the person's edits.
func decodeApproval(c Call) []plan.Change {
	return approval(cmp.Or(c.result("plan").text(), c.input("plan").text()))
}

func approval(markdown string) []plan.Change {
	if strings.TrimSpace(markdown) == "" {
		return nil
	}
	return one(plan.PlanApproved{Markdown: markdown})
}

// A notification says that a job ended. Either id may be missing.
type notification struct{ task, call string }

// notificationsIn leaves out those with no status, which only report progress.
func notificationsIn(text string) []notification {
	if !strings.HasPrefix(text, notificationTag) {
		return nil
	}
	var found []notification
	for part := range strings.SplitSeq(text, notificationTag) {
		if status := between(part, "<status>", "<"); status != "" && status != "running" {
			found = append(found, notification{between(part, "<task-id>", "<"), between(part, "<tool-use-id>", "<")})
		}
	}
	return found
}
