// The mod's core is built with the tag nosha256 and has its host hash the root,
// which saves a quarter of a megabyte of WebAssembly.

//go:build !nosha256

package history

import (
	"crypto/sha256"
	"encoding/hex"
)

// Key returns the name under which the project at root is remembered: the SHA-256
// of root, in hex.
func Key(root string) string {
	sum := sha256.Sum256([]byte(root))
	return hex.EncodeToString(sum[:])
}
