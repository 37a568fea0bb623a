//go:build !headless

package kit

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
)

// Color is 0xRRGGBBAA.
type Color uint32

// The palette.
const (
	Ink     Color = 0xe4e8eeff // text
	Faint   Color = 0x939cabff // labels of little weight, hints
	Accent  Color = 0x5cc8d7ff
	Chosen  Color = 0x2b6f7cff // behind what is switched on or selected
	Good    Color = 0x86d196ff
	Caution Color = 0xf0c062ff
	Bad     Color = 0xf2837bff
	Pink    Color = 0xee92c4ff
	Violet  Color = 0xab9df2ff
	Well    Color = 0x16191fff // behind plots, lists and fields
	Paper   Color = 0x20242cff // behind a panel
	Raised  Color = 0x323946ff // a button
	Rule    Color = 0x39404dff // lines
	Clear   Color = 0
)

// Alpha returns the colour with an opacity from 0 to 1.
func (c Color) Alpha(opacity float32) Color { return c&^0xff | Color(min(max(opacity, 0), 1)*255) }

// Vec4 returns the colour as styles take it.
func (c Color) Vec4() imgui.Vec4 {
	part := func(shift int) float32 { return float32(c>>shift&0xff) / 255 }
	return imgui.Vec4{X: part(24), Y: part(16), Z: part(8), W: part(0)}
}

// U32 returns the colour as draw lists take it, dimmed where widgets are disabled.
func (c Color) U32() uint32 { return imgui.ColorU32Vec4(c.Vec4()) }

// LevelColor returns the colour of a note or a notice.
func LevelColor(level engine.Level) Color {
	return [...]Color{Faint, Ink, Accent, Caution, Bad}[level]
}

// fontSize is the height of a line. M+ has tall lines, so its letters are those of a 13-pixel font.
const fontSize = 18

var scale float32 = 1

// Px converts a length on a display of ordinary density to pixels.
func Px(length float32) float32 { return length * scale }

// SetScale applies the theme for a display of that density. Call it between frames.
func SetScale(density float32) {
	scale = density
	px := func(length float32) float32 { return float32(math.Round(float64(Px(length)))) }
	pair := func(x, y float32) imgui.Vec2 { return imgui.Vec2{X: px(x), Y: px(y)} }
	style := imgui.CurrentStyle()
	style.SetFontSizeBase(fontSize)
	style.SetFontScaleDpi(density)
	style.SetWindowPadding(pair(10, 8))
	style.SetWindowMinSize(pair(120, 60))
	style.SetWindowRounding(px(6))
	style.SetWindowMenuButtonPosition(imgui.DirNone)
	style.SetChildRounding(px(4))
	style.SetPopupRounding(px(5))
	style.SetFramePadding(pair(7, 2))
	style.SetFrameRounding(px(4))
	style.SetItemSpacing(pair(6, 4))
	style.SetItemInnerSpacing(pair(5, 4))
	style.SetCellPadding(pair(4, 2))
	style.SetIndentSpacing(px(14))
	style.SetScrollbarSize(px(10))
	style.SetScrollbarRounding(px(5))
	style.SetGrabMinSize(px(6))
	style.SetGrabRounding(px(3))
	style.SetTabRounding(px(4))
	style.SetTabBarBorderSize(0)
	style.SetTabBarOverlineSize(0)
	style.SetTabCloseButtonMinWidthSelected(0)
	style.SetSeparatorTextBorderSize(1)
	style.SetSeparatorTextPadding(pair(0, 3))
	style.SetDockingSeparatorSize(px(2))
	style.SetDockingNodeHasCloseButton(false)
	style.SetDisabledAlpha(0.42)

	colors := style.Colors()
	for color, uses := range palette {
		for _, use := range uses {
			colors[use] = color.Vec4()
		}
	}
	style.SetColors(&colors)
}

var palette = map[Color][]imgui.Col{
	Ink:   {imgui.ColText, imgui.ColInputTextCursor},
	Faint: {imgui.ColTextDisabled, imgui.ColScrollbarGrabActive},
	Accent: {
		imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColSeparatorActive, imgui.ColResizeGripActive,
		imgui.ColPlotLines, imgui.ColTextLink, imgui.ColNavCursor, imgui.ColDragDropTarget,
	},
	Chosen: {
		imgui.ColButtonActive, imgui.ColHeaderActive, imgui.ColSeparatorHovered, imgui.ColResizeGripHovered,
		imgui.ColPlotHistogram, imgui.ColTextSelectedBg,
	},
	Well: {
		imgui.ColFrameBg, imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed, imgui.ColMenuBarBg,
		imgui.ColTab, imgui.ColTabDimmed, imgui.ColDockingEmptyBg,
	},
	Paper:  {imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected},
	Raised: {imgui.ColButton, imgui.ColTabHovered},
	Rule:   {imgui.ColBorder, imgui.ColSeparator, imgui.ColTableBorderStrong, imgui.ColTableBorderLight, imgui.ColTreeLines},
	Clear: {
		imgui.ColChildBg, imgui.ColScrollbarBg, imgui.ColResizeGrip, imgui.ColTableHeaderBg,
		imgui.ColTabSelectedOverline, imgui.ColTabDimmedSelectedOverline,
	},
	0x282d37ff: {imgui.ColPopupBg},
	0x2c323dff: {imgui.ColFrameBgHovered},
	0x11141aff: {imgui.ColFrameBgActive},
	0x424b5cff: {imgui.ColButtonHovered, imgui.ColScrollbarGrab},
	0x566175ff: {imgui.ColScrollbarGrabHovered},
	0x2a5560ff: {imgui.ColHeader},
	0x3a4352ff: {imgui.ColHeaderHovered},
	0x3f95a3ff: {imgui.ColSliderGrab},
	0x5cc8d766: {imgui.ColDockingPreview},
	0xffffff07: {imgui.ColTableRowBgAlt},
	0x0b0d1099: {imgui.ColModalWindowDimBg},
}
