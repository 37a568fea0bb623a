//go:build !headless

package handles

import (
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/bodies"
	"github.com/kazami/kazami/ui/internal/kit"
)

// layout places the handles of one solid.
type layout struct {
	Solid
	view    kit.Viewport
	at      rig.Transform
	centre  imgui.Vec2
	arm     float64 // armLength in the world
	handles []handle
}

func (s *Solid) handles(v kit.Viewport, mode Mode) []handle {
	l := layout{Solid: *s, view: v, at: s.place()}
	var inFront bool
	if l.centre, inFront = v.Project(l.at.Pos); !inFront {
		return nil
	}
	l.arm = v.Lens.PixelSize(l.at.Pos) * float64(kit.Px(armLength))
	[...]func(){Move: l.moving, Turn: l.turning, Resize: l.resizing}[mode]()
	return l.handles
}

func (l *layout) sight() rig.Vec3 {
	_, direction := l.view.Ray(l.centre)
	return direction
}

// slider adds a knob at a point, which gives change the centimetres that it has been dragged along a direction.
// One that would move toward the eye could not be steered, and is left out.
func (l *layout) slider(name string, color kit.Color, point, direction rig.Vec3, change func(by float64) param.Collider) *handle {
	at, seen := l.view.Project(point)
	ahead, alsoSeen := l.view.Project(point.Add(direction.Scale(l.arm)))
	way, arm := ahead.Sub(at), l.arm
	if !seen || !alsoSeen || length(way) < kit.Px(armLength)/4 {
		return nil
	}
	l.handles = append(l.handles, handle{name, color, []imgui.Vec2{at}, true, func(from, to imgui.Vec2) param.Collider {
		return change(arm / l.units() * float64(dot(to.Sub(from), way)/dot(way, way)))
	}})
	return &l.handles[len(l.handles)-1]
}

func (l *layout) moving() {
	moved := func(centimetres rig.Vec3) param.Collider {
		return param.Collider{OffsetLocation: tidy(param.VectorOf(l.Offset.Pos.Add(l.Carrier.Rot.Inverse().Rotate(centimetres))))}
	}
	for i, axis := range axes {
		direction := l.Carrier.Rot.Rotate(axis)
		along := func(by float64) param.Collider { return moved(direction.Scale(by)) }
		if h := l.slider("move"+strconv.Itoa(i), axisColors[i], l.at.Pos.Add(direction.Scale(l.arm)), direction, along); h != nil {
			h.path = []imgui.Vec2{l.centre.Add(h.path[0].Sub(l.centre).Mul(0.2)), h.path[0]}
		}
	}
	under := func(mouse imgui.Vec2) rig.Vec3 { // in the plane through the solid that faces the eye
		origin, ray := l.view.Ray(mouse)
		return origin.Add(ray.Scale(l.at.Pos.Sub(origin).Dot(l.sight()) / ray.Dot(l.sight())))
	}
	l.handles = append(l.handles, handle{"move", white, []imgui.Vec2{l.centre}, true, func(from, to imgui.Vec2) param.Collider {
		return moved(under(to).Sub(under(from)).Scale(1 / l.units()))
	}})
}

func (l *layout) turning() {
	const pieces = 48
	for i, axis := range axes {
		direction, ring := l.at.Rot.Rotate(axis), handle{name: "turn" + strconv.Itoa(i), color: axisColors[i]}
		// Only the near half shows, unless the ring faces the eye: then a drag has one meaning wherever it starts.
		near, sweep := direction.Cross(direction.Cross(l.sight())).Unit(), math.Pi
		if math.Abs(direction.Dot(l.sight())) > 0.8 {
			near, sweep = direction.Perpendicular(), 2*math.Pi
		}
		for piece := range pieces + 1 {
			spoke := rig.AxisAngle(direction, sweep*(float64(piece)/pieces-0.5)).Rotate(near.Scale(l.arm))
			if at, seen := l.view.Project(l.at.Pos.Add(spoke)); seen {
				ring.path = append(ring.path, at)
			}
		}
		drawn := ring
		ring.follow = func(from, to imgui.Vec2) param.Collider {
			_, way := drawn.nearest(from)
			angle := float64(dot(to.Sub(from), way) / length(way) / kit.Px(armLength))
			return param.Collider{OffsetRotation: tidy(anglesOf(l.Offset.Rot.Mul(rig.AxisAngle(axis, angle))))}
		}
		if len(ring.path) > 1 {
			l.handles = append(l.handles, ring)
		}
	}
}

// anglesOf returns a rotation as messages take it.
func anglesOf(rotation rig.Quat) param.Vector {
	angles := rotation.Mirror().AnglesZYX().Scale(180 / math.Pi)
	return param.Vector{angles.X, angles.Y, angles.Z}
}

func (l *layout) resizing() {
	grown := func(size, by float64) *float64 { return new(bodies.Tidy(max(size+by, 0))) }
	up := l.at.Rot.Rotate(rig.Vec3{Y: 1})
	across := l.sight().Cross(up).Unit()
	if across == (rig.Vec3{}) {
		across = up.Perpendicular()
	}
	// pair adds a knob on either side of a point on the solid's axis. Lengths are in centimetres.
	pair := func(name string, color kit.Color, height float64, direction rig.Vec3, size float64, change func(by float64) param.Collider) {
		for side, way := range [...]rig.Vec3{direction, direction.Scale(-1)} {
			l.slider(name+strconv.Itoa(side), color, l.at.Pos.Add(up.Scale(height*l.units())).Add(way.Scale(size*l.units())), way, change)
		}
	}
	radius := func(by float64) param.Collider { return param.Collider{Radius: grown(l.Radius, by)} }
	switch l.Shape {
	case sim.Plane:
	case sim.Box:
		extent := param.Vector{l.Extent.X, l.Extent.Y, l.Extent.Z}
		for i, axis := range axes {
			pair("extent"+strconv.Itoa(i), axisColors[i], 0, l.at.Rot.Rotate(axis), extent[i], func(by float64) param.Collider {
				changed := extent
				changed[i] = *grown(extent[i], by)
				return param.Collider{Extent: &changed}
			})
		}
	case sim.TaperedCapsule:
		pair("radius", white, l.Length/2, across, l.Radius, radius)
		pair("end", white, -l.Length/2, across, l.EndRadius, func(by float64) param.Collider {
			return param.Collider{EndRadius: grown(l.EndRadius, by)}
		})
	default:
		pair("radius", white, 0, across, l.Radius, radius)
	}
	if l.Shape == sim.Capsule || l.Shape == sim.TaperedCapsule {
		pair("length", axisColors[1], 0, up, l.Length/2+l.Radius, func(by float64) param.Collider {
			return param.Collider{Length: grown(l.Length, 2*by)}
		})
	}
}
