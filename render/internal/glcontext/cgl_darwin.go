package glcontext

import (
	"fmt"

	"github.com/ebitengine/purego"
)

// Remedy tells a user how to get OpenGL 3.3.
const Remedy = "run on a Mac with a graphics device"

const (
	cglProfile      = 99
	cglCoreProfile  = 0x3200 // gives the newest core version that the machine has
	cglAllowOffline = 96
)

// Open uses CGL, because macOS lets only the main thread make a window, even a hidden one.
func Open() (Context, error) {
	library, err := purego.Dlopen("/System/Library/Frameworks/OpenGL.framework/OpenGL", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return Context{}, err
	}
	var (
		chooseFormat                              func(attributes *int32, format *uintptr, count *int32) int32
		createContext                             func(format, share uintptr, context *uintptr) int32
		destroyFormat, setCurrent, destroyContext func(object uintptr) int32
	)
	purego.RegisterLibFunc(&chooseFormat, library, "CGLChoosePixelFormat")
	purego.RegisterLibFunc(&createContext, library, "CGLCreateContext")
	purego.RegisterLibFunc(&destroyFormat, library, "CGLDestroyPixelFormat")
	purego.RegisterLibFunc(&setCurrent, library, "CGLSetCurrentContext")
	purego.RegisterLibFunc(&destroyContext, library, "CGLDestroyContext")

	var format, context uintptr
	var count int32
	attributes := []int32{cglProfile, cglCoreProfile, cglAllowOffline, 0}
	if code := chooseFormat(&attributes[0], &format, &count); code != 0 || format == 0 {
		return Context{}, fmt.Errorf("no core profile (CGL error %d)", code)
	}
	defer destroyFormat(format)
	if code := createContext(format, 0, &context); code != 0 {
		return Context{}, fmt.Errorf("no context (CGL error %d)", code)
	}
	setCurrent(context)
	return Context{Close: func() {
		setCurrent(0)
		destroyContext(context)
	}}, nil
}
