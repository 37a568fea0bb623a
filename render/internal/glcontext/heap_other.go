//go:build !linux

package glcontext

// KeepHeap has something to tune only on Linux.
func KeepHeap() {}
