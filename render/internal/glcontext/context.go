// Package glcontext makes an OpenGL 3.3 core context that needs no visible window.
package glcontext

import "unsafe"

// Context is current on the thread that opened it, which must stay locked until Close.
type Context struct {
	// ProcAddress finds an OpenGL function. It is nil where the platform's usual lookup serves.
	ProcAddress func(name string) unsafe.Pointer
	// Close destroys the context and all its objects.
	Close func()
}
