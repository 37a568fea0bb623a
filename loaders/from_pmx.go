package loaders

import (
	"cmp"
	"strings"

	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

func (d *draft) fromPMX(file *pmx.Model) {
	d.Name, d.Comment = pmxName(file.Names), cmp.Or(file.Comment, file.EnglishComment)
	d.pmxVertices(file)
	d.Indices = file.Indices
	for _, name := range file.Textures {
		d.addTexture(name)
	}
	d.Materials = convert(file.Materials, func(m *pmx.Material) rig.Material { return d.pmxMaterial(file, m) })
	d.bones = convert(file.Bones, func(b *pmx.Bone) rig.Bone { return pmxBone(file, b) })
	d.pmxIK(file.Bones)
	d.Morphs = convert(file.Morphs, d.pmxMorph)
	d.Bodies = convert(file.Bodies, func(b *pmx.Body) rig.Body { return d.body(pmxName(b.Names), int(b.Bone), b.Solid) })
	d.Joints = convert(file.Joints, d.pmxJoint)
	for i, soft := range file.SoftBodies {
		d.at("soft body", i, pmxName(soft.Names))
		d.note("soft bodies are not simulated")
	}
}

// pmxName drops the terminator that some exporters count as part of a text.
func pmxName(n pmx.Names) string { return strings.TrimRight(cmp.Or(n.Name, n.EnglishName), "\x00") }

func (d *draft) pmxVertices(file *pmx.Model) {
	d.Vertices = make([]rig.Vertex, len(file.Vertices))
	if file.ExtraUVs > 0 {
		d.ExtraUV = convert(file.Vertices, func(v *pmx.Vertex) [4]float32 { return v.Extra.UVs[0] })
	}
	for i := range file.Vertices {
		v, vertex := &file.Vertices[i], &d.Vertices[i]
		*vertex = rig.Vertex{Position: v.Position, Normal: v.Normal, UV: v.UV, Bones: v.Bones, Weights: v.Weights, EdgeScale: v.EdgeScale}
		switch v.Skinning {
		case pmx.BDEF1:
			vertex.Weights[0] = 1
		case pmx.BDEF2:
			vertex.Weights[1] = 1 - v.Weights[0]
		case pmx.SDEF:
			vertex.Weights[1], vertex.Skinning = 1-v.Weights[0], rig.SphericalSkinning
			d.Spherical = append(d.Spherical, rig.SphericalSkin{Vertex: i, C: v.Extra.C, R0: v.Extra.R0, R1: v.Extra.R1})
		case pmx.QDEF:
			vertex.Skinning = rig.DualQuaternionSkinning
		}
	}
}

func (d *draft) pmxMaterial(file *pmx.Model, m *pmx.Material) rig.Material {
	has := func(flag uint8) bool { return m.Flags&flag != 0 }
	own := func(index int32) int {
		// 255 is "none" carried over from a one-byte index.
		if index == 255 && len(file.Textures) <= 255 {
			return rig.None
		}
		texture := d.reference(int(index), len(file.Textures), "a texture that does not exist was left out")
		if texture != rig.None && d.Textures[texture] == "" {
			return rig.None
		}
		return texture
	}
	d.at("material", rig.None, pmxName(m.Names))
	material := rig.Material{
		Name: pmxName(m.Names), Shading: rig.Shading(m.Shading), IndexCount: int(m.IndexCount),
		Texture: own(m.Texture), Sphere: own(m.Sphere), SphereMode: rig.SphereMode(m.SphereMode), Toon: rig.None,
		TwoSided: has(pmx.TwoSided), Edge: has(pmx.Edge),
		GroundShadow: has(pmx.GroundShadow), CastsShadow: has(pmx.CastsShadow), ReceivesShadow: has(pmx.ReceivesShadow),
	}
	if !m.SharedToon {
		material.Toon = own(m.Toon)
	} else if 0 <= m.Toon && m.Toon < texture.Toons {
		material.Toon = d.texture(texture.ToonName(int(m.Toon)))
	}
	if file.Version > 2 { // the remaining bits mean nothing in version 2.0
		material.VertexColor = has(pmx.VertexColor) && file.ExtraUVs > 0
		if has(pmx.Points) {
			material.Primitive = rig.Points
		} else if has(pmx.Lines) {
			material.Primitive = rig.Lines
		}
	}
	return material
}

func pmxBone(file *pmx.Model, b *pmx.Bone) rig.Bone {
	has := func(flag uint16) bool { return b.Flags&flag != 0 }
	bone := rig.Bone{
		Name: pmxName(b.Names), Parent: int(b.Parent), Position: rig.Widen(b.Position), Tail: rig.Widen(b.TailOffset),
		Hidden: !has(pmx.Visible), Layer: int(b.Layer), AfterPhysics: has(pmx.AfterPhysics),
		Inherit: rig.Inherit{
			Source: int(b.Source), Ratio: float64(b.Ratio), Chained: true, Local: has(pmx.InheritsLocally),
			Rotation: has(pmx.InheritsRotation), Translation: has(pmx.InheritsTranslation),
		},
	}
	if has(pmx.TailIsBone) && within(int(b.TailBone), len(file.Bones)) {
		bone.Tail = rig.Widen(file.Bones[b.TailBone].Position).Sub(bone.Position)
	}
	if axis := rig.Widen(b.FixedAxis); has(pmx.HasFixedAxis) && axis.Finite() {
		bone.FixedAxis = axis.Unit()
	}
	if has(pmx.HasIK) {
		bone.Role = rig.IKGoal
	} else if has(pmx.HasFixedAxis) {
		bone.Role = rig.Twist
	}
	return bone
}

func (d *draft) pmxIK(bones []pmx.Bone) {
	assign := func(bone int, role rig.Role) {
		if within(bone, len(d.bones)) && d.bones[bone].Role != rig.IKGoal && d.bones[bone].Role != rig.IKLink {
			d.bones[bone].Role = role
		}
	}
	for goal := range bones {
		if bones[goal].Flags&pmx.HasIK == 0 {
			continue
		}
		ik := &bones[goal].IK
		assign(int(ik.Tip), rig.IKTip)
		d.IK = append(d.IK, rig.IKChain{
			Goal: goal, Tip: int(ik.Tip), Iterations: int(ik.Iterations), StepAngle: float64(ik.StepAngle),
			Links: convert(ik.Links, func(l *pmx.Link) rig.Link {
				assign(int(l.Bone), rig.IKLink)
				return rig.Link{Bone: int(l.Bone), Limited: l.Limited, Min: rig.Widen(l.Min), Max: rig.Widen(l.Max)}
			}),
		})
	}
}

func (d *draft) pmxMorph(m *pmx.Morph) rig.Morph {
	morph := rig.Morph{
		Name: pmxName(m.Names), Panel: rig.Panel(m.Panel), Flip: m.Kind == pmx.FlipMorph,
		Vertices: convert(m.Vertices, func(o *pmx.VertexOffset) rig.VertexOffset { return rig.VertexOffset(*o) }),
		Members: convert(m.Members, func(o *pmx.Member) rig.Member {
			return rig.Member{Morph: int(o.Morph), Weight: float64(o.Weight)}
		}),
		Bones: convert(m.Bones, func(o *pmx.BoneOffset) rig.BoneOffset {
			return rig.BoneOffset{Bone: int(o.Bone), Offset: rig.Transform{Pos: rig.Widen(o.Position), Rot: widenQuat(o.Rotation)}}
		}),
		Materials: convert(m.Materials, func(o *pmx.MaterialOffset) rig.MaterialOffset {
			return rig.MaterialOffset{
				Material: int(o.Material), Add: o.Add, Shading: rig.Shading(o.Shading),
				TextureTint: o.TextureTint, SphereTint: o.SphereTint, ToonTint: o.ToonTint,
			}
		}),
	}
	uv := func(o *pmx.UVOffset) rig.UVOffset { return rig.UVOffset(*o) }
	switch {
	case m.Kind == pmx.UVMorph:
		morph.UVs = convert(m.UVs, uv)
	case m.Kind == pmx.ExtraUV1Morph && d.ExtraUV != nil:
		morph.ExtraUVs = convert(m.UVs, uv)
	case m.Kind == pmx.ImpulseMorph:
		d.at("morph", rig.None, morph.Name)
		d.note("impulse morphs are not simulated")
	}
	return morph
}

// pmxJoint states the joints of version 2.1, which reuse the limits for motors, as six-axis ones.
func (d *draft) pmxJoint(j *pmx.Joint) rig.Joint {
	joint := d.joint(pmxName(j.Names), int(j.A), int(j.B), j.Constraint)
	if j.Kind == pmx.PointJoint || j.Kind == pmx.ConeJoint || j.Kind == pmx.HingeJoint {
		joint.MoveMin, joint.MoveMax, joint.MoveSpring, joint.TurnSpring = rig.Vec3{}, rig.Vec3{}, rig.Vec3{}, rig.Vec3{}
		joint.TurnMin, joint.TurnMax = rig.V(1, 1, 1), rig.Vec3{}
	}
	return joint
}
