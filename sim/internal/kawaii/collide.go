package kawaii

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// contact is what one collider needs to move the particles that avoid it.
type contact struct {
	x, previous []rig.Vec3
	radii       []float64
	targets     []int32
}

func (c *contact) resolve(s *spec.Collider, at rig.Transform) {
	switch s.Shape {
	case spec.Sphere:
		c.outsideSphere(at.Pos, s.Radius)
	case spec.InnerSphere:
		c.insideSphere(at.Pos, s.Radius)
	case spec.Capsule:
		if s.Radius > 0 && s.Length > 0 {
			c.outsideCapsule(at, s.Length, s.Radius, s.Radius)
		}
	case spec.TaperedCapsule:
		switch {
		case s.Length > math.Abs(s.Radius-s.EndRadius)+spec.Epsilon:
			if s.Radius > 0 || s.EndRadius > 0 {
				c.outsideCapsule(at, s.Length, s.Radius, s.EndRadius)
			}
		case s.Radius >= s.EndRadius: // the larger end swallows the rest
			c.outsideSphere(at.Apply(rig.Vec3{Y: s.Length / 2}), s.Radius)
		default:
			c.outsideSphere(at.Apply(rig.Vec3{Y: -s.Length / 2}), s.EndRadius)
		}
	case spec.Box:
		c.outsideBox(at, s.Extent)
	case spec.Plane:
		c.abovePlane(at.Pos, spec.UpOf(at.Rot))
	}
}

func (c *contact) outsideSphere(centre rig.Vec3, radius float64) {
	if radius <= 0 {
		return
	}
	x, radii := c.x, c.radii[:len(c.x)]
	for _, i := range c.targets {
		away, reach := x[i].Sub(centre), radius+radii[i]
		if squared := away.Dot(away); squared < reach*reach && squared > spec.Epsilon*spec.Epsilon {
			x[i] = centre.Add(away.Scale(reach / math.Sqrt(squared)))
		}
	}
}

func (c *contact) insideSphere(centre rig.Vec3, radius float64) {
	if radius <= 0 {
		return
	}
	for _, i := range c.targets {
		away, reach := c.x[i].Sub(centre), max(radius-c.radii[i], 0)
		if squared := away.Dot(away); squared > reach*reach {
			c.x[i] = centre.Add(away.Scale(reach / math.Sqrt(squared)))
		}
	}
}

func (c *contact) outsideCapsule(at rig.Transform, length, top, bottom float64) {
	x, radii := c.x, c.radii[:len(c.x)]
	centre, axis, half := at.Pos, spec.UpOf(at.Rot), length/2
	bound := half + max(top, bottom)
	middle, taper := (top+bottom)/2, (top-bottom)/length
	for _, i := range c.targets {
		away := x[i].Sub(centre)
		if near := bound + radii[i]; away.Dot(away) >= near*near {
			continue
		}
		along := away.Dot(axis)
		if along > half {
			along = half
		} else if along < -half {
			along = -half
		}
		away = away.Sub(axis.Scale(along))
		squared, reach := away.Dot(away), middle+taper*along+radii[i]
		if squared >= reach*reach {
			continue
		}
		if squared < spec.Epsilon*spec.Epsilon {
			away, squared = at.Rot.Rotate(rig.Vec3{X: 1}), 1
		}
		x[i] = centre.Add(axis.Scale(along)).Add(away.Scale(reach / math.Sqrt(squared)))
	}
}

func (c *contact) outsideBox(at rig.Transform, extent rig.Vec3) {
	x, radii := c.x, c.radii[:len(c.x)]
	centre, back, bound := at.Pos, at.Rot.Inverse(), extent.Len()
	for _, i := range c.targets {
		away, radius := x[i].Sub(centre), radii[i]
		if near := bound + radius; away.Dot(away) > near*near {
			continue
		}
		local := back.Rotate(away)
		if math.Abs(local.X) > extent.X+radius || math.Abs(local.Y) > extent.Y+radius || math.Abs(local.Z) > extent.Z+radius {
			continue
		}
		nearest := local.Min(extent).Max(extent.Scale(-1))
		away = local.Sub(nearest)
		switch squared := away.Dot(away); {
		case squared <= spec.Epsilon*spec.Epsilon:
			x[i] = at.Apply(leaveBox(local, extent, radius))
		case squared < radius*radius:
			x[i] = at.Apply(nearest.Add(away.Scale(radius / math.Sqrt(squared))))
		}
	}
}

// leaveBox moves a point out through the nearest face. Ties go as they do in Unreal's axes, which
// are our +X, -Z and +Y.
func leaveBox(point, extent rig.Vec3, radius float64) rig.Vec3 {
	side := func(positive bool, half float64) float64 {
		if positive {
			return half + radius
		}
		return -half - radius
	}
	switch depth := extent.Sub(point.Max(point.Scale(-1))); {
	case depth.X <= depth.Y && depth.X <= depth.Z:
		point.X = side(point.X >= 0, extent.X)
	case depth.Z <= depth.Y:
		point.Z = side(point.Z > 0, extent.Z)
	default:
		point.Y = side(point.Y >= 0, extent.Y)
	}
	return point
}

// abovePlane catches a particle that touches the plane or has just crossed it. One that stays well
// behind is left there.
func (c *contact) abovePlane(origin, normal rig.Vec3) {
	x, previous, radii := c.x, c.previous[:len(c.x)], c.radii[:len(c.x)]
	level := origin.Dot(normal)
	for _, i := range c.targets {
		height := x[i].Dot(normal) - level
		fall := previous[i].Dot(normal) - level - height
		// The path meets the plane at the share -height/fall, which is compared without dividing.
		share, whole := -height*fall, fall*fall
		if math.Abs(height) < radii[i] || share > -spec.Epsilon*whole && share < (1+spec.Epsilon)*whole {
			x[i] = x[i].Add(normal.Scale(radii[i] - height))
		}
	}
}
