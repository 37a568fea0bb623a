//go:build !headless

package ui

import (
	"unsafe"

	"github.com/kazami/kazami/ui/internal/win32"
)

func (w *window) attach(whileHeld func()) {
	w.native = win32.Attach(uintptr(unsafe.Pointer(w.GetWin32Window())), whileHeld)
}

type nativeWindow = *win32.Window
