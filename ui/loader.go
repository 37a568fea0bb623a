//go:build !headless

package ui

// extern int imgl3wInit(void);
import "C"

// loadImGuiFunctions has ImGui's renderer look OpenGL up in the current context. By itself it does so
// only the first time that it starts, although it unloads the library each time that it stops.
func loadImGuiFunctions() bool { return C.imgl3wInit() == 0 }
