package loaders

import "github.com/kazami/kazami/rig"

func (d *draft) repairMorphs() {
	exists := func(index, count int) bool {
		return d.reference(index, count, "what it changes but does not exist was left out") != rig.None
	}
	uv := func(o *rig.UVOffset) bool {
		d.singles(o.Offset[:])
		return exists(int(o.Vertex), len(d.Vertices))
	}
	for i := range d.Morphs {
		m := &d.Morphs[i]
		d.at("morph", i, m.Name)
		m.Panel = min(m.Panel, rig.PanelOther)
		m.Vertices = keep(m.Vertices, func(o *rig.VertexOffset) bool {
			d.singles(o.Offset[:])
			return exists(int(o.Vertex), len(d.Vertices))
		})
		m.UVs, m.ExtraUVs = keep(m.UVs, uv), keep(m.ExtraUVs, uv)
		m.Bones = keep(m.Bones, func(o *rig.BoneOffset) bool {
			o.Offset = rig.Transform{Pos: d.vector(o.Offset.Pos), Rot: d.rotation(o.Offset.Rot)}
			return exists(o.Bone, len(d.bones))
		})
		m.Materials = keep(m.Materials, func(o *rig.MaterialOffset) bool {
			d.repairShading(&o.Shading)
			d.singles(o.TextureTint[:])
			d.singles(o.SphereTint[:])
			d.singles(o.ToonTint[:])
			return o.Material == rig.None || exists(o.Material, len(d.Materials))
		})
		m.Members = keep(m.Members, func(o *rig.Member) bool {
			o.Weight = d.number(o.Weight)
			return exists(o.Morph, len(d.Morphs))
		})
	}
	d.breakMorphCycles()
}

// breakMorphCycles removes each member that leads back to a group that is being followed.
func (d *draft) breakMorphCycles() {
	entered, left := make([]bool, len(d.Morphs)), make([]bool, len(d.Morphs))
	var follow func(int)
	follow = func(i int) {
		if entered[i] {
			return
		}
		entered[i] = true
		m := &d.Morphs[i]
		m.Members = keep(m.Members, func(member *rig.Member) bool {
			if follow(member.Morph); !left[member.Morph] {
				d.at("morph", i, m.Name)
				d.note("a member that contains it was left out")
			}
			return left[member.Morph]
		})
		left[i] = true
	}
	for i := range d.Morphs {
		follow(i)
	}
}
