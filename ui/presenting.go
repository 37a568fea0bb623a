//go:build !headless

package ui

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// keyBlank is what a clicker's button for a black screen types.
const keyBlank = '.'

// pointerStay is how long the pointer shows on stage after it has moved.
const pointerStay = 1500 * time.Millisecond

// stage is what the audience sees besides the scene, while the panels are hidden.
type stage struct {
	blank      bool
	pointerFor float64 // seconds
}

// draw hides a pointer that is at rest, and covers the window while it is blank.
func (s *stage) draw(presenting bool) {
	if !presenting {
		*s = stage{}
		return
	}
	io := imgui.CurrentIO()
	s.pointerFor -= float64(io.DeltaTime())
	if io.MouseDelta() != (imgui.Vec2{}) || imgui.IsAnyMouseDown() || popupIsOpen() {
		s.pointerFor = pointerStay.Seconds()
	}
	if s.pointerFor <= 0 {
		imgui.SetMouseCursor(imgui.MouseCursorNone)
	}
	if s.blank = s.blank && !imgui.IsAnyMouseDown() && !popupIsOpen(); s.blank {
		const black = 0xff000000
		imgui.ForegroundDrawListViewportPtr().AddRectFilled(imgui.Vec2{}, io.DisplaySize(), black)
		kit.MarkRect("blank screen", imgui.Vec2{}, io.DisplaySize())
	}
}

// unblank shows the scene again, and reports whether it was hidden. The key that does so does nothing else.
func (s *stage) unblank() (wasBlank bool) {
	wasBlank, s.blank = s.blank, false
	return wasBlank
}
