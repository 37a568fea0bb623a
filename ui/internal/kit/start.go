//go:build !headless

package kit

import (
	"sync"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/typeface"
)

// inUse is held from Start to stop, because ImGui's current context is a global.
var inUse sync.Mutex

// Start makes an ImGui context with the font and the theme, waiting for any other to be stopped.
func Start() (stop func()) {
	inUse.Lock()
	context := imgui.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	io.SetConfigWindowsMoveFromTitleBarOnly(true)
	io.SetConfigDragClickToInputText(true)
	io.SetConfigInputTextCursorBlink(false) // an idle window draws no frames
	context.SetConfigNavWindowingKeyNext(0)
	context.SetConfigNavWindowingKeyPrev(0)

	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false)
	config.SetRasterizerMultiply(1.25) // M+ is thin on a dark ground
	data := typeface.BuiltInData
	font := io.Fonts().AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&data[0])), int32(len(data)), fontSize, config, nil)
	font.AddRemapChar(plainHash, '#')
	glyphs.font, glyphs.seen, glyphs.missing = font, map[rune]bool{}, nil
	SetScale(1)
	return func() {
		glyphs.font = nil
		imgui.DestroyContextV(context)
		inUse.Unlock()
	}
}

// Observe is told of each widget just after it is drawn, unless it is nil. Tests find widgets through it.
var Observe func(label string)

// Mark gives the last item a label for [Observe]. The widgets of this package mark themselves.
func Mark(label string) {
	if Observe != nil {
		Observe(label)
	}
}

// ObserveRect is Observe for what is only painted.
var ObserveRect func(label string, low, high imgui.Vec2)

// MarkRect is Mark for what is only painted.
func MarkRect(label string, low, high imgui.Vec2) {
	if ObserveRect != nil {
		ObserveRect(label, low, high)
	}
}

// Editing reports whether a drag or a field is still under way, so that its edits stay one undo step.
func Editing() bool { return imgui.IsAnyItemActive() || imgui.IsAnyMouseDown() }
