// Package shape models surfaces from curves, in the coordinates of MMD files.
package shape

import (
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Degree is one degree in radians.
const Degree = math.Pi / 180

// The directions of a model that faces the default camera.
var (
	Left  = rig.V(1, 0, 0)
	Up    = rig.V(0, 1, 0)
	Front = rig.V(0, 0, -1)
)

// Vertex is a point of a surface.
type Vertex struct {
	Pos, Normal rig.Vec3
	U, V        float64
	Skin        Skin
	NoEdge      bool
}

// Mesh is a set of triangles. Its methods return a changed copy.
type Mesh struct {
	Vertices  []Vertex
	Triangles [][3]int
}

// Grid samples a smooth surface. Seen from outside, u runs right and v runs down, both from 0 to 1.
func Grid(columns, rows int, at func(u, v float64) rig.Vec3) Mesh {
	return Lattice(columns, rows, func(column, row int) rig.Vec3 {
		return at(float64(column)/float64(columns), float64(row)/float64(rows))
	})
}

// Lattice is Grid for a surface that is given point by point.
func Lattice(columns, rows int, at func(column, row int) rig.Vec3) Mesh {
	var m Mesh
	for row := range rows + 1 {
		for column := range columns + 1 {
			m.Vertices = append(m.Vertices, Vertex{
				Pos: at(column, row), U: float64(column) / float64(columns), V: float64(row) / float64(rows),
			})
		}
	}
	for row := range rows {
		for column := range columns {
			corner := row*(columns+1) + column
			below := corner + columns + 1
			m.addTriangle(corner, corner+1, below)
			m.addTriangle(corner+1, below+1, below)
		}
	}
	return m.Smooth()
}

// addTriangle leaves out the slivers at poles and tips.
func (m *Mesh) addTriangle(a, b, c int) {
	if triangle := [3]int{a, b, c}; m.area(triangle).Len() > 1e-8 {
		m.Triangles = append(m.Triangles, triangle)
	}
}

func (m Mesh) area(t [3]int) rig.Vec3 {
	a, b, c := m.Vertices[t[0]].Pos, m.Vertices[t[1]].Pos, m.Vertices[t[2]].Pos
	return b.Sub(a).Cross(c.Sub(a))
}

// Smooth gives vertices at one place one normal, so that neither shading nor outline has a seam.
// Faces count by their area, which keeps a flat face flat up to its bevel.
func (m Mesh) Smooth() Mesh {
	place := func(p rig.Vec3) [3]int64 {
		const cells, offCentre = 1e5, 0.37 // round measurements never lie on a cell's border
		cell := func(x float64) int64 { return int64(math.Floor(x*cells + offCentre)) }
		return [3]int64{cell(p.X), cell(p.Y), cell(p.Z)}
	}
	sums := map[[3]int64]rig.Vec3{}
	for _, triangle := range m.Triangles {
		area := m.area(triangle)
		for i, corner := range triangle {
			at := m.Vertices[corner].Pos
			a, b := m.Vertices[triangle[(i+1)%3]].Pos.Sub(at), m.Vertices[triangle[(i+2)%3]].Pos.Sub(at)
			sums[place(at)] = sums[place(at)].Add(area.Scale(math.Atan2(area.Len(), a.Dot(b))))
		}
	}
	return m.Each(func(v *Vertex) { v.Normal = sums[place(v.Pos)].Unit() })
}

// Join makes one mesh of several.
func Join(meshes ...Mesh) Mesh {
	var all Mesh
	for _, m := range meshes {
		first := len(all.Vertices)
		all.Vertices = append(all.Vertices, m.Vertices...)
		for _, t := range m.Triangles {
			all.Triangles = append(all.Triangles, [3]int{t[0] + first, t[1] + first, t[2] + first})
		}
	}
	return all
}

// Each changes every vertex.
func (m Mesh) Each(change func(*Vertex)) Mesh {
	m.Vertices = slices.Clone(m.Vertices)
	for i := range m.Vertices {
		change(&m.Vertices[i])
	}
	return m
}

// Without drops the triangles whose corners all match.
func (m Mesh) Without(match func(Vertex) bool) Mesh {
	m.Triangles = slices.DeleteFunc(slices.Clone(m.Triangles), func(t [3]int) bool {
		return match(m.Vertices[t[0]]) && match(m.Vertices[t[1]]) && match(m.Vertices[t[2]])
	})
	return m
}

// Move shifts the mesh.
func (m Mesh) Move(by rig.Vec3) Mesh { return m.Each(func(v *Vertex) { v.Pos = v.Pos.Add(by) }) }

// Rotate turns the mesh about the origin.
func (m Mesh) Rotate(q rig.Quat) Mesh {
	return m.Each(func(v *Vertex) { v.Pos, v.Normal = q.Rotate(v.Pos), q.Rotate(v.Normal) })
}

// Turn rotates the mesh about an axis through the origin.
func (m Mesh) Turn(axis rig.Vec3, degrees float64) Mesh {
	return m.Rotate(rig.AxisAngle(axis, degrees*Degree))
}

// Stretch scales each axis by a positive factor.
func (m Mesh) Stretch(x, y, z float64) Mesh {
	return m.Each(func(v *Vertex) {
		v.Pos = rig.V(v.Pos.X*x, v.Pos.Y*y, v.Pos.Z*z)
		v.Normal = rig.V(v.Normal.X/x, v.Normal.Y/y, v.Normal.Z/z).Unit()
	})
}

// Scale resizes the mesh about the origin.
func (m Mesh) Scale(factor float64) Mesh { return m.Stretch(factor, factor, factor) }

// Mirror swaps left and right.
func (m Mesh) Mirror() Mesh {
	return m.Each(func(v *Vertex) { v.Pos.X, v.Normal.X = -v.Pos.X, -v.Normal.X }).rewound()
}

// InsideOut makes the other side of the surface the visible one.
func (m Mesh) InsideOut() Mesh {
	return m.Each(func(v *Vertex) { v.Normal = v.Normal.Scale(-1) }).rewound()
}

func (m Mesh) rewound() Mesh {
	m.Triangles = slices.Clone(m.Triangles)
	for i, t := range m.Triangles {
		m.Triangles[i] = [3]int{t[0], t[2], t[1]}
	}
	return m
}

// Edgeless takes the outline off the mesh.
func (m Mesh) Edgeless() Mesh { return m.Each(func(v *Vertex) { v.NoEdge = true }) }

// Around repeats the mesh evenly about an axis through the origin.
func (m Mesh) Around(axis rig.Vec3, count int) Mesh {
	copies := make([]Mesh, count)
	for i := range copies {
		copies[i] = m.Turn(axis, 360*float64(i)/float64(count))
	}
	return Join(copies...)
}
