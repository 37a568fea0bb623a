//go:build !headless

package ui

import (
	"maps"
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/skin"
	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// ray is a line of sight.
type ray struct{ origin, direction rig.Vec3 }

// hit is where a ray meets a model.
type hit struct {
	choice // the bone that moves the surface
	kit.Surface
	depth float64
}

// nearestHit returns the nearest surface along a ray, which has no model if there is none.
// Clear texels count as solid.
func nearestHit(model *engine.Model, point func(vertex uint32) rig.Vec3, sight ray) hit {
	mesh := model.Rig()
	nearest := hit{depth: math.Inf(1)}
	var touched []uint32
	var shares [3]float64
	for i := range mesh.Materials {
		material := &mesh.Materials[i]
		if material.Diffuse[3] <= 0 || model.Hides(i) {
			continue
		}
		for run := mesh.Indices[material.FirstIndex:][:material.IndexCount]; len(run) >= 3; run = run[3:] {
			if along, at, ok := sight.meets(point(run[0]), point(run[1]), point(run[2]), material.TwoSided); ok && along < nearest.depth {
				nearest.depth, nearest.Material, touched, shares = along, i, run[:3], at
			}
		}
	}
	if touched == nil {
		return nearest
	}
	nearest.Model, nearest.World = model.Alias(), sight.origin.Add(sight.direction.Scale(nearest.depth))
	for i, corner := range touched {
		nearest.Rest = nearest.Rest.Add(rig.Widen(mesh.Vertices[corner].Position).Scale(shares[i]))
	}
	if bone := strongestBone(model, touched, shares); bone != rig.None {
		nearest.choice = choice{model, bone}
	}
	nearest.Sways = nearest.group() != nil || slices.ContainsFunc(model.Cloths(), func(c *cloth.Cloth) bool {
		return slices.Contains(c.Triangles, [3]uint32(touched))
	})
	return nearest
}

// surfaces poses meshes for picking. It keeps their skins, since a tool may ask in every frame.
type surfaces struct {
	skins   map[*rig.Model]*skin.Skin
	palette skin.Palette
	points  []space.Vec
}

// forgetOthers drops the skins of models that are no longer shown.
func (s *surfaces) forgetOthers(figures []display.Figure) {
	maps.DeleteFunc(s.skins, func(model *rig.Model, _ *skin.Skin) bool {
		return !slices.ContainsFunc(figures, func(f display.Figure) bool { return f.Model == model })
	})
}

// pose returns where each of a figure's vertices is in the world, until the next call.
func (s *surfaces) pose(figure *display.Figure) func(vertex uint32) rig.Vec3 {
	if s.skins == nil {
		s.skins = map[*rig.Model]*skin.Skin{}
	}
	own := s.skins[figure.Model]
	if own == nil {
		own = new(skin.New(figure.Model, 0))
		s.skins[figure.Model] = own
	}
	s.points = slices.Grow(s.points[:0], len(own.Vertices))[:len(own.Vertices)]
	origin := figure.Placement.Pos
	own.Pose(figure, origin, &s.palette, s.points)
	return func(vertex uint32) rig.Vec3 {
		at := s.points[own.PointOf[vertex]]
		return origin.Add(rig.Widen([3]float32{at.X, at.Y, at.Z}).Scale(1.0 / rig.CentimetresPerUnit))
	}
}

// meets returns how far along the ray it passes through a triangle, and each corner's share of that point.
// The back of a one-sided triangle is not drawn, so it is not met either.
func (r ray) meets(a, b, c rig.Vec3, twoSided bool) (along float64, shares [3]float64, ok bool) {
	toB, toC, fromA := b.Sub(a), c.Sub(a), r.origin.Sub(a)
	first, second := r.direction.Cross(toC), fromA.Cross(toB)
	scale := 1 / toB.Dot(first) // negative from behind; infinite edge on, which then fails below
	u, v := fromA.Dot(first)*scale, r.direction.Dot(second)*scale
	along = toC.Dot(second) * scale
	return along, [3]float64{1 - u - v, u, v}, u >= 0 && v >= 0 && u+v <= 1 && along > 0 && (twoSided || scale > 0)
}

// strongestBone favours a bone that sways, so that a skirt is still the skirt where it blends into the hips.
func strongestBone(model *engine.Model, corners []uint32, shares [3]float64) int {
	const swayingFavour = 4
	pulls, strongest := map[int]float64{}, rig.None
	for i, corner := range corners {
		vertex := &model.Rig().Vertices[corner]
		for slot, weight := range vertex.Weights {
			bone, pull := int(vertex.Bones[slot]), shares[i]*float64(weight)
			if model.GroupOf(bone) != nil {
				pull *= swayingFavour
			}
			pulls[bone] += pull
			if pulls[bone] > pulls[strongest] {
				strongest = bone
			}
		}
	}
	return strongest
}
