//go:build !headless

package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// statusBar is the line at the foot of the window.
type statusBar struct{ *shell }

// bar starts a strip along the bottom of the window, above any that came before it.
func bar(name string, height float32, padding imgui.Vec2, ground kit.Color) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, ground.Vec4())
	flat(padding, func() bool {
		return imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), imgui.DirDown, whole(height+2*padding.Y),
			fixture|imgui.WindowFlagsNoBringToFrontOnFocus)
	})
	imgui.PopStyleColor()
}

func (b statusBar) draw() {
	bar("status", imgui.FrameHeight(), imgui.Vec2{X: whole(kit.Px(10))}, kit.Well)
	defer imgui.End()
	imgui.AlignTextToFramePadding()
	if b.state.Recording != "" {
		kit.Colored(kit.Bad, kit.Fit(kit.Tf("Recording to %s", b.state.Recording), kit.Px(320)))
		imgui.SameLineV(0, kit.Px(16))
	}
	if model := b.Model(); model != nil {
		selected := slices.DeleteFunc([]string{model.Alias(), b.Selection.Group, b.Selection.Bone}, func(name string) bool { return name == "" })
		kit.Text(kit.Fit(strings.Join(selected, "  ›  "), kit.Px(400)))
		imgui.SameLineV(0, kit.Px(16))
	}
	problems := ""
	if b.notices.problems > 0 {
		problems = kit.Tf("Warnings: %d", b.notices.problems)
	}
	room := kit.TextWidth(problems) + kit.Px(16)
	kit.Colored(kit.Faint, kit.Fit(kit.T("Drag: orbit    Right-drag: pan    Wheel: zoom    Click: pick a bone    ?: all keys"),
		imgui.ContentRegionAvail().X-room))
	if problems == "" {
		return
	}
	alignRight(room)
	imgui.PushStyleColorVec4(imgui.ColText, kit.Caution.Vec4())
	clicked := flatToggle(problems, false)
	imgui.PopStyleColor()
	if clicked {
		b.notices.problems = 0
		b.Show("console")
	}
}
