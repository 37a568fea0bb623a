//go:build !headless && !windows

package ui

import "image"

// nativeWindow stands for win32.Window where GLFW needs no help.
type nativeWindow struct{}

func (nativeWindow) LeaveTop()                      {}
func (nativeWindow) SetCaret(bool, image.Rectangle) {}

func (*window) attach(func()) {}
