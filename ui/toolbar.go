//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// toolbar takes the top of the space between the panels, and returns the rest.
func (s *shell) toolbar(area imgui.Rect) imgui.Rect {
	padding := imgui.Vec2{X: whole(kit.Px(6)), Y: whole(kit.Px(3))}
	height := imgui.FrameHeight() + 2*padding.Y
	imgui.SetNextWindowPos(area.Min)
	imgui.SetNextWindowSize(imgui.Vec2{X: max(size(area).X, 1), Y: height})
	flat(padding, func() bool {
		return imgui.BeginV("toolbar", nil, fixture|imgui.WindowFlagsNoBackground|imgui.WindowFlagsNoBringToFrontOnFocus)
	})
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, whole(kit.Px(2)))
	// In a narrow window the icons give way, since the menus have them too.
	spare := imgui.ContentRegionAvail().X - wordToolsWidth()
	if spare >= iconToolsWidth(4)+iconToolsWidth(3) {
		s.fileTools()
		toolGap()
	}
	s.viewTools()
	toolGap()
	if spare >= iconToolsWidth(3) {
		s.cameraTools()
		toolGap()
	}
	s.compareTools()
	s.panelTools()
	imgui.PopStyleVar()
	imgui.End()
	area.Min.Y += height
	return area
}

// iconToolsWidth is the room for some icons and the gap after them.
func iconToolsWidth(count float32) float32 {
	return count*(imgui.FrameHeight()+imgui.CurrentStyle().ItemSpacing().X) + kit.Px(9)
}

// wordToolsWidth is the room for viewTools and compareTools, with the icon that swaps.
func wordToolsWidth() float32 {
	width := iconToolsWidth(1) + togglesWidth(kit.T("Wire"), "A/B")
	for _, overlay := range overlays {
		width += togglesWidth(kit.T(overlay.short))
	}
	return width
}

func togglesWidth(labels ...string) (width float32) {
	for _, label := range labels {
		width += kit.TextWidth(label) + imgui.CurrentStyle().ItemSpacing().X + 2*imgui.CurrentStyle().FramePadding().X
	}
	return width
}

func toolGap() {
	imgui.SameLineV(0, 0)
	at := imgui.CursorScreenPos().Add(px(5, 3))
	imgui.WindowDrawList().AddLine(at, at.Add(imgui.Vec2{Y: imgui.FrameHeight() - kit.Px(6)}), kit.Rule.U32())
	imgui.SameLineV(0, whole(kit.Px(11)))
}

// tool is an icon in a row of them.
func tool(icon kit.Icon, label string, enabled bool, do func()) {
	imgui.BeginDisabledV(!enabled)
	clicked := kit.IconButton(icon, label, false)
	imgui.EndDisabled()
	if imgui.SameLine(); clicked {
		do()
	}
}

// flatToggle is a word in a row of tools, lit while on.
func flatToggle(label string, on bool, tooltip ...string) bool {
	imgui.PushStyleColorVec4(imgui.ColButton, kit.Clear.Vec4())
	clicked := kit.Toggle(label, on, 0)
	imgui.PopStyleColor()
	kit.Tooltip(tooltip...)
	imgui.SameLine()
	return clicked
}

func (s *shell) fileTools() {
	undo, redo, canUndo, canRedo := s.undoLabels()
	tool(kit.IconFolder, kit.T("Open…"), true, s.browseToOpen)
	tool(kit.IconSave, kit.T("Save"), true, func() { s.save(nil) })
	tool(kit.IconUndo, undo, canUndo, s.Session.Undo)
	tool(kit.IconRedo, redo, canRedo, s.Session.Redo)
}

func (s *shell) viewTools() {
	for _, overlay := range overlays {
		if flatToggle(kit.T(overlay.short), s.View.Overlays&overlay.which != 0, kit.T(overlay.long), kit.Tf("Key: %s", overlay.key)) {
			s.View.Overlays ^= overlay.which
		}
	}
	if flatToggle(kit.T("Wire"), s.View.Wireframe, kit.T("Wireframe"), kit.Tf("Key: %s", "w")) {
		s.View.Wireframe = !s.View.Wireframe
	}
}

func (s *shell) cameraTools() {
	tool(kit.IconFrame, kit.T("Frame the model"), true, s.frameModel)
	tool(kit.IconEye, kit.T("Views"), true, func() { imgui.OpenPopupStr("views") })
	popup("views", s.cameraItems)
	tool(kit.IconCamera, kit.T("Screenshot…"), true, s.askScreenshot)
}

// popup draws a menu that a button has opened.
func popup(id string, items func()) {
	if imgui.BeginPopup(id) {
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, px(9, 6))
		items()
		imgui.PopStyleVar()
		imgui.EndPopup()
	}
}

func (s *shell) comparing() bool {
	reference, _ := s.Session.Reference()
	return reference != nil
}

func (s *shell) toggleCompare() {
	if s.comparing() {
		s.Session.EndCompare()
	} else {
		s.Session.Compare()
	}
}

func (s *shell) compareTools() {
	if flatToggle("A/B", s.comparing(), kit.T("Compare A and B"), kit.T("Keeps the present tuning on the left while you edit the one on the right.")) {
		s.toggleCompare()
	}
	if s.comparing() {
		tool(kit.IconLoop, kit.T("Swap A and B"), true, func() { s.Check(s.Session.SwapCompare()) })
	}
}

// panelTools open the panels under the viewport, which are closed at first to leave it room.
func (s *shell) panelTools() {
	labels := []string{kit.T("Scope"), kit.T("Console")}
	width := togglesWidth(labels...)
	if imgui.ContentRegionAvail().X < width {
		return
	}
	alignRight(width)
	for i, label := range labels {
		if id := bottomPanels[i]; flatToggle(label, s.layout.visible[id]) {
			s.togglePanel(id)
		}
	}
}
