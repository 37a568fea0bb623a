package loaders

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders/internal/cp932"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// fromPMD fills the draft. exists tells whether a texture is beside the model.
func (d *draft) fromPMD(file *pmd.Model, exists func(texture string) bool) {
	d.Name, d.Comment = cp932.Display(file.Name), cp932.Display(file.Comment)
	d.Vertices = convert(file.Vertices, pmdVertex)
	d.Indices = convert(file.Indices, func(i *uint16) uint32 { return uint32(*i) })
	d.Materials = convert(file.Materials, func(m *pmd.Material) rig.Material { return d.pmdMaterial(file, m, exists) })
	d.bones = convert(file.Bones, func(b *pmd.Bone) rig.Bone { return pmdBone(file, b) })
	d.IK = convert(file.IK, d.pmdIK)
	d.pmdMorphs(file.Morphs)
	d.Bodies = convert(file.Bodies, func(b *pmd.Body) rig.Body {
		body := d.body(cp932.Display(b.Name), pmdIndex(b.Bone), b.Solid)
		if origin := max(0, body.Bone); origin < len(d.bones) {
			body.Rest.Pos = body.Rest.Pos.Add(d.vector(d.bones[origin].Position))
		}
		return body
	})
	d.Joints = convert(file.Joints, func(j *pmd.Joint) rig.Joint {
		return d.joint(cp932.Display(j.Name), int(int32(j.A)), int(int32(j.B)), j.Constraint)
	})
}

func pmdIndex(bone uint16) int {
	if bone == pmd.NoBone {
		return rig.None
	}
	return int(bone)
}

func pmdVertex(v *pmd.Vertex) rig.Vertex {
	weight := float32(min(v.Weight, 100)) / 100
	vertex := rig.Vertex{
		Position: v.Position, Normal: v.Normal, UV: v.UV,
		Bones:   [4]int32{int32(pmdIndex(v.Bones[0])), int32(pmdIndex(v.Bones[1]))},
		Weights: [4]float32{weight, 1 - weight},
	}
	if !v.NoEdge {
		vertex.EdgeScale = 1
	}
	return vertex
}

func (d *draft) pmdMaterial(file *pmd.Model, m *pmd.Material, exists func(string) bool) rig.Material {
	const unshadowedAlpha = 0.98
	shadowed := m.Diffuse[3] != unshadowedAlpha
	material := rig.Material{
		Shading: rig.Shading{
			Diffuse: m.Diffuse, Specular: m.Specular, Ambient: m.Ambient, Shininess: m.Shininess,
			EdgeColor: [4]float32{0, 0, 0, 1}, EdgeSize: 1,
		},
		IndexCount: int(m.IndexCount),
		Texture:    rig.None, Sphere: rig.None, Toon: rig.None,
		TwoSided: m.Diffuse[3] < 1, Edge: m.Edge,
		GroundShadow: true, CastsShadow: shadowed, ReceivesShadow: shadowed,
	}
	if slot := int(m.Toon); slot < len(file.Toons) {
		material.Toon = d.texture(cmp.Or(file.Toons[slot], texture.ToonName(slot)))
	}
	d.setTextures(&material, m.Texture, exists)
	return material
}

// setTextures reads the one field in which a PMD or a .x file names both a texture and a sphere map.
func (d *draft) setTextures(material *rig.Material, field string, exists func(string) bool) {
	for i, name := range splitTextures(field, exists) {
		mode := sphereMode(name)
		switch {
		case mode != rig.SphereOff:
			material.Sphere, material.SphereMode = d.texture(name), mode
		case i == 0 || material.Texture == rig.None && material.Sphere != rig.None:
			material.Texture = d.texture(name)
		default:
			material.Sphere, material.SphereMode = d.texture(name), rig.SphereMultiply
		}
	}
}

func sphereMode(name string) rig.SphereMode {
	switch strings.ToLower(path.Ext(strings.TrimSpace(name))) {
	case ".sph":
		return rig.SphereMultiply
	case ".spa":
		return rig.SphereAdd
	}
	return rig.SphereOff
}

// splitTextures separates a texture from a sphere map. One release of MMD joined them with a slash.
func splitTextures(field string, exists func(string) bool) []string {
	if first, second, both := strings.Cut(field, "*"); both {
		return []string{first, second}
	}
	if first, second, both := strings.Cut(field, "/"); both && len(path.Ext(first)) > 1 && !exists(field) {
		return []string{first, second}
	}
	return []string{field}
}

func pmdBone(file *pmd.Model, b *pmd.Bone) rig.Bone {
	bone := rig.Bone{Name: cp932.Display(b.Name), Parent: pmdIndex(b.Parent), Position: rig.Widen(b.Position)}
	if b.Type != pmd.CoRotates && b.Tail != 0 && int(b.Tail) < len(file.Bones) {
		bone.Tail = rig.Widen(file.Bones[b.Tail].Position).Sub(bone.Position)
	}
	switch b.Type {
	case pmd.IKGoal:
		bone.Role = rig.IKGoal
	case pmd.IKLink:
		bone.Role, bone.Cleared = rig.IKLink, true
	case pmd.IKTip:
		bone.Role, bone.Cleared = rig.IKTip, true
	case pmd.Hidden:
		bone.Hidden = true
	case pmd.Twists:
		bone.Role = rig.Twist
	case pmd.Follows:
		bone.Inherit = rig.Inherit{Source: pmdIndex(uint16(b.Extra)), Ratio: 1, Rotation: true}
	case pmd.CoRotates:
		bone.Inherit = rig.Inherit{Source: pmdIndex(b.Tail), Ratio: float64(b.Extra) / 100, Rotation: true}
	}
	return bone
}

func (d *draft) pmdIK(ik *pmd.IK) rig.IKChain {
	return rig.IKChain{
		Goal: int(ik.Goal), Tip: int(ik.Tip), Iterations: int(ik.Iterations), StepAngle: 4 * float64(ik.Weight),
		Links: convert(ik.Links, func(bone *uint16) rig.Link {
			link := rig.Link{Bone: int(*bone)}
			link.Knee = link.Bone < len(d.bones) && rig.IsKnee(d.bones[link.Bone].Name)
			return link
		}),
	}
}

// pmdMorphs looks every offset up in the base morph. Without one, offsets name vertices directly.
func (d *draft) pmdMorphs(morphs []pmd.Morph) {
	base := slices.IndexFunc(morphs, func(m pmd.Morph) bool { return m.Panel == 0 })
	for i, morph := range morphs {
		if i == base {
			continue
		}
		offsets := convert(morph.Offsets, func(o *pmd.Offset) rig.VertexOffset {
			vertex := o.Index
			if base >= 0 {
				vertex = uint32(len(d.Vertices)) // out of range, for the repair to find
				if listed := morphs[base].Offsets; o.Index < uint32(len(listed)) {
					vertex = listed[o.Index].Index
				}
			}
			return rig.VertexOffset{Vertex: vertex, Offset: o.Vector}
		})
		d.Morphs = append(d.Morphs, rig.Morph{Name: cp932.Display(morph.Name), Panel: rig.Panel(morph.Panel), Vertices: offsets})
	}
}
