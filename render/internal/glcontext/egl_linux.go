package glcontext

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Remedy tells a user how to get OpenGL 3.3.
const Remedy = "install Mesa (Debian, Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri; Fedora: dnf install mesa-libEGL mesa-dri-drivers)"

const (
	eglPlatformSurfaceless = 0x31DD
	eglPlatformDevice      = 0x313F
	eglOpenGLAPI           = 0x30A2
	eglSurfaceType         = 0x3033
	eglPbufferBit          = 0x0001
	eglRenderableType      = 0x3040
	eglOpenGLBit           = 0x0008
	eglMajorVersion        = 0x3098
	eglMinorVersion        = 0x30FB
	eglProfileMask         = 0x30FD
	eglCoreProfileBit      = 0x0001
	eglNone                = 0x3038
)

// egl is loaded when it is first needed, so that the program starts on machines without it.
type egl struct {
	procAddress     func(name string) unsafe.Pointer
	lastError       func() int32
	initialize      func(display uintptr, major, minor *int32) uint32
	bindAPI         func(api uint32) uint32
	chooseConfig    func(display uintptr, attributes *int32, configs *uintptr, size int32, count *int32) uint32
	createContext   func(display, config, share uintptr, attributes *int32) uintptr
	makeCurrent     func(display, draw, read, context uintptr) uint32
	destroyContext  func(display, context uintptr) uint32
	releaseThread   func() uint32
	platformDisplay func(platform uint32, native uintptr, attributes *int32) uintptr
}

var loadEGL = sync.OnceValues(func() (*egl, error) {
	library, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, errors.New("libEGL.so.1 cannot be loaded")
	}
	e := &egl{}
	purego.RegisterLibFunc(&e.procAddress, library, "eglGetProcAddress")
	purego.RegisterLibFunc(&e.lastError, library, "eglGetError")
	purego.RegisterLibFunc(&e.initialize, library, "eglInitialize")
	purego.RegisterLibFunc(&e.bindAPI, library, "eglBindAPI")
	purego.RegisterLibFunc(&e.chooseConfig, library, "eglChooseConfig")
	purego.RegisterLibFunc(&e.createContext, library, "eglCreateContext")
	purego.RegisterLibFunc(&e.makeCurrent, library, "eglMakeCurrent")
	purego.RegisterLibFunc(&e.destroyContext, library, "eglDestroyContext")
	purego.RegisterLibFunc(&e.releaseThread, library, "eglReleaseThread")
	address := e.procAddress("eglGetPlatformDisplayEXT")
	if address == nil {
		return nil, errors.New("EGL has no driver")
	}
	purego.RegisterFunc(&e.platformDisplay, uintptr(address))
	return e, nil
})

// Open tries Mesa's surfaceless platform, then each EGL device, which is how NVIDIA works without a display.
func Open() (Context, error) {
	e, err := loadEGL()
	if err != nil {
		return Context{}, err
	}
	context, err := e.open(e.platformDisplay(eglPlatformSurfaceless, 0, nil))
	if err == nil {
		return context, nil
	}
	for _, device := range e.devices() {
		if context, deviceErr := e.open(e.platformDisplay(eglPlatformDevice, device, nil)); deviceErr == nil {
			return context, nil
		}
	}
	return Context{}, err
}

func (e *egl) devices() []uintptr {
	address := e.procAddress("eglQueryDevicesEXT")
	if address == nil {
		return nil
	}
	var query func(size int32, devices *uintptr, count *int32) uint32
	purego.RegisterFunc(&query, uintptr(address))
	var devices [16]uintptr
	var count int32
	if query(int32(len(devices)), &devices[0], &count) == 0 {
		return nil
	}
	return devices[:count]
}

// open never terminates the display: every context of the process shares it.
func (e *egl) open(display uintptr) (Context, error) {
	if display == 0 || e.initialize(display, nil, nil) == 0 || e.bindAPI(eglOpenGLAPI) == 0 {
		return Context{}, errors.New("EGL has no working driver")
	}
	var config uintptr
	var count int32
	wanted := []int32{eglSurfaceType, eglPbufferBit, eglRenderableType, eglOpenGLBit, eglNone}
	e.chooseConfig(display, &wanted[0], &config, 1, &count) // with none, a context without a configuration may still do
	version := []int32{eglMajorVersion, 3, eglMinorVersion, 3, eglProfileMask, eglCoreProfileBit, eglNone}
	context := e.createContext(display, config, 0, &version[0])
	if context == 0 {
		return Context{}, fmt.Errorf("the driver refuses that version (EGL error %#x)", e.lastError())
	}
	if e.makeCurrent(display, 0, 0, context) == 0 {
		err := fmt.Errorf("the driver cannot draw without a window (EGL error %#x)", e.lastError())
		e.destroyContext(display, context)
		return Context{}, err
	}
	return Context{ProcAddress: e.procAddress, Close: func() {
		e.makeCurrent(display, 0, 0, 0)
		e.destroyContext(display, context)
		e.releaseThread()
	}}, nil
}
