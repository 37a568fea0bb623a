//go:build !linux && !darwin && !windows

package glcontext

import (
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Remedy tells a user how to get OpenGL 3.3.
const Remedy = "update the graphics driver, or install Mesa"

// windows guards GLFW, which is not safe from two threads at once.
var windows sync.Mutex

// Open makes a hidden window. It never terminates GLFW, which a visible window may be using.
func Open() (Context, error) {
	windows.Lock()
	defer windows.Unlock()
	if err := glfw.Init(); err != nil {
		return Context{}, err
	}
	defer glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	window, err := glfw.CreateWindow(16, 16, "Kazami", nil, nil)
	if err != nil {
		return Context{}, err
	}
	window.MakeContextCurrent()
	return Context{Close: func() {
		windows.Lock()
		defer windows.Unlock()
		glfw.DetachCurrentContext()
		window.Destroy()
	}}, nil
}
