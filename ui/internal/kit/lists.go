//go:build !headless

package kit

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Choose is a combo of names, and reports whether current changed.
func Choose(label string, current *string, names []string) bool {
	if !slices.Contains(names, *current) {
		names = append(slices.Clone(names), *current)
	}
	at := slices.Index(names, *current)
	changed := Combo(label, &at, names)
	*current = names[at]
	return changed
}

// Either is a pair of buttons, the second of which is lit while on. It reports whether that changed.
func Either(on *bool, no, yes string) bool {
	current := 0
	if *on {
		current = 1
	}
	clicked := Segmented(no, []string{no, yes}, current)
	if clicked < 0 || clicked == current {
		return false
	}
	*on = !*on
	return true
}

// IconsWidth is the room that some icon buttons take side by side.
func IconsWidth(count int) float32 { return float32(count) * imgui.FrameHeight() }

// AtRight goes on in the same line, width from its right end.
func AtRight(width float32) {
	imgui.SameLineV(0, 0)
	imgui.SetCursorPosX(imgui.CursorPosX() + imgui.ContentRegionAvail().X - width)
}

// NameCell is a selectable name as high as a button, which leaves some room to its right.
func NameCell(name string, color Color, selected bool, spare float32) (clicked bool) {
	size := imgui.Vec2{X: max(imgui.ContentRegionAvail().X-spare-Px(4), 1), Y: imgui.FrameHeight()}
	clicked = imgui.InvisibleButton("name", size)
	Mark(name)
	list, corner, style := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.CurrentStyle()
	if selected {
		list.AddRectFilledV(corner, corner.Add(size), Chosen.U32(), style.FrameRounding(), 0)
	} else if imgui.IsItemHovered() {
		list.AddRectFilledV(corner, corner.Add(size), Raised.U32(), style.FrameRounding(), 0)
	}
	shown := Fit(name, size.X-Px(8))
	list.AddTextVec2(corner.Add(imgui.Vec2{X: Px(4), Y: style.FramePadding().Y}), color.U32(), shown)
	if shown != Plain(name) {
		Tooltip(name)
	}
	return clicked
}

// CountedSection is a section that shows how much it holds while folded.
func CountedSection(title string, count int, color Color, openAtFirst bool) bool {
	open := Section(title, openAtFirst)
	text, corner := strconv.Itoa(count), imgui.Vec2{X: imgui.ItemRectMax().X, Y: imgui.ItemRectMin().Y}
	at := corner.Add(imgui.Vec2{X: -TextWidth(text) - Px(10), Y: imgui.CurrentStyle().FramePadding().Y})
	imgui.WindowDrawList().AddTextVec2(at, color.U32(), text)
	return open
}

// BoxedList draws rows of one height, in a box that scrolls once there are more than most.
func BoxedList(id string, count, most int, height float32, row func(i int)) {
	if count <= most {
		imgui.PushIDStr(id)
		List(count, row)
		imgui.PopID()
		return
	}
	// Half a row shows that there is more.
	if imgui.BeginChildStrV(id, imgui.Vec2{Y: height * (float32(most) - 0.5)}, 0, 0) {
		List(count, row)
	}
	imgui.EndChild()
}

// Warning draws a paragraph after a warning sign.
func Warning(color Color, text string) {
	IconWarning.Show(color)
	imgui.SameLine()
	Wrapped(color, text)
}

// AndMore says how many items of a list are not shown.
func AndMore(count int) {
	if count > 0 {
		Hint(Tf("… and %d more", count))
	}
}

// FoldedRow is a line of a list that unfolds when clicked, and ends in a button that removes it.
// It reports whether it is open and whether that button was clicked.
func FoldedRow(name, detail string, open *string, removal string) (unfolded, remove bool) {
	width := imgui.ContentRegionAvail().X - imgui.FrameHeight()
	if LeftButton(name, detail, name == *open, width) {
		if *open == name {
			*open = ""
		} else {
			*open = name
		}
	}
	if removal != "" {
		imgui.SameLineV(0, 0)
		remove = IconButton(IconTrash, removal, false)
	}
	return name == *open && !remove, remove
}

// LeftButton is a flat button with a name at its left and a faint detail at its right.
func LeftButton(name, detail string, on bool, width float32) bool {
	clicked := imgui.InvisibleButton("row", imgui.Vec2{X: max(width, 1), Y: imgui.FrameHeight()})
	Mark(name)
	list, style := imgui.WindowDrawList(), imgui.CurrentStyle()
	low, high, padding := imgui.ItemRectMin(), imgui.ItemRectMax(), style.FramePadding()
	if on {
		list.AddRectFilledV(low, high, Chosen.U32(), style.FrameRounding(), 0)
	} else if imgui.IsItemHovered() {
		list.AddRectFilledV(low, high, Raised.U32(), style.FrameRounding(), 0)
	}
	room := width - 2*padding.X
	shown := Fit(name, room)
	list.AddTextVec2(low.Add(padding), Ink.U32(), shown)
	if TextWidth(shown)+TextWidth(detail)+padding.X < room {
		list.AddTextVec2(imgui.Vec2{X: high.X - padding.X - TextWidth(detail), Y: low.Y + padding.Y}, Ink.Alpha(0.6).U32(), Plain(detail))
	} else {
		Tooltip(name, detail)
	}
	return clicked
}

// Part is a section of a panel that starts folded.
type Part struct {
	Title string // English
	Draw  func()
}

// Parts draws sections, each under its own ID.
func Parts(parts ...Part) {
	for _, part := range parts {
		if Section(T(part.Title), false) {
			imgui.PushIDStr(part.Title)
			part.Draw()
			imgui.PopID()
		}
	}
}
