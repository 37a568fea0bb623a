//go:build !headless

package cli

import (
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/kazami/kazami/rig"
)

// leaveOwnConsole closes the console that Windows opens for a double click, and reports that standard
// error now leads nowhere. Kazami stays a console program, since shells wait only for those and
// take their exit status; its manifest spares newer versions of Windows from opening one at all.
func leaveOwnConsole() (unseen bool) {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var processes [2]uint32
	sharing, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes)), uintptr(len(processes)))
	if kind, _ := windows.GetFileType(windows.Stderr); sharing > 1 || kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
		return false
	}
	_, _, _ = kernel.NewProc("FreeConsole").Call() // there may be none
	return true
}

func showError(err error) {
	text := windows.StringToUTF16Ptr(rig.Printable(err.Error()))
	_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Kazami"), windows.MB_ICONERROR) // there is no other way left to say it
}
