package shape

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Lathe turns radius, height pairs, given from the top down, about Y. The seam is at the back.
func Lathe(sides int, pairs ...float64) Mesh {
	return Lattice(sides, len(pairs)/2-1, func(column, row int) rig.Vec3 {
		angle := 360*float64(column)/float64(sides) - 180
		return Radial(angle).Scale(pairs[2*row]).Add(Up.Scale(pairs[2*row+1]))
	})
}

// Ball is a sphere about the origin.
func Ball(radius float64, sides int) Mesh {
	return Grid(sides, max(sides/2+1, 4), func(u, v float64) rig.Vec3 {
		sin, cos := math.Sincos(v * math.Pi)
		return Radial(360*u - 180).Scale(sin).Add(Up.Scale(cos)).Scale(radius)
	})
}

// Drum is a bevelled cylinder about Y, centred on the origin.
func Drum(radius, height float64, sides int) Mesh {
	top, bevel := height/2, min(radius, height)*0.15
	return Lathe(sides, 0, top, radius-bevel, top, radius, top-bevel, radius, bevel-top, radius-bevel, -top, 0, -top)
}

// Disc is a drum that faces the front.
func Disc(radius, thickness float64, sides int) Mesh {
	return Drum(radius, thickness, sides).Rotate(rig.Arc(Up, Front))
}

// Rod is a drum between two points.
func Rod(from, to rig.Vec3, radius float64, sides int) Mesh {
	along := to.Sub(from)
	return Drum(radius, along.Len(), sides).Rotate(rig.Arc(Up, along)).Move(from.Lerp(to, 0.5))
}

// Ring is a torus about Y. U runs around Y, and V around the tube from its inside over the top.
func Ring(radius, tube float64, sides, tubeSides int) Mesh {
	return Grid(sides, tubeSides, func(u, v float64) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * v)
		return Radial(360*u - 180).Scale(radius - tube*cos).Add(Up.Scale(tube * sin))
	})
}

// Sweep is an ellipse carried along a path: a limb, a lock of hair or a ribbon.
type Sweep struct {
	Path         Path
	Facing       Path    // the direction of the broad side; nil is the front
	Width, Depth Profile // half extents; a nil Depth makes it round
	Sides, Steps int
	Spacing      Profile // moves the rings along the path; nil spaces them evenly
}

// Mesh has U running across the width on both faces, and V along the path.
func (s Sweep) Mesh() Mesh {
	if s.Facing == nil {
		s.Facing = Line(Front, Front)
	}
	if s.Depth == nil {
		s.Depth = s.Width
	}
	if s.Spacing == nil {
		s.Spacing = Through(0, 0, 1, 1)
	}
	return Grid(s.Sides, s.Steps, func(u, v float64) rig.Vec3 {
		t := s.Spacing(v)
		out, right := s.Path.Frame(t, s.Facing(t))
		sin, cos := math.Sincos(2 * math.Pi * u)
		return s.Path(t).Add(right.Scale(-cos * s.Width(t))).Add(out.Scale(sin * s.Depth(t)))
	}).Each(func(v *Vertex) { v.U, v.V = (1-math.Cos(2*math.Pi*v.U))/2, s.Spacing(v.V) })
}

// Tube is a round sweep of one radius, with open ends.
func Tube(path Path, radius float64, steps int) Mesh {
	return Sweep{Path: path, Width: Constant(radius), Sides: 6, Steps: steps}.Mesh()
}

// Ribbon is a thin band that ends in a swallow's tail of the given depth. U runs across it and V along it.
func Ribbon(path, facing Path, width Profile, notch float64, steps int) Mesh {
	const halfThickness = 0.035
	return Sweep{
		Path: path, Facing: facing, Width: width, Sides: 4, Steps: steps,
		Depth: Through(0, halfThickness, 0.99, halfThickness, 1, 0),
	}.Mesh().Each(func(v *Vertex) {
		if v.V > 0.999 {
			v.Pos = v.Pos.Sub(path.Tangent(1).Scale(notch * (1 - math.Abs(2*v.U-1))))
		}
	})
}
