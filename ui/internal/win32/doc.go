// Package win32 does for a window on Windows what GLFW 3.3 does not.
package win32
