package reduce

import (
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// addition is a fitted capsule that a group may be given.
type addition struct {
	sim.Collider // under a name that is free
	bones        []int
	gaps         []float64 // from each bone's cloth at rest, in centimetres
}

// clothOf returns the joint and the vertices of each of a group's bones as they stand now, in centimetres.
func clothOf(g *engine.Group) map[int][]rig.Vec3 {
	model, world, cloth := g.Model().Rig(), g.Model().Pose().World, map[int][]rig.Vec3{}
	for _, bone := range g.Sim().Bones() {
		cloth[bone] = []rig.Vec3{world[bone].Pos.Scale(rig.CentimetresPerUnit)}
	}
	for i := range model.Vertices {
		v := &model.Vertices[i]
		if bone := int(v.Bones[slices.Index(v.Weights[:], slices.Max(v.Weights[:]))]); cloth[bone] != nil {
			local := rig.Widen(v.Position).Sub(model.Skeleton.Bones()[bone].Position)
			cloth[bone] = append(cloth[bone], world[bone].Apply(local).Scale(rig.CentimetresPerUnit))
		}
	}
	return cloth
}

// newAddition refuses a capsule that the user has switched off.
func newAddition(c sim.Collider, g *engine.Group, tables []param.Collider, cloth map[int][]rig.Vec3) (a addition, allowed bool) {
	a = addition{Collider: c, bones: g.Sim().Bones()}
	for n := 2; ; n++ {
		at := slices.IndexFunc(tables, func(table param.Collider) bool { return table.Name == a.Name })
		if at < 0 {
			break
		}
		if !*tables[at].Enabled {
			return a, false
		}
		a.Name = fmt.Sprintf("%s (%d)", c.Name, n)
	}
	carrier := g.Model().Pose().World[c.Bone]
	carrier.Pos = carrier.Pos.Scale(rig.CentimetresPerUnit)
	toLocal := carrier.Mul(c.Offset).Inverse()
	for _, bone := range a.bones {
		gap := math.Inf(1)
		for _, point := range cloth[bone] {
			gap = min(gap, c.Distance(toLocal.Apply(point)))
		}
		a.gaps = append(a.gaps, gap)
	}
	return a, true
}

// write adds the capsule, grown, for the bones that keep a margin from it at rest. Without any it adds nothing.
func (a *addition) write(table *param.Group, by, margin float64, skeleton *rig.Skeleton) {
	var only []string
	for i, bone := range a.bones {
		if name := skeleton.Bones()[bone].Name; a.gaps[i] > by+margin && skeleton.Find(name) == bone {
			only = append(only, name)
		}
	}
	if len(only) == 0 {
		return
	}
	tidy := func(v param.Vector) *param.Vector {
		return &param.Vector{hundredths(v[0]), hundredths(v[1]), hundredths(v[2])}
	}
	own := param.Collider{
		Shape: new(a.Shape.String()), DrivingBone: new(skeleton.Bones()[a.Bone].Name), Length: new(hundredths(a.Length)),
		OffsetLocation: tidy(param.VectorOf(a.Offset.Pos)), OffsetRotation: tidy(param.AnglesOf(a.Offset.Rot)),
		Radius: grown(a.Radius, by), EndRadius: grown(a.EndRadius, by),
	}
	if len(only) < len(a.bones) {
		own.Only = &only
	}
	own.Name = a.Name
	for n := 2; slices.ContainsFunc(table.Colliders, func(other param.Collider) bool { return other.Name == own.Name }); n++ {
		own.Name = fmt.Sprintf("%s (%d)", a.Name, n)
	}
	table.Colliders = append(table.Colliders, own)
}
