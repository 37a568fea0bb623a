//go:build !headless

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// toolbar is the row of buttons above the viewport.
type toolbar struct{ *shell }

// draw takes the top of the space between the panels, and returns the rest.
func (t toolbar) draw(area imgui.Rect) imgui.Rect {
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
		t.fileTools()
		toolGap()
	}
	t.viewTools()
	toolGap()
	t.cameraChoice()
	if spare >= iconToolsWidth(3) {
		t.cameraTools()
		toolGap()
	}
	t.compareTools()
	t.panelTools()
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
	width := iconToolsWidth(1) + togglesWidth(kit.T("Wire"), "A/B", kit.T("Shot"), kit.T("Free"))
	for _, item := range overlays {
		width += togglesWidth(kit.T(item.short))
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
	imgui.SameLine()
	if clicked {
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

func (t toolbar) fileTools() {
	undo, redo, canUndo, canRedo := t.undoLabels()
	tool(kit.IconFolder, kit.T("Open…"), true, t.files.browseToOpen)
	tool(kit.IconSave, kit.T("Save"), true, func() { t.files.save(nil) })
	tool(kit.IconUndo, undo, canUndo, t.Session.Undo)
	tool(kit.IconRedo, redo, canRedo, t.Session.Redo)
}

func (t toolbar) viewTools() {
	for _, item := range overlays {
		if flatToggle(kit.T(item.short), t.View.Overlays&item.which != 0, kit.T(item.long), kit.Tf("Key: %s", item.key)) {
			t.View.Overlays ^= item.which
		}
	}
	if flatToggle(kit.T("Wire"), t.View.Wireframe, kit.T("Wireframe"), kit.Tf("Key: %s", "w")) {
		t.View.Wireframe = !t.View.Wireframe
	}
}

func (t toolbar) cameraChoice() {
	for i, label := range []string{kit.T("Shot"), kit.T("Free")} {
		shown := t.Session.Looking() == (i == 1)
		if flatToggle(label, shown, kit.Word(i == 1, kit.T("Free camera"), kit.T("Shot camera")), kit.Tf("Key: %s", "c")) && !shown {
			t.viewport.switchCamera()
		}
	}
}

func (t toolbar) cameraTools() {
	tool(kit.IconFrame, kit.T("Frame the model"), true, t.viewport.frameModel)
	tool(kit.IconEye, kit.T("Views"), true, func() { imgui.OpenPopupStr("views") })
	popup("views", t.viewport.cameraItems)
	tool(kit.IconCamera, kit.T("Screenshot…"), true, t.exports.askScreenshot)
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

func (t toolbar) compareTools() {
	if flatToggle("A/B", t.comparing(), kit.T("Compare A and B"),
		kit.T("Keeps the present tuning on the left while you edit the one on the right.")) {
		t.toggleCompare()
	}
	if t.comparing() {
		tool(kit.IconLoop, kit.T("Swap A and B"), true, func() { t.Check(t.Session.SwapCompare()) })
	}
}

// panelTools open the panels under the viewport, which are closed at first to leave it room.
func (t toolbar) panelTools() {
	labels := []string{kit.T("Scope"), kit.T("Console")}
	width := togglesWidth(labels...)
	if imgui.ContentRegionAvail().X < width {
		return
	}
	alignRight(width)
	for i, label := range labels {
		if id := bottomPanels[i]; flatToggle(label, t.layout.visible[id]) {
			t.layout.toggle(id)
		}
	}
}
