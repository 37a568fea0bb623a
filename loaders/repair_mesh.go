package loaders

import "github.com/kazami/kazami/rig"

func (d *draft) repairVertices() {
	for i := range d.Vertices {
		v := &d.Vertices[i]
		d.at("vertex", i, "")
		d.singles(v.Position[:])
		d.singles(v.Normal[:])
		d.singles(v.UV[:])
		d.single(&v.EdgeScale)
		if d.ExtraUV != nil {
			d.singles(d.ExtraUV[i][:])
		}
		d.repairWeights(v)
	}
	d.Spherical = keep(d.Spherical, func(skin *rig.SphericalSkin) bool {
		d.at("vertex", skin.Vertex, "")
		d.singles(skin.C[:])
		d.singles(skin.R0[:])
		d.singles(skin.R1[:])
		return d.Vertices[skin.Vertex].Skinning == rig.SphericalSkinning
	})
}

// repairWeights puts the slots in use first and makes them sum to 1.
func (d *draft) repairWeights(v *rig.Vertex) {
	d.singles(v.Weights[:])
	bones, weights := v.Bones, v.Weights
	v.Bones, v.Weights = [4]int32{}, [4]float32{}
	used, sum := 0, float32(0)
	for slot, weight := range weights {
		const negligible = 1e-12
		if weight > negligible && d.reference(int(bones[slot]), len(d.bones), "a bone that does not exist was left out") != rig.None {
			v.Bones[used], v.Weights[used] = bones[slot], weight
			used, sum = used+1, sum+weight
		}
	}
	if used < 2 { // every kind of skinning is the same with one bone
		v.Skinning = rig.LinearSkinning
	}
	if len(d.bones) == 0 || sum == 1 {
		return
	}
	if sum < 0.99 || sum > 1.01 {
		d.note("its weights were scaled to sum to 1")
	}
	for slot := range used {
		v.Weights[slot] /= sum
	}
	if used == 0 {
		if v.Weights[0] = 1; within(int(bones[0]), len(d.bones)) {
			v.Bones[0] = bones[0]
		}
	}
}

// repairTriangles collapses a bad triangle instead of removing it, so that materials keep their runs.
func (d *draft) repairTriangles() {
	whole := len(d.Indices) / 3 * 3
	if len(d.Vertices) == 0 {
		whole = 0
	}
	if whole < len(d.Indices) {
		d.at("triangle", whole/3, "")
		d.note("left out, as it lacks a vertex")
		d.Indices = d.Indices[:whole]
	}
	for i := 0; i < whole; i += 3 {
		if corners := d.Indices[i : i+3]; max(corners[0], corners[1], corners[2]) >= uint32(len(d.Vertices)) {
			d.at("triangle", i/3, "")
			d.note("left out, as it lacks a vertex")
			clear(corners)
		}
	}
}

func (d *draft) repairMaterials() {
	next := 0
	for i := range d.Materials {
		m := &d.Materials[i]
		d.at("material", i, m.Name)
		d.repairShading(&m.Shading)
		count := max(0, min(m.IndexCount, len(d.Indices)-next)) / 3 * 3
		if count != m.IndexCount {
			d.note("its run of indices was cut to the triangles that there are")
		}
		m.FirstIndex, m.IndexCount = next, count
		next += count
		if m.Sphere == rig.None || m.SphereMode == rig.SphereOff || m.SphereMode > rig.SphereExtraUV ||
			m.SphereMode == rig.SphereExtraUV && d.ExtraUV == nil {
			m.Sphere, m.SphereMode = rig.None, rig.SphereOff
		}
	}
}

func (d *draft) repairShading(s *rig.Shading) {
	d.singles(s.Diffuse[:])
	d.singles(s.Specular[:])
	d.singles(s.Ambient[:])
	d.single(&s.Shininess)
	d.singles(s.EdgeColor[:])
	d.single(&s.EdgeSize)
}
