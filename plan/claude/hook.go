package claude

// The settings-hook events that Headway listens to.
const (
	hookToolDone   = "PostToolUse"
	hookToolFailed = "PostToolUseFailure"
	hookPermission = "PermissionRequest"
	hookStop       = "Stop"
	hookSessionEnd = "SessionEnd"
)

// HookEvents lists the settings-hook events that tell a [Reader] something. They
// are wanted for every tool.
func HookEvents() []string {
	return []string{hookToolDone, hookToolFailed, hookPermission, hookStop, hookSessionEnd}
}
