//go:build !headless

package kit

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Icon is a small drawing in a square from -7 to 7, with y downward.
type Icon struct {
	lines [][]float32 // runs of x, y
	fills [][]float32 // convex and clockwise
}

func strokes(lines ...[]float32) Icon { return Icon{lines: lines} }
func solids(fills ...[]float32) Icon  { return Icon{fills: fills} }
func run(points ...float32) []float32 { return points }

func box(left, top, right, bottom float32) []float32 {
	return run(left, top, right, top, right, bottom, left, bottom)
}

func closed(points []float32) []float32 { return append(points, points[0], points[1]) }

// arc goes clockwise between two angles in degrees, of which 0 is to the right.
func arc(x, y, radius, from, to float64) (points []float32) {
	const pieces = 16
	for i := range pieces + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/pieces) * math.Pi / 180)
		points = append(points, float32(x+radius*cos), float32(y+radius*sin))
	}
	return points
}

func disc(x, y, radius float64) []float32 { return arc(x, y, radius, 0, 360*16/17.0) }

// The icons.
var (
	IconPlay    = solids(run(-4, -6, 6, 0, -4, 6))
	IconPause   = solids(box(-5, -5, -1, 5), box(1, -5, 5, 5))
	IconStop    = solids(box(-5, -5, 5, 5))
	IconRecord  = solids(disc(0, 0, 5))
	IconStart   = solids(box(-6, -5, -4, 5), run(-3, 0, 5, -5, 5, 5))
	IconBack    = strokes(run(2, -5, -3, 0, 2, 5))
	IconForward = strokes(run(-2, -5, 3, 0, -2, 5))
	IconUp      = strokes(run(-4, 2, 0, -2, 4, 2))
	IconDown    = strokes(run(-4, -2, 0, 2, 4, -2))
	IconRight   = strokes(run(-2, -4, 2, 0, -2, 4))
	IconAdd     = strokes(run(-5, 0, 5, 0), run(0, -5, 0, 5))
	IconClose   = strokes(run(-4, -4, 4, 4), run(4, -4, -4, 4))
	IconCheck   = strokes(run(-4.5, 0, -1.5, 3.5, 4.5, -3.5))
	IconReset   = strokes(arc(0, 0, 4.5, -150, 150), run(-4.5, -6, -4.5, -2, -0.5, -2))
	IconUndo    = strokes(append(run(-6, -2), append(arc(2, 1.5, 3.5, -90, 90), -2, 5)...), run(-3, -5, -6, -2, -3, 1))
	IconRedo    = strokes(append(run(6, -2), append(arc(-2, 1.5, 3.5, 270, 90), 2, 5)...), run(3, -5, 6, -2, 3, 1))
	IconLoop    = strokes(run(-6, 1, -6, -3, 6, -3), run(3, -6, 6, -3, 4, -1), run(6, 1, 6, 4, -6, 4), run(-4, 2, -6, 4, -3, 7))
	IconTrash   = strokes(run(-6, -4, 6, -4), run(-2, -4, -2, -6, 2, -6, 2, -4), run(-4, -4, -3, 6, 3, 6, 4, -4))
	IconCopy    = strokes(closed(box(-2, -2, 6, 6)), run(-5, 3, -5, -5, 3, -5))
	IconPaste   = strokes(closed(box(-5, -4, 5, 6)), closed(box(-2, -6, 2, -3)))
	IconFolder  = strokes(closed(run(-6, -5, -2, -5, 0, -3, 6, -3, 6, 5, -6, 5)))
	IconFile    = strokes(closed(run(-4, -6, 1, -6, 5, -2, 5, 6, -4, 6)), run(1, -6, 1, -2, 5, -2))
	IconSave    = strokes(run(-6, 2, -6, 6, 6, 6, 6, 2), run(0, -6, 0, 2), run(-3, -1, 0, 2, 3, -1))
	IconCamera  = strokes(closed(run(-7, -3, -3, -3, -2, -5, 2, -5, 3, -3, 7, -3, 7, 6, -7, 6)), arc(0, 1, 2.5, 0, 360))
	IconFrame   = strokes(run(-6, -2, -6, -6, -2, -6), run(2, -6, 6, -6, 6, -2), run(6, 2, 6, 6, 2, 6), run(-2, 6, -6, 6, -6, 2))
	IconTarget  = strokes(arc(0, 0, 4, 0, 360), run(0, -7, 0, -2), run(0, 2, 0, 7), run(-7, 0, -2, 0), run(2, 0, 7, 0))
	IconEye     = Icon{lines: [][]float32{arc(0, 4, 8, 210, 330), arc(0, -4, 8, 30, 150)}, fills: [][]float32{disc(0, 0, 2)}}
	IconCurve   = strokes(run(-6, 4, -3, 4, 0, -1, 3, -4, 6, -4))
	IconGuide   = strokes(closed(box(-7, -5, 7, 5)), run(-2.3, -5, -2.3, 5), run(2.3, -5, 2.3, 5))
	IconSpeaker = Icon{lines: [][]float32{arc(0, 0, 5.5, -45, 45)}, fills: [][]float32{box(-6, -2, -3, 2), run(-3, -2, 1, -5, 1, 5, -3, 2)}}
	IconMuted   = Icon{lines: [][]float32{run(3, -2, 7, 2), run(7, -2, 3, 2)}, fills: IconSpeaker.fills}
	IconMore    = solids(disc(-5, 0, 1.4), disc(0, 0, 1.4), disc(5, 0, 1.4))
	IconWarning = Icon{lines: [][]float32{closed(run(0, -6, 7, 6, -7, 6)), run(0, -2, 0, 2)}, fills: [][]float32{disc(0, 4, 0.9)}}
)

// Draw draws the icon around a point.
func (icon Icon) Draw(list *imgui.DrawList, center imgui.Vec2, color Color) {
	trace := func(points []float32) {
		for i := 0; i < len(points); i += 2 {
			list.PathLineTo(imgui.Vec2{X: center.X + Px(points[i]), Y: center.Y + Px(points[i+1])})
		}
	}
	for _, line := range icon.lines {
		trace(line)
		list.PathStrokeV(color.U32(), 0, Px(1.4))
	}
	for _, fill := range icon.fills {
		trace(fill)
		list.PathFillConvex(color.U32())
	}
}

// Show draws the icon as an item, as high as a line of text.
func (icon Icon) Show(color Color) {
	side := imgui.TextLineHeight()
	imgui.Dummy(imgui.Vec2{X: side, Y: side})
	icon.Draw(imgui.WindowDrawList(), imgui.ItemRectMin().Add(imgui.Vec2{X: side / 2, Y: side / 2}), color)
}
