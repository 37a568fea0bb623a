//go:build !headless

package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Button is as wide as its label.
func Button(label string) bool { return Toggle(label, false, 0) }

// Toggle is a button that is lit while on. A width of 0 fits the label, and -1 fills the line.
func Toggle(label string, on bool, width float32) bool {
	defer lit(on)()
	shown := label
	if width > 0 {
		shown = Fit(label, width-Px(4))
	}
	// A label that nearly fills the button may use its padding.
	if width > 0 {
		imgui.PushStyleVarX(imgui.StyleVarFramePadding, Px(2))
		defer imgui.PopStyleVar()
	}
	pressed := imgui.ButtonV(Label(shown)+"###"+Label(label), imgui.Vec2{X: width})
	Mark(label)
	return pressed
}

func lit(on bool) (restore func()) {
	if !on {
		return func() {}
	}
	imgui.PushStyleColorVec4(imgui.ColButton, Chosen.Vec4())
	imgui.PushStyleColorVec4(imgui.ColButtonHovered, Color(0x358594ff).Vec4())
	return func() { imgui.PopStyleColorV(2) }
}

// Share returns the width of each of count items that fill the rest of the line.
func Share(count int) float32 {
	gaps := imgui.CurrentStyle().ItemSpacing().X * float32(count-1)
	return max((imgui.ContentRegionAvail().X-gaps)/float32(max(count, 1)), 1)
}

// Segmented fills the rest of the line with buttons, of which current is lit (-1 for none).
// It returns the one that was clicked, or -1.
func Segmented(id string, labels []string, current int) (clicked int) {
	imgui.PushIDStr(id)
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, Px(2))
	clicked, width := -1, Share(len(labels))
	for i, label := range labels {
		if i > 0 {
			imgui.SameLine()
		}
		imgui.PushIDInt(int32(i))
		if Toggle(label, i == current, width) {
			clicked = i
		}
		imgui.PopID()
	}
	imgui.PopStyleVar()
	imgui.PopID()
	return clicked
}

// IconButton is a square button, lit while on. Its label is its tooltip.
func IconButton(icon Icon, label string, on bool) bool {
	side := imgui.FrameHeight()
	imgui.PushStyleColorVec4(imgui.ColButton, Clear.Vec4())
	restore := lit(on)
	pressed := imgui.ButtonV("###"+Label(label), imgui.Vec2{X: side, Y: side})
	restore()
	imgui.PopStyleColor()
	icon.Draw(imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.Vec2{X: side / 2, Y: side / 2}), Ink)
	Mark(label)
	Tooltip(label)
	return pressed
}

// Checkbox reports whether it changed the value. A label that starts with "##" is not shown.
func Checkbox(label string, value *bool) bool {
	corner, side := imgui.CursorScreenPos(), imgui.FrameHeight()
	// ImGui's own box, which is as high as a button, does the work unseen.
	hidden := []imgui.Col{imgui.ColFrameBg, imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColCheckMark}
	for _, part := range hidden {
		imgui.PushStyleColorVec4(part, Clear.Vec4())
	}
	changed := imgui.Checkbox(widgetLabel(label), value)
	imgui.PopStyleColorV(int32(len(hidden)))

	list, fill, edge := imgui.WindowDrawList(), Well, Color(0x566175ff)
	if *value {
		fill, edge = Chosen, Chosen
	}
	if imgui.IsItemHovered() {
		edge = Accent
	}
	center, half := corner.Add(imgui.Vec2{X: side / 2, Y: side / 2}), imgui.Vec2{X: Px(8), Y: Px(8)}
	list.AddRectFilledV(center.Sub(half), center.Add(half), fill.U32(), Px(3), 0)
	list.AddRectV(center.Sub(half), center.Add(half), edge.U32(), Px(3), 0, 1)
	if *value {
		IconCheck.Draw(list, center, Ink)
	}
	Mark(label)
	return changed
}

// widgetLabel is Label, except that a leading "##" still hides the label.
func widgetLabel(label string) string {
	if len(label) >= 2 && label[:2] == "##" {
		return "##" + Label(label[2:])
	}
	return Label(label)
}

// Selectable is a line of a list. Where two may have the same text, push an ID around each.
func Selectable(text string, selected bool) bool { return SelectableV(text, selected, 0) }

// SelectableV is Selectable with flags.
func SelectableV(text string, selected bool, flags imgui.SelectableFlags) bool {
	clicked := imgui.SelectableBoolV(Label(text)+"##item", selected, flags, imgui.Vec2{})
	Mark(text)
	return clicked
}

// MenuItem is a line of a menu. Its keys are only shown.
func MenuItem(label, keys string, checked, enabled bool) bool {
	clicked := imgui.MenuItemBoolV(Label(label), keys, checked, enabled)
	Mark(label)
	return clicked
}

// Progress fills the rest of the line with a bar and its text; a negative fraction means that the
// length is unknown. If stoppable it ends in a button, and reports whether that was clicked.
func Progress(text string, fraction float64, stoppable bool) (stop bool) {
	size := imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.FrameHeight()}
	if stoppable {
		size.X -= size.Y + Px(2)
	}
	size.X = max(size.X, 1)
	if fraction < 0 {
		fraction = -imgui.Time() - 0.001
	}
	imgui.ProgressBarV(float32(fraction), size, " ")
	Mark(text)
	padding := imgui.CurrentStyle().FramePadding()
	imgui.WindowDrawList().AddTextVec2(imgui.ItemRectMin().Add(padding), Ink.U32(), Fit(text, size.X-2*padding.X))
	if !stoppable {
		return false
	}
	imgui.SameLineV(0, Px(2))
	return IconButton(IconClose, T("Stop"), false)
}

// List draws only the visible ones of count rows of equal height, each under its own ID.
func List(count int, row func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.Begin(int32(count)); clipper.Step(); {
		for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
			imgui.PushIDInt(i)
			row(int(i))
			imgui.PopID()
		}
	}
}

// Answers ends a dialog with a row of buttons on the right, the first of them lit. It returns the one that was clicked, or -1.
func Answers(labels ...string) (clicked int) {
	width := Px(84)
	for _, label := range labels {
		width = max(width, TextWidth(label)+Px(20))
	}
	imgui.Dummy(imgui.Vec2{Y: Px(4)})
	width = min(width, Share(len(labels)))
	imgui.SetCursorPosX(imgui.CursorPosX() + float32(len(labels))*(Share(len(labels))-width))
	clicked = -1
	for i, label := range labels {
		if i > 0 {
			imgui.SameLine()
		}
		if Toggle(label, i == 0, width) {
			clicked = i
		}
	}
	return clicked
}

// HasKeys reports whether the popup that is being drawn is the top one, and was so when this frame's keys were pressed.
func HasKeys() bool {
	return !imgui.IsWindowAppearing() && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopupId)
}

// EnterPressed reports whether Enter was pressed for the popup that is being drawn.
func EnterPressed() bool {
	return HasKeys() && (imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false))
}
