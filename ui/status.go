//go:build !headless

package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// bar starts a strip along the bottom of the window, above any that came before it.
func bar(name string, height float32, padding imgui.Vec2, ground kit.Color) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, ground.Vec4())
	flat(padding, func() bool {
		return imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), imgui.DirDown, whole(height+2*padding.Y), fixture|imgui.WindowFlagsNoBringToFrontOnFocus)
	})
	imgui.PopStyleColor()
}

func (s *shell) statusBar() {
	bar("status", imgui.FrameHeight(), imgui.Vec2{X: whole(kit.Px(10))}, kit.Well)
	defer imgui.End()
	imgui.AlignTextToFramePadding()
	if s.state.Recording != "" {
		kit.Colored(kit.Bad, kit.Fit(kit.Tf("Recording to %s", s.state.Recording), kit.Px(320)))
		imgui.SameLineV(0, kit.Px(16))
	}
	if model := s.Model(); model != nil {
		selected := slices.DeleteFunc([]string{model.Alias(), s.Selection.Group, s.Selection.Bone}, func(name string) bool { return name == "" })
		kit.Text(kit.Fit(strings.Join(selected, "  ›  "), kit.Px(400)))
		imgui.SameLineV(0, kit.Px(16))
	}
	problems := ""
	if s.notices.problems > 0 {
		problems = kit.Tf("Warnings: %d", s.notices.problems)
	}
	room := kit.TextWidth(problems) + kit.Px(16)
	kit.Colored(kit.Faint, kit.Fit(kit.T("Drag: orbit    Right-drag: pan    Wheel: zoom    Click: pick a bone    ?: all keys"), imgui.ContentRegionAvail().X-room))
	if problems == "" {
		return
	}
	alignRight(room)
	imgui.PushStyleColorVec4(imgui.ColText, kit.Caution.Vec4())
	clicked := flatToggle(problems, false)
	imgui.PopStyleColor()
	if clicked {
		s.notices.problems = 0
		s.Show("console")
	}
}
