package glcontext

import (
	"errors"
	"fmt"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Remedy tells a user how to get OpenGL 3.3.
const Remedy = "update the graphics driver, or put Mesa's opengl32.dll beside the program"

var (
	user32 = windows.NewLazySystemDLL("user32.dll")
	gdi32  = windows.NewLazySystemDLL("gdi32.dll")
	// The program is linked with this one, so the name finds what is loaded: the system's, or Mesa's beside the program.
	opengl32 = windows.NewLazyDLL("opengl32.dll")
)

// pixelFormat is PIXELFORMATDESCRIPTOR.
type pixelFormat struct {
	size, version        uint16
	flags                uint32
	pixelType, colorBits uint8
	_                    [30]uint8
}

//go:uintptrescapes
func call(library *windows.LazyDLL, name string, args ...uintptr) uintptr {
	result, _, _ := library.NewProc(name).Call(args...) // the result says whether it failed
	return result
}

// Open makes a context on a hidden window of the calling thread. It does without GLFW, which only the main thread may call.
func Open() (Context, error) {
	const drawToWindow, supportOpenGL, doubleBuffer = 0x4, 0x20, 0x1
	const popup, clipSiblings, clipChildren = 0x80000000, 0x04000000, 0x02000000
	if err := opengl32.Load(); err != nil {
		return Context{}, err
	}
	window := call(user32, "CreateWindowExW", 0, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("STATIC"))), 0, popup|clipSiblings|clipChildren, 0, 0, 16, 16, 0, 0, 0, 0)
	if window == 0 {
		return Context{}, errors.New("a hidden window cannot be made")
	}
	device := call(user32, "GetDC", window)
	closeWindow := func() {
		call(user32, "ReleaseDC", window, device)
		call(user32, "DestroyWindow", window)
	}
	format := &pixelFormat{size: uint16(unsafe.Sizeof(pixelFormat{})), version: 1, flags: drawToWindow | supportOpenGL | doubleBuffer, colorBits: 24}
	call(gdi32, "SetPixelFormat", device, call(gdi32, "ChoosePixelFormat", device, uintptr(unsafe.Pointer(format))), uintptr(unsafe.Pointer(format)))
	context, err := coreContext(device)
	if err != nil {
		closeWindow()
		return Context{}, err
	}
	return Context{Close: func() {
		call(opengl32, "wglDeleteContext", context) // which also releases it from the thread
		closeWindow()
	}}, nil
}

// coreContext makes a context of version 3.3 current. Only an old-style context can ask the driver for one.
func coreContext(device uintptr) (uintptr, error) {
	const majorVersion, minorVersion, profileMask, coreProfile = 0x2091, 0x2092, 0x9126, 1
	const creator = "wglCreateContextAttribsARB"
	legacy := call(opengl32, "wglCreateContext", device)
	if legacy == 0 {
		return 0, errors.New("the driver makes no OpenGL context")
	}
	defer call(opengl32, "wglDeleteContext", legacy)
	call(opengl32, "wglMakeCurrent", device, legacy)
	create := call(opengl32, "wglGetProcAddress", uintptr(unsafe.Pointer(unsafe.StringData(creator+"\x00"))))
	if create == 0 {
		return 0, fmt.Errorf("the driver lacks %s", creator)
	}
	attributes := [...]int32{majorVersion, 3, minorVersion, 3, profileMask, coreProfile, 0}
	context, _, _ := syscall.SyscallN(create, device, 0, uintptr(unsafe.Pointer(&attributes)))
	if context == 0 || call(opengl32, "wglMakeCurrent", device, context) == 0 {
		return 0, errors.New("the driver makes no context of version 3.3")
	}
	return context, nil
}
