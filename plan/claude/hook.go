package claude

// The settings-hook events that Headway listens to.
const (
	hookToolDone   = "PostToolUse"
	hookToolFailed = "PostToolUseFailure"
	hookPermission = "PermissionRequest"
	hookStop       = "Stop"
	hookSessionEnd = "SessionEnd"
)

// HookEvents lists the settings-hook events that tell a [Reader] something.
// They are wanted for every tool.
func HookEvents() []string {
	return []string{hookToolDone, hookToolFailed, hookPermission, hookStop, hookSessionEnd}
}

// EndsTurn reports whether the payload is that of Claude having answered.
func (p Payload) EndsTurn() bool { return p.Event == hookStop && p.raw.agent.text() == "" }

// EndsSession reports whether the payload is the session's last.
func (p Payload) EndsSession() bool { return p.Event == hookSessionEnd }

// MayChangePlan reports whether the payload is of a call that writes to a list,
// approves a plan or edits a file.
func (p Payload) MayChangePlan() bool {
	return p.Event == hookToolDone && mayChangePlan(p.raw.tool.text())
}

func mayChangePlan(name string) bool {
	t := toolNamed(name)
	return t != nil && t.decode != nil && (t.duration != works || t.MCP)
}
