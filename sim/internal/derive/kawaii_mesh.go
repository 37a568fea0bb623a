package derive

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/spec"
)

// bodiesFromMesh returns capsules inside the thickest parts of the mesh, for a model whose author gave
// it no bodies to collide with.
func (s *survey) bodiesFromMesh() []rig.Body {
	const fewestVertices, most, thinnest = 12, 20, 0.012 // the last is a share of the model's height
	clouds := make([][]rig.Vec3, len(s.bones))
	for i := range s.model.Vertices {
		v := &s.model.Vertices[i]
		for slot, weight := range v.Weights {
			if weight > 0.5 {
				clouds[v.Bones[slot]] = append(clouds[v.Bones[slot]], rig.Widen(v.Position))
			}
		}
	}
	var bodies []rig.Body
	for bone, cloud := range clouds {
		if len(cloud) < fewestVertices || s.all.ParticleOf[bone] != rig.None || kindNamed(s.bones[bone].Name) != garment.Unknown {
			continue
		}
		body := capsuleWithin(cloud)
		body.Name, body.Bone, body.Mask = s.bones[bone].Name, bone, 0xFFFF
		if body.Size.X*rig.CentimetresPerUnit > thinnest*s.height {
			bodies = append(bodies, body)
		}
	}
	slices.SortStableFunc(bodies, func(a, b rig.Body) int { return cmp.Compare(b.Size.X, a.Size.X) })
	return bodies[:min(len(bodies), most)]
}

// capsuleWithin returns a capsule along the points' longest extent that leaves most of them outside.
func capsuleWithin(points []rig.Vec3) rig.Body {
	// The middle of the bounds, since the mean is drawn toward detail such as a face.
	low, high := points[0], points[0]
	for _, point := range points {
		low, high = low.Min(point), high.Max(point)
	}
	centre, axis := low.Lerp(high, 0.5), high.Sub(low).Unit()
	for range 16 { // power iteration
		var next rig.Vec3
		for _, point := range points {
			away := point.Sub(centre)
			next = next.Add(away.Scale(away.Dot(axis)))
		}
		axis = next.Unit()
	}
	half, distances := 0.0, make([]float64, len(points))
	for i, point := range points {
		away := point.Sub(centre)
		half, distances[i] = max(half, away.Dot(axis), -away.Dot(axis)), away.Cross(axis).Len()
	}
	radius := 0.9 * spec.Median(distances)
	return rig.Body{
		Shape: rig.Capsule, Size: rig.V(radius, 2*max(half-1.5*radius, 0), 0),
		Rest: rig.Transform{Pos: centre, Rot: rig.Arc(rig.Vec3{Y: 1}, axis)},
	}
}
