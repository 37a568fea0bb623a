//go:build !headless

// Package gizmo is the handle that moves a point in the viewport: a ring, and an arrow along each axis.
package gizmo

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Sizes, in pixels.
const (
	Radius      = 11
	ArrowLength = 72
	Reach       = 8 // how near the mouse must come
	DragStart   = 3 // a click that slips less changes nothing
)

// Colours.
const (
	Outline kit.Color = 0x10131ab0
	Lit     kit.Color = 0xffe066ff
)

var (
	axisColors = [3]kit.Color{0xf0524bff, 0x58c94fff, 0x4a8cf7ff}
	// axes are the user's X, Y and Z in file coordinates.
	axes = [3]rig.Vec3{param.Vector{1, 0, 0}.File(), param.Vector{0, 1, 0}.File(), param.Vector{0, 0, 1}.File()}
)

// Part is an axis from 0 to 2, or one of these. A caller may number parts of its own from 3.
type Part int

// The parts that are no axis.
const (
	None Part = iota - 2
	Ring
)

// Cross is a gizmo as it appears on the screen.
type Cross struct {
	Centre imgui.Vec2
	Size   float64       // the length of an arrow in the world
	Arrows [3]imgui.Vec2 // from the centre; zero where an arrow is not shown
}

// At lays a gizmo out at a place in the world, and returns false if that is behind the eye.
func At(v kit.Viewport, place rig.Transform, withArrows bool) (c Cross, inFront bool) {
	c.Centre, inFront = v.Project(place.Pos)
	c.Size = v.Lens.PixelSize(place.Pos) * float64(kit.Px(ArrowLength))
	for axis := 0; withArrows && axis < len(axes); axis++ {
		// An arrow that points at the eye could not be steered.
		if end, ok := v.Project(place.Apply(axes[axis].Scale(c.Size))); ok && Length(end.Sub(c.Centre)) > kit.Px(2*Radius) {
			c.Arrows[axis] = end.Sub(c.Centre)
		}
	}
	return c, inFront
}

func dot(a, b imgui.Vec2) float32 { return a.X*b.X + a.Y*b.Y }

// Length is that of a vector on the screen.
func Length(a imgui.Vec2) float32 { return float32(math.Sqrt(float64(dot(a, a)))) }

// PartAt returns the ring or the arrow under the mouse.
func (c Cross) PartAt(mouse imgui.Vec2) Part {
	from := mouse.Sub(c.Centre)
	if Length(from) <= kit.Px(Radius+3) {
		return Ring
	}
	found, nearest := None, kit.Px(Reach)
	for axis, arrow := range c.Arrows {
		if arrow == (imgui.Vec2{}) {
			continue
		}
		along := min(max(dot(from, arrow)/dot(arrow, arrow), 0), 1)
		if distance := Length(from.Sub(arrow.Mul(along))); distance < nearest {
			found, nearest = Part(axis), distance
		}
	}
	return found
}

// Shift returns how far a drag moves the point along an axis, in the gizmo's own frame.
func (c Cross) Shift(axis Part, travel imgui.Vec2) rig.Vec3 {
	arrow := c.Arrows[axis]
	return axes[axis].Scale(c.Size * float64(dot(travel, arrow)/dot(arrow, arrow)))
}

// Paint draws the gizmo with one part lit.
func (c Cross) Paint(list *imgui.DrawList, lit Part) {
	colorOf := func(part Part, color kit.Color) uint32 {
		if part == lit {
			return Lit.U32()
		}
		return color.U32()
	}
	for axis, arrow := range c.Arrows {
		if arrow == (imgui.Vec2{}) {
			continue
		}
		along, color := arrow.Div(Length(arrow)), colorOf(Part(axis), axisColors[axis])
		across, end := imgui.Vec2{X: -along.Y, Y: along.X}.Mul(kit.Px(5.5)), c.Centre.Add(arrow)
		root, neck := c.Centre.Add(along.Mul(kit.Px(Radius))), end.Sub(along.Mul(kit.Px(11)))
		list.AddLineV(root, neck, Outline.U32(), kit.Px(4.5))
		list.AddTriangleV(end, neck.Add(across), neck.Sub(across), Outline.U32(), kit.Px(2))
		list.AddLineV(root, neck, color, kit.Px(2.5))
		list.AddTriangleFilled(end, neck.Add(across), neck.Sub(across), color)
	}
	if lit == Ring {
		list.AddCircleFilled(c.Centre, kit.Px(Radius), Lit.Alpha(0.35).U32())
	}
	list.AddCircleV(c.Centre, kit.Px(Radius), Outline.U32(), 0, kit.Px(4))
	list.AddCircleV(c.Centre, kit.Px(Radius), colorOf(Ring, 0xffffffff), 0, kit.Px(2))
}

// Caption writes a line beside the mouse.
func Caption(v kit.Viewport, text string) {
	text = kit.Fit(text, kit.Px(280))
	padding := imgui.CurrentStyle().FramePadding()
	size := imgui.CalcTextSize(text).Add(padding.Mul(2))
	corner := imgui.MousePos().Add(imgui.Vec2{X: kit.Px(16), Y: kit.Px(16)})
	corner = imgui.Vec2{X: min(corner.X, v.Max.X-size.X), Y: min(corner.Y, v.Max.Y-size.Y)}
	v.List.AddRectFilledV(corner, corner.Add(size), kit.Well.Alpha(0.88).U32(), kit.Px(4), 0)
	v.List.AddTextVec2(corner.Add(padding), kit.Ink.U32(), text)
	kit.Mark(text)
}
