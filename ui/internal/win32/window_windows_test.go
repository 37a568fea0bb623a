package win32

import (
	"image"
	"runtime"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const topmost = 0x8

func newWindow(t *testing.T) uintptr {
	const visibleAndFramed = 0x10cf0000
	runtime.LockOSThread()
	handle := call(user32, "CreateWindowExW", topmost, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("STATIC"))), 0, visibleAndFramed, 50, 50, 300, 200, 0, 0, 0, 0)
	if handle == 0 {
		t.Skip("no window can be made")
	}
	t.Cleanup(func() { call(user32, "DestroyWindow", handle) })
	return handle
}

func TestOtherWindowsCanComeInFront(t *testing.T) {
	const extendedStyle = ^uintptr(19)
	w := Attach(newWindow(t), nil)
	before := call(user32, "GetWindowLongW", w.handle, extendedStyle) & topmost
	if w.LeaveTop(); before == 0 || call(user32, "GetWindowLongW", w.handle, extendedStyle)&topmost != 0 {
		t.Errorf("it is still on top, or never was (%d)", before)
	}
}

func TestOnlyAFieldHasTheInputMethod(t *testing.T) {
	w := Attach(newWindow(t), nil)
	for _, typing := range []bool{false, true, false} {
		w.SetCaret(typing, image.Rect(30, 40, 31, 60))
		var got form
		context := call(imm32, "ImmGetContext", w.handle)
		call(imm32, "ImmGetCompositionWindow", context, uintptr(unsafe.Pointer(&got)))
		if (context != 0) != typing || typing && (got.x != 30 || got.y != 40) {
			t.Errorf("typing %t: context %d, at %+v", typing, context, got)
		}
	}
}

func TestFramesGoOnWhileTheWindowIsResized(t *testing.T) {
	const wmKeyDown, wmSysCommand, size, escape = 0x100, 0x112, 0xf000, 0x1b
	handle, frames := newWindow(t), 0
	letGo := func() { call(user32, "PostMessageW", handle, wmKeyDown, escape, 0) }
	Attach(handle, func() {
		if frames++; frames == 5 {
			letGo()
		}
	})
	defer time.AfterFunc(20*time.Second, letGo).Stop()
	const right = 0x27
	call(user32, "PostMessageW", handle, wmKeyDown, right, 0) // which chooses the edge
	if call(user32, "SendMessageW", handle, wmSysCommand, size, 0); frames < 5 {
		t.Errorf("%d frames", frames)
	}
}
