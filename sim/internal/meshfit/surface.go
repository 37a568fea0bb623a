// Package meshfit fits simple shapes to a model's mesh at rest, so that what collides is what is seen.
// Lengths are centimetres.
package meshfit

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Surface is points spread evenly over a model's visible triangles.
type Surface struct {
	Points  [][]rig.Vec3 // by the bone that moves them most
	Spacing float64      // each point stands for the square of this
}

// faintest is the opacity below which a material is taken to be hidden.
const faintest = 0.3

// visibleTriangles calls visit with the corners of each triangle that is drawn.
func visibleTriangles(model *rig.Model, visit func(corners [3]*rig.Vertex)) {
	for i := range model.Materials {
		m := &model.Materials[i]
		for at := m.FirstIndex; m.Diffuse[3] > faintest && at+3 <= m.FirstIndex+m.IndexCount; at += 3 {
			visit([3]*rig.Vertex{&model.Vertices[model.Indices[at]], &model.Vertices[model.Indices[at+1]], &model.Vertices[model.Indices[at+2]]})
		}
	}
}

func position(v *rig.Vertex) rig.Vec3 { return rig.Widen(v.Position).Scale(rig.CentimetresPerUnit) }

func area(corners [3]*rig.Vertex) float64 {
	a := position(corners[0])
	return position(corners[1]).Sub(a).Cross(position(corners[2]).Sub(a)).Len() / 2
}

// Sample spreads points over the mesh. A bone that sways counts for more than its weight, since a vertex that
// sways a little is cloth and not flesh.
func Sample(model *rig.Model, sways []bool) Surface {
	const points, clothWeight = 30000, 3
	total := 0.0
	visibleTriangles(model, func(corners [3]*rig.Vertex) { total += area(corners) })
	s := Surface{Points: make([][]rig.Vec3, model.Skeleton.Len()), Spacing: math.Sqrt(total / points)}
	if total == 0 || len(s.Points) == 0 {
		return s
	}
	weights := make([]float64, len(s.Points))
	owed, u, v := 0.5, 0.5, 0.5
	visibleTriangles(model, func(corners [3]*rig.Vertex) {
		for owed += area(corners) * points / total; owed >= 1; owed-- {
			// Steps by the inverse powers of the plastic number fill a square evenly.
			u, v = fraction(u+0.7548776662), fraction(v+0.5698402910)
			shares := [3]float64{1 - u - v, u, v}
			if u+v > 1 {
				shares = [3]float64{u + v - 1, 1 - u, 1 - v}
			}
			var at rig.Vec3
			owner := corners[0].Bones[0]
			for c, corner := range corners {
				at = at.Add(position(corner).Scale(shares[c]))
				for slot, bone := range corner.Bones {
					weight := shares[c] * float64(corner.Weights[slot])
					if sways[bone] {
						weight *= clothWeight
					}
					if weights[bone] += weight; weights[bone] > weights[owner] {
						owner = bone
					}
				}
			}
			for _, corner := range corners {
				for _, bone := range corner.Bones {
					weights[bone] = 0
				}
			}
			s.Points[owner] = append(s.Points[owner], at)
		}
	})
	return s
}

func fraction(x float64) float64 { return x - math.Floor(x) }

// Neighbours calls visit for the bones that move the two ends of each visible edge most, where they differ.
func Neighbours(model *rig.Model, visit func(a, b int)) {
	visibleTriangles(model, func(corners [3]*rig.Vertex) {
		for c, corner := range corners {
			if a, b := corner.MainBone(), corners[(c+1)%3].MainBone(); a != b {
				visit(a, b)
			}
		}
	})
}
