//go:build !headless

package kit

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/rig"
)

// plainHash is a private character that the font draws as '#', which ImGui would take for markup.
const plainHash = '\U000F0023'

// Plain returns text as one printable line of a length that can be drawn.
func Plain(text string) string {
	const longest = 2000
	if len(text) > longest {
		text = text[:longest] + "…"
	}
	text = rig.Printable(norm.NFC.String(strings.ToValidUTF8(text, "?"))) // macOS keeps the marks of kana apart
	noteGlyphs(text)
	return text
}

// Label makes any text safe as the label of one of ImGui's own widgets. "###id" may be appended.
func Label(text string) string { return strings.ReplaceAll(Plain(text), "#", string(plainHash)) }

// Text draws one line.
func Text(text string) {
	imgui.TextUnformatted(Plain(text))
	Mark(text)
}

// Colored draws one line in a colour.
func Colored(color Color, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color.Vec4())
	Text(text)
	imgui.PopStyleColor()
}

// Wrapped draws a paragraph.
func Wrapped(color Color, text string) {
	imgui.PushTextWrapPos()
	paragraph(color, text, imgui.ContentRegionAvail().X)
	imgui.PopTextWrapPos()
}

// Hint draws a faint paragraph, such as what to do in an empty panel.
func Hint(text string) { Wrapped(Faint, text) }

// TextWidth measures one line.
func TextWidth(text string) float32 { return imgui.CalcTextSize(Plain(text)).X }

// Fit shortens text to a width, with an ellipsis.
func Fit(text string, width float32) string {
	if text = Plain(text); TextWidth(text) <= width {
		return text
	}
	letters := []rune(text)
	return string(letters[:fitting(letters, "…", width)]) + "…"
}

// fitting returns how many of the letters, which are too many for a width, fit it before an ending.
func fitting(letters []rune, ending string, width float32) int {
	fits, tooLong := 0, len(letters)
	for tooLong-fits > 1 {
		if middle := (fits + tooLong) / 2; TextWidth(string(letters[:middle])+ending) <= width {
			fits = middle
		} else {
			tooLong = middle
		}
	}
	return fits
}

// Clipped draws as much of a line as the window has room for, and all of it as a tooltip.
func Clipped(color Color, text string) {
	shown := Fit(text, imgui.ContentRegionAvail().X)
	Colored(color, shown)
	if shown != Plain(text) {
		Mark(text)
		Tooltip(text)
	}
}

// Tooltip explains the last item, disabled or not. Its first line is bright and the others faint; empty ones are left out.
func Tooltip(lines ...string) {
	if !imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) || imgui.IsItemActive() {
		return
	}
	if strings.Join(lines, "") == "" || !imgui.BeginTooltip() {
		return
	}
	imgui.PushTextWrapPosV(Px(340))
	color := Ink
	for _, line := range lines {
		if line != "" {
			paragraph(color, line, Px(340)-imgui.CursorPosX())
			color = Faint
		}
	}
	imgui.PopTextWrapPos()
	imgui.EndTooltip()
}

// Heading starts a part of a panel that is always open.
func Heading(title string) {
	imgui.PushStyleColorVec4(imgui.ColText, Faint.Vec4())
	imgui.SeparatorText(Label(title))
	imgui.PopStyleColor()
	Mark(title)
}

// Section starts a part of a panel that folds, and reports whether it is open. It needs no end.
// ImGui's SetNextItemOpen works on it.
func Section(title string, openAtFirst bool) bool {
	flags := imgui.TreeNodeFlagsAllowOverlap
	if openAtFirst {
		flags |= imgui.TreeNodeFlagsDefaultOpen
	}
	imgui.Spacing()
	corner, size := imgui.CursorScreenPos(), imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.FrameHeight()}
	// ImGui's header does the work unseen, since it is wider than the other widgets and has a heavy arrow.
	hidden := []imgui.Col{imgui.ColHeader, imgui.ColHeaderHovered, imgui.ColHeaderActive, imgui.ColText}
	for _, part := range hidden {
		imgui.PushStyleColorVec4(part, Clear.Vec4())
	}
	open := imgui.CollapsingHeaderTreeNodeFlagsV("###section "+Label(untranslated(title)), flags)
	imgui.PopStyleColorV(int32(len(hidden)))
	Mark(title)

	list, ground, arrow := imgui.WindowDrawList(), Color(0x2a303aff), IconRight
	if imgui.IsItemHovered() {
		ground = Raised
	}
	if open {
		arrow = IconDown
	}
	list.AddRectFilledV(corner, corner.Add(size), ground.U32(), imgui.CurrentStyle().FrameRounding(), 0)
	arrow.Draw(list, corner.Add(imgui.Vec2{X: size.Y / 2, Y: size.Y / 2}), Faint)
	list.AddTextVec2(corner.Add(imgui.Vec2{X: size.Y, Y: imgui.CurrentStyle().FramePadding().Y}), Ink.U32(), Fit(title, size.X-size.Y))
	return open
}

// Badge draws a line of text on a dark ground, around a point.
func Badge(list *imgui.DrawList, center imgui.Vec2, text string, color Color) {
	text = Fit(text, Px(480))
	half, padding := imgui.CalcTextSize(text).Div(2), imgui.Vec2{X: Px(8), Y: Px(2)}
	list.AddRectFilledV(center.Sub(half).Sub(padding), center.Add(half).Add(padding), Well.Alpha(0.82).U32(), Px(5), 0)
	list.AddTextVec2(center.Sub(half), color.U32(), text)
	Mark(text)
}
