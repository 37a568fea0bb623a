//go:build !headless

// Package plot draws graphs within an item of a panel.
package plot

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// Plot maps values to a rectangle of the screen.
type Plot struct {
	List                     *imgui.DrawList
	Low, High                imgui.Vec2 // the corners
	Left, Right, Bottom, Top float64    // the values at the edges
}

// OnItem draws a ground behind the last item, and returns a plot that lies inset within it.
func OnItem(inset float32) Plot {
	p := Plot{List: imgui.WindowDrawList(), Low: imgui.ItemRectMin(), High: imgui.ItemRectMax()}
	p.List.AddRectFilledV(p.Low, p.High, kit.Well.U32(), imgui.CurrentStyle().FrameRounding(), 0)
	margin := imgui.Vec2{X: inset, Y: inset}
	p.Low, p.High = p.Low.Add(margin), p.High.Sub(margin)
	return p
}

// At returns where a point lies on the screen.
func (p Plot) At(x, y float64) imgui.Vec2 {
	return imgui.Vec2{
		X: p.Low.X + (p.High.X-p.Low.X)*float32((x-p.Left)/(p.Right-p.Left)),
		Y: p.High.Y - (p.High.Y-p.Low.Y)*float32((y-p.Bottom)/(p.Top-p.Bottom)),
	}
}

// ValueAt is the inverse of At, kept within the edges.
func (p Plot) ValueAt(point imgui.Vec2) (x, y float64) {
	across := min(max(float64((point.X-p.Low.X)/max(p.High.X-p.Low.X, 1)), 0), 1)
	up := min(max(float64((p.High.Y-point.Y)/max(p.High.Y-p.Low.Y, 1)), 0), 1)
	return p.Left + across*(p.Right-p.Left), p.Bottom + up*(p.Top-p.Bottom)
}

// Level draws a horizontal line.
func (p Plot) Level(y float64, color kit.Color) {
	p.List.AddLine(p.At(p.Left, y), p.At(p.Right, y), color.U32())
}

// Moment draws a vertical line.
func (p Plot) Moment(x float64, color kit.Color) {
	p.List.AddLine(p.At(x, p.Bottom), p.At(x, p.Top), color.U32())
}

// Label writes faint text with the point at a share of its width and height.
func (p Plot) Label(point imgui.Vec2, across, down float32, text string) {
	point = point.Sub(imgui.Vec2{X: across * kit.TextWidth(text), Y: down * imgui.TextLineHeight()})
	p.List.AddTextVec2(point, kit.Faint.U32(), kit.Plain(text))
}

// Line joins points of the screen.
func (p Plot) Line(points []imgui.Vec2, color kit.Color, thickness float32) {
	for _, point := range points {
		p.List.PathLineTo(point)
	}
	p.List.PathStrokeV(color.U32(), 0, kit.Px(thickness))
}

// Dashes is Line with gaps.
func (p Plot) Dashes(points []imgui.Vec2, color kit.Color, thickness float32) {
	dash := max(len(points)/100, 2)
	for i := 0; i < len(points); i += 2 * dash {
		p.Line(points[i:min(i+dash+1, len(points))], color, thickness)
	}
}

// GridStep returns a round distance between lines that gives at most that many over a span.
func GridStep(span, lines float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(span / lines))))
	for _, step := range []float64{1, 2, 5} {
		if step*unit*lines >= span {
			return step * unit
		}
	}
	return 10 * unit
}
