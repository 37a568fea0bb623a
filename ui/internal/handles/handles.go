//go:build !headless

// Package handles moves, turns and resizes a collider with the mouse.
package handles

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/bodies"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Mode is what the handles do.
type Mode int

// The modes.
const (
	Move Mode = iota
	Turn
	Resize
)

// Sizes in pixels.
const (
	armLength = 64
	reach     = 9 // how near the mouse must come
	dragStart = 3 // a click that slips less changes nothing
)

const (
	outline kit.Color = 0x10131ab0
	lit     kit.Color = 0xffe066ff
	white   kit.Color = 0xffffffff
)

var (
	axisColors = [3]kit.Color{0xf0524bff, 0x58c94fff, 0x4a8cf7ff}
	// axes are the user's X, Y and Z in file coordinates.
	axes = [3]rig.Vec3{param.Vector{1, 0, 0}.File(), param.Vector{0, 1, 0}.File(), param.Vector{0, 0, 1}.File()}
)

// Solid is a collider with the frame that carries it.
type Solid struct {
	sim.Collider
	Carrier rig.Transform // in the world, and the files' units
	Scale   float64       // of its model
}

// units returns the length in the world of one of the collider's centimetres.
func (s *Solid) units() float64 { return s.Scale / rig.CentimetresPerUnit }

func (s *Solid) place() rig.Transform {
	return s.Carrier.Mul(rig.Transform{Pos: s.Offset.Pos.Scale(s.units()), Rot: s.Offset.Rot})
}

// Hit returns how far along a ray the solid's surface is. An inner sphere, which holds everything, is hit only near its centre.
func (s *Solid) Hit(origin, direction rig.Vec3) (depth float64, hit bool) {
	const touching, farthest = 0.05, 1e6 // cm
	shape, toLocal := s.Collider, s.place().Inverse()
	switch shape.Shape {
	case sim.InnerSphere:
		shape.Shape, shape.Radius = sim.Sphere, min(shape.Radius, 10)
	case sim.Plane:
		shape.Shape, shape.Extent = sim.Box, rig.V(32, 0, 32) // as much as is drawn
	}
	origin, direction = toLocal.Apply(origin).Scale(1/s.units()), toLocal.Rot.Rotate(direction)
	for step := 0; step < 200 && depth < farthest; step++ {
		gap := shape.Distance(origin.Add(direction.Scale(depth)))
		if gap < touching {
			return depth * s.units(), step > 0
		}
		depth += 0.9 * gap // that of a tapered capsule is a little too long
	}
	return 0, false
}

// handle is something to drag.
type handle struct {
	name  string
	color kit.Color
	path  []imgui.Vec2 // on the screen
	knob  bool         // the path ends in one
	// follow returns the values for the mouse having gone from one place to another.
	follow func(from, to imgui.Vec2) param.Collider
}

func dot(a, b imgui.Vec2) float32 { return a.X*b.X + a.Y*b.Y }
func length(a imgui.Vec2) float32 { return float32(math.Sqrt(float64(dot(a, a)))) }

// nearest returns how far the handle is from a point, and the way that it runs there.
func (h *handle) nearest(point imgui.Vec2) (distance float32, way imgui.Vec2) {
	distance = math.MaxFloat32
	if h.knob {
		distance = length(point.Sub(h.path[len(h.path)-1])) - kit.Px(4)
	}
	for i := 1; i < len(h.path); i++ {
		run, from := h.path[i].Sub(h.path[i-1]), point.Sub(h.path[i-1])
		if away := length(from.Sub(run.Mul(min(max(dot(from, run)/dot(run, run), 0), 1)))); away < distance {
			distance, way = away, run
		}
	}
	return distance, way
}

func (h *handle) paint(list *imgui.DrawList, hot bool) {
	color, end := h.color, h.path[len(h.path)-1]
	if hot {
		color = lit
	}
	for layer, c := range [...]kit.Color{outline, color} {
		edge := kit.Px(float32(1 - layer))
		for i := 1; i < len(h.path); i++ {
			list.AddLineV(h.path[i-1], h.path[i], c.U32(), kit.Px(2.5)+2*edge)
		}
		if h.knob {
			list.AddCircleFilled(end, kit.Px(5.5)+1.5*edge, c.U32())
		}
	}
}

// Handles remembers the drag that is under way.
type Handles struct {
	Mode Mode

	held           *handle // as it was when it was taken
	from, last     imgui.Vec2
	moving, edited bool
}

// Outcome is what a frame of the handles comes to.
type Outcome struct {
	HasMouse  bool
	Change    *param.Collider // the values to set, if the mouse has moved
	Cancelled bool            // by Esc, after a Change
}

// Draw shows a solid's handles and follows the mouse.
func (h *Handles) Draw(v kit.Viewport, solid Solid) (outcome Outcome) {
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		h.held = nil
	}
	all, mouse := solid.handles(v, h.Mode), imgui.MousePos()
	hot, nearest := -1, kit.Px(reach)
	free := h.held == nil && v.Hovered && (!imgui.IsAnyMouseDown() || imgui.IsMouseClickedBool(imgui.MouseButtonLeft))
	for i := range all {
		if distance, _ := all[i].nearest(mouse); free && distance < nearest || h.held != nil && h.held.name == all[i].name {
			hot, nearest = i, distance
		}
	}
	for i := range all {
		all[i].paint(v.List, i == hot)
	}
	if outcome.HasMouse = hot >= 0 || h.held != nil; outcome.HasMouse {
		imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	}
	switch {
	case h.held == nil:
		if hot >= 0 && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			*h = Handles{Mode: h.Mode, held: &all[hot], from: mouse, last: mouse}
		}
	case h.held.follow == nil:
	case imgui.IsKeyPressedBool(imgui.KeyEscape):
		h.Drop()
		outcome.Cancelled = h.edited
	case mouse != h.last && imgui.IsMousePosValid() && (h.moving || length(mouse.Sub(h.from)) >= kit.Px(dragStart)):
		h.moving, h.edited, h.last = true, true, mouse
		outcome.Change = new(h.held.follow(h.from, mouse))
	}
	return outcome
}

// Drop makes the rest of a drag change nothing.
func (h *Handles) Drop() {
	if h.held != nil {
		h.held.follow = nil
	}
}

func tidy(v param.Vector) *param.Vector {
	return &param.Vector{bodies.Tidy(v[0]), bodies.Tidy(v[1]), bodies.Tidy(v[2])}
}
