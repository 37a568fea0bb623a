package win32

import (
	"image"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	user32 = windows.NewLazySystemDLL("user32.dll")
	imm32  = windows.NewLazySystemDLL("imm32.dll")
)

// call drops the error, since a window that lacks one of these comforts still works.
//
//go:uintptrescapes
func call(library *windows.LazyDLL, function string, arguments ...uintptr) uintptr {
	result, _, _ := library.NewProc(function).Call(arguments...)
	return result
}

// Window belongs to the thread that made it.
type Window struct {
	handle uintptr
	typing bool
	caret  image.Rectangle
}

const (
	wmTimer, wmEnterMenuLoop, wmExitMenuLoop, wmEnterSizeMove, wmExitSizeMove = 0x113, 0x211, 0x212, 0x231, 0x232

	heldTimer, heldMilliseconds = 0x4b5a, 10
)

// Attach takes the input method off a window until SetCaret asks for it. While the user moves or resizes the
// window, or has its menu open, Windows does not return from polling for events: whileHeld is then called instead.
func Attach(handle uintptr, whileHeld func()) *Window {
	const windowProcedure = ^uintptr(3) // -4
	var inherited uintptr
	inherited = call(user32, "SetWindowLongPtrW", handle, windowProcedure,
		windows.NewCallback(func(window, message, wide, long uintptr) uintptr {
			switch {
			case message == wmEnterSizeMove || message == wmEnterMenuLoop:
				call(user32, "SetTimer", window, heldTimer, heldMilliseconds, 0)
			case message == wmExitSizeMove || message == wmExitMenuLoop:
				call(user32, "KillTimer", window, heldTimer)
			case message == wmTimer && wide == heldTimer:
				whileHeld()
				return 0
			}
			return call(user32, "CallWindowProcW", inherited, window, message, wide, long)
		}))
	w := &Window{handle: handle, typing: true}
	w.SetCaret(false, image.Rectangle{})
	return w
}

// LeaveTop lets other windows come in front. GLFW keeps one in full screen on top, so that Alt+Tab would lead to a hidden window.
func (w *Window) LeaveTop() {
	const notTopmost, onlyOrder = ^uintptr(1), 0x1 | 0x2 | 0x10 // -2; no size, no move, no activation
	call(user32, "SetWindowPos", w.handle, notTopmost, 0, 0, 0, 0, onlyOrder)
}

// SetCaret gives the keyboard to the input method only while a field is typed into, and shows what is being composed
// at the caret. Otherwise kana input would swallow every shortcut.
func (w *Window) SetCaret(typing bool, caret image.Rectangle) {
	if typing != w.typing {
		const defaultContext = 0x10
		var flags uintptr
		if typing {
			flags = defaultContext
		}
		call(imm32, "ImmAssociateContextEx", w.handle, 0, flags)
	}
	if typing && (!w.typing || caret != w.caret) {
		w.placeComposition(caret)
	}
	w.typing, w.caret = typing, caret
}

// form is COMPOSITIONFORM, and after an index CANDIDATEFORM.
type form struct {
	style uint32
	x, y  int32
	area  windows.Rect
}

func (w *Window) placeComposition(caret image.Rectangle) {
	const atPoint, avoidingArea = 0x2, 0x80
	context := call(imm32, "ImmGetContext", w.handle)
	if context == 0 {
		return
	}
	defer call(imm32, "ImmReleaseContext", w.handle, context)
	area := windows.Rect{Left: int32(caret.Min.X), Top: int32(caret.Min.Y), Right: int32(caret.Max.X), Bottom: int32(caret.Max.Y)}
	composition := form{style: atPoint, x: area.Left, y: area.Top}
	candidates := struct {
		index uint32
		form
	}{form: form{avoidingArea, area.Left, area.Top, area}}
	call(imm32, "ImmSetCompositionWindow", context, uintptr(unsafe.Pointer(&composition)))
	call(imm32, "ImmSetCandidateWindow", context, uintptr(unsafe.Pointer(&candidates)))
}
