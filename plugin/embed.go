// Package plugin holds the Claude Code mod, so that "headway install" needs
// nothing but its own binary.
package plugin

import "embed"

// Files are the mod's files, as Claude Code loads them.
//
//go:embed .claude-plugin/plugin.json hooks types headway.wasm README.md LICENSE
var Files embed.FS
