package mod

import (
	"slices"
	"strings"

	"github.com/headway/headway/cmd/internal/view"
	"github.com/headway/headway/plan"
)

const (
	usage       = "Usage: /headway [full | hide | show]"
	noListTools = "This model has no list tools, so there may be no plan to show. /headway can turn them on."
)

func (m *Mod) command(args string) {
	switch word := strings.ToLower(strings.TrimSpace(args)); word {
	case "":
		m.reply.Pane = &seat{}
	case "full":
		m.reply.Pane = &seat{Placement: "full"}
	case "hide", "show":
		m.memory.Hidden, m.changed = word == "hide", true
	default:
		m.reply.Toasts = append(m.reply.Toasts, usage)
	}
}

// buttonKey names a button, so that a press says all there is to know.
func buttonKey(role view.Role, list plan.ListID) string {
	if role == view.Dismiss {
		return string(role) + ":" + string(list.Source) + ":" + list.Name
	}
	return string(role)
}

func (m *Mod) press(key string) {
	role, list, _ := strings.Cut(key, ":")
	switch view.Role(role) {
	case view.Dismiss:
		source, name, _ := strings.Cut(list, ":")
		m.apply("", plan.ListDismissed{List: plan.ListID{Source: plan.Source(source), Name: name}})
	case view.ToggleLine:
		m.memory.Hidden, m.changed = !m.memory.Hidden, true
	case view.ToggleAll:
		m.memory.ShowAll, m.changed = !m.memory.ShowAll, true
	case view.EnableTools:
		m.reply.ListTools = "enable"
	case view.Bar:
	}
}

// toolsListed notes whether the model can keep a list, and says so if it cannot.
func (m *Mod) toolsListed(in *message) {
	m.noListTools = !m.settings.TaskTools && !slices.ContainsFunc(in.Names, func(name string) bool {
		return name == "TodoWrite" || name == "TaskCreate" ||
			strings.HasSuffix(name, "__work_state_write") || strings.HasSuffix(name, "__manage_tasks")
	})
	if m.noListTools && in.Interactive {
		m.reply.ToastOnce = noListTools
	}
}
