//go:build wasip1

// Command headway-wasm is the mod's core, as a WebAssembly reactor. The adapter
// writes a message where reserve points, calls handle, and reads the reply.
package main

import (
	"unsafe"

	"github.com/headway/headway/cmd/internal/mod"
)

// The buffers are globals so that they outlive the calls that hand them out.
var (
	core           mod.Mod
	message, reply []byte
)

// Reserve returns where to write a message of size bytes.
//
//go:wasmexport reserve
func Reserve(size uint32) unsafe.Pointer {
	message = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(message))
}

// Handle returns the reply's address in the high half and its length in the low.
//
//go:wasmexport handle
func Handle() uint64 {
	reply = core.Handle(string(message))
	return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(reply))))<<32 | uint64(len(reply))
}

func main() {}
