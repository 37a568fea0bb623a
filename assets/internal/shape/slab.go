package shape

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Outline is a polygon at z = 0, clockwise as seen from the front.
type Outline []rig.Vec3

// Polygon makes an outline of x, y pairs.
func Polygon(pairs ...float64) Outline {
	var o Outline
	for pair := range slices.Chunk(pairs, 2) {
		o = append(o, rig.V(pair[0], pair[1], 0))
	}
	return o
}

// Rounded cuts every corner into an arc that starts at most reach away from it.
func (o Outline) Rounded(reach float64) Outline {
	const steps = 3
	var rounded Outline
	for i, corner := range o {
		toward := func(p rig.Vec3) rig.Vec3 { return corner.Lerp(p, min(reach/p.Sub(corner).Len(), 0.45)) }
		before, after := o.neighbours(i)
		for step := range steps + 1 {
			t := float64(step) / steps
			rounded = append(rounded, toward(before).Lerp(corner, t).Lerp(corner.Lerp(toward(after), t), t))
		}
	}
	return rounded
}

func (o Outline) neighbours(i int) (before, after rig.Vec3) {
	return o[(i+len(o)-1)%len(o)], o[(i+1)%len(o)]
}

// Slab gives the outline a thickness and a bevel.
func (o Outline) Slab(thickness, bevel float64) Mesh {
	half := thickness / 2
	insets, depths := [4]float64{bevel, 0, 0, bevel}, [4]float64{half, half - bevel, bevel - half, -half}
	m := Lattice(len(o), 3, func(column, row int) rig.Vec3 {
		i := column % len(o)
		before, after := o.neighbours(i)
		along := after.Sub(o[i]).Unit().Add(o[i].Sub(before).Unit()).Unit()
		return o[i].Add(rig.V(along.Y*insets[row], -along.X*insets[row], depths[row]))
	})
	front := 3 * (len(o) + 1)
	for _, t := range o.triangles() {
		m.addTriangle(front+t[0], front+t[1], front+t[2])
		m.addTriangle(t[0], t[2], t[1])
	}
	return m.Smooth()
}

// Decal is the outline filled on both faces of a plate, with no sides.
func (o Outline) Decal(thickness float64) Mesh {
	face := Mesh{Triangles: o.triangles()}
	for _, p := range o {
		face.Vertices = append(face.Vertices, Vertex{Pos: p, Normal: Front})
	}
	return Join(face.Move(Front.Scale(thickness/2)), face.InsideOut().Move(Front.Scale(-thickness/2)))
}

// triangles fills the outline by clipping ears.
func (o Outline) triangles() [][3]int {
	const straight = 1e-9
	turn := func(a, b, c int) float64 { return o[b].Sub(o[a]).Cross(o[c].Sub(o[a])).Dot(Front) }
	left := make([]int, len(o))
	for i := range left {
		left[i] = i
	}
	var triangles [][3]int
	for i := 0; i < len(left) && len(left) > 2; i++ {
		a, b, c := left[(i+len(left)-1)%len(left)], left[i], left[(i+1)%len(left)]
		inside := func(p int) bool {
			return p != a && p != b && p != c && min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) > -straight
		}
		if turn(a, b, c) > straight && !slices.ContainsFunc(left, inside) {
			triangles = append(triangles, [3]int{a, b, c})
			left, i = slices.Delete(left, i, i+1), -1
		}
	}
	return triangles
}

// Rectangle is an outline about the origin.
func Rectangle(width, height float64) Outline {
	x, y := width/2, height/2
	return Polygon(-x, y, x, y, x, -y, -x, -y)
}

// Box is a box about the origin with softened edges.
func Box(width, height, depth float64) Mesh {
	soft := min(width, height, depth, 1) * 0.2
	return Rectangle(width, height).Rounded(soft).Slab(depth, soft/3)
}

// Star is an outline whose radius goes through the given ones, over and over.
func Star(repeats int, radii ...float64) Outline {
	o := make(Outline, repeats*len(radii))
	for i := range o {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(o)))
		o[i] = rig.V(sin, cos, 0).Scale(radii[i%len(radii)])
	}
	return o
}
