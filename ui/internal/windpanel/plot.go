//go:build !headless

package windpanel

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
)

// plot maps values to a rectangle of the screen.
type plot struct {
	list                     *imgui.DrawList
	low, high                imgui.Vec2 // the corners
	left, right, bottom, top float64    // the values at the edges
}

// plotOnItem draws a ground behind the last item, and returns a plot that lies inset within it.
func plotOnItem(inset float32) plot {
	p := plot{list: imgui.WindowDrawList(), low: imgui.ItemRectMin(), high: imgui.ItemRectMax()}
	p.list.AddRectFilledV(p.low, p.high, kit.Well.U32(), imgui.CurrentStyle().FrameRounding(), 0)
	margin := imgui.Vec2{X: inset, Y: inset}
	p.low, p.high = p.low.Add(margin), p.high.Sub(margin)
	return p
}

func (p plot) at(x, y float64) imgui.Vec2 {
	return imgui.Vec2{
		X: p.low.X + (p.high.X-p.low.X)*float32((x-p.left)/(p.right-p.left)),
		Y: p.high.Y - (p.high.Y-p.low.Y)*float32((y-p.bottom)/(p.top-p.bottom)),
	}
}

// valueAt is the inverse of at, kept within the edges.
func (p plot) valueAt(point imgui.Vec2) (x, y float64) {
	across := min(max(float64((point.X-p.low.X)/max(p.high.X-p.low.X, 1)), 0), 1)
	up := min(max(float64((p.high.Y-point.Y)/max(p.high.Y-p.low.Y, 1)), 0), 1)
	return p.left + across*(p.right-p.left), p.bottom + up*(p.top-p.bottom)
}

func (p plot) level(y float64, color kit.Color) {
	p.list.AddLine(p.at(p.left, y), p.at(p.right, y), color.U32())
}

func (p plot) moment(x float64, color kit.Color) {
	p.list.AddLine(p.at(x, p.bottom), p.at(x, p.top), color.U32())
}

// label writes faint text with the point at a share of its width and height.
func (p plot) label(point imgui.Vec2, across, down float32, text string) {
	point = point.Sub(imgui.Vec2{X: across * kit.TextWidth(text), Y: down * imgui.TextLineHeight()})
	p.list.AddTextVec2(point, kit.Faint.U32(), kit.Plain(text))
}

func (p plot) line(points []imgui.Vec2, color kit.Color, thickness float32) {
	for _, point := range points {
		p.list.PathLineTo(point)
	}
	p.list.PathStrokeV(color.U32(), 0, kit.Px(thickness))
}

func (p plot) dashes(points []imgui.Vec2, color kit.Color, thickness float32) {
	dash := max(len(points)/100, 2)
	for i := 0; i < len(points); i += 2 * dash {
		p.line(points[i:min(i+dash+1, len(points))], color, thickness)
	}
}

// gridStep returns a round distance between lines that gives at most that many over a span.
func gridStep(span, lines float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(span / lines))))
	for _, step := range []float64{1, 2, 5} {
		if step*unit*lines >= span {
			return step * unit
		}
	}
	return 10 * unit
}
