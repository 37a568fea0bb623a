package spec

import (
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/linkage"
	"github.com/kazami/kazami/sim/internal/meshfit"
)

// Anatomy is a model's bodies and joints and the shapes fitted to its mesh, for one group. It is read-only.
type Anatomy struct {
	Model   *rig.Model
	Height  float64
	Centre  int     // the bone that the model travels by, or rig.None
	Reach   float64 // from there to the farthest thing that sways, seen from above
	Patches []meshfit.Patch
	Arms    []int // the bones of the arms that carry a solid

	garment.Traits
	DampingRate float64
	Margin      float64 // the Radius that was derived
	Colliders   []DerivedCollider
	Garments    []ObstacleSource // of the layers beneath, and its own sheet for its ribbons
}

// Equal reports whether two anatomies are one. It lets definitions be compared without looking inside.
func (a *Anatomy) Equal(other *Anatomy) bool { return a == other }

// DerivedCollider is a collider as it was before any edit.
type DerivedCollider struct {
	Collider
	Side   linkage.Side
	Bulges meshfit.Bulges
}

// StandardHeight is that of the figure for which lengths are given here, in centimetres.
const StandardHeight = 160

// PatchOf returns the piece of the mesh that a bone moves.
func (a *Anatomy) PatchOf(bone int) meshfit.Patch {
	if a.Patches == nil {
		return meshfit.Patch{}
	}
	return a.Patches[bone]
}

// OutwardAt returns the way from the figure's upright axis to a point, across a unit direction.
func (a *Anatomy) OutwardAt(point, across rig.Vec3) rig.Vec3 {
	if a.Centre != rig.None {
		point = point.Sub(a.Model.Skeleton.Bones()[a.Centre].Position.Scale(rig.CentimetresPerUnit))
	}
	point.Y = 0
	return point.Sub(across.Scale(point.Dot(across))).Unit()
}

// ObstacleSource is an obstacle in the frame of the bone that carries it.
type ObstacleSource struct {
	Bone int // or rig.None
	linkage.Standing
}

// DampingRate turns the share of its speed that a body loses in a second into a rate that is never extreme.
func DampingRate(share float64) float64 { return Clamp(-math.Log(1-Clamp(share, 0, 0.9999)), 0.5, 8) }
