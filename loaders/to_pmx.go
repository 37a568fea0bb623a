package loaders

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// ExtendedPMX returns the PMX form of a model that was loaded from source, a file of any format, and has since had its
// skin changed and vertices, bones, bodies and joints added after its own. A PMX source keeps all that a model does
// not hold, such as English names and display frames.
func ExtendedPMX(model *rig.Model, source []byte) (*pmx.Model, error) {
	whole := toPMX(model)
	if !bytes.HasPrefix(source, []byte(pmx.Signature)) {
		orderByLayers(whole.Bones)
		whole.Frames = displayFrames(whole)
		return whole, nil
	}
	file, err := pmx.Decode(source)
	if err != nil {
		return nil, err
	}
	vertices, bones, bodies := len(file.Vertices), len(file.Bones), len(file.Bodies)
	if vertices > len(whole.Vertices) || bones > len(whole.Bones) || bodies > len(whole.Bodies) ||
		len(file.Materials) != len(whole.Materials) || len(file.Morphs) != len(whole.Morphs) {
		return nil, errors.New("the file has changed since it was opened")
	}
	for i, own := range file.Vertices {
		if own.Extra != nil && whole.Vertices[i].Extra != nil {
			whole.Vertices[i].Extra.UVs = own.Extra.UVs
		}
	}
	file.Vertices, file.Indices = whole.Vertices, whole.Indices
	for i := range file.Materials {
		file.Materials[i].IndexCount = whole.Materials[i].IndexCount
		file.Materials[i].Flags |= whole.Materials[i].Flags & pmx.TwoSided
	}
	for i := range file.Morphs {
		own, extended := &file.Morphs[i], &whole.Morphs[i]
		own.Vertices = append(own.Vertices, slices.DeleteFunc(extended.Vertices, func(o pmx.VertexOffset) bool { return int(o.Vertex) < vertices })...)
		own.UVs = append(own.UVs, slices.DeleteFunc(extended.UVs, func(o pmx.UVOffset) bool { return int(o.Vertex) < vertices })...)
	}
	file.Bones, file.Bodies = append(file.Bones, whole.Bones[bones:]...), append(file.Bodies, whole.Bodies[bodies:]...)
	file.Joints = append(file.Joints, slices.DeleteFunc(whole.Joints, func(j pmx.Joint) bool { return int(max(j.A, j.B)) < bodies })...)
	file.Frames = append(file.Frames, boneFrame("布", file.Bones, bones))
	file.VertexWidth, file.BoneWidth, file.BodyWidth = 4, 4, 4
	return file, nil
}

func toPMX(model *rig.Model) *pmx.Model {
	file := &pmx.Model{Names: pmx.Names{Name: model.Name}, Comment: model.Comment, Indices: model.Indices, Textures: slices.Clone(model.Textures)}
	file.Vertices = convert(model.Vertices, toPMXVertex)
	for i, uv := range model.ExtraUV {
		file.ExtraUVs, file.Vertices[i].Extra = 1, &pmx.VertexExtra{UVs: [4][4]float32{uv}}
	}
	for _, skin := range model.Spherical {
		v := &file.Vertices[skin.Vertex]
		if v.Extra == nil {
			v.Extra = &pmx.VertexExtra{}
		}
		v.Skinning, v.Extra.C, v.Extra.R0, v.Extra.R1 = pmx.SDEF, skin.C, skin.R0, skin.R1
	}
	file.Materials = convert(model.Materials, func(m *rig.Material) pmx.Material { return toPMXMaterial(model, m) })
	file.Bones = convert(model.Skeleton.Bones(), toPMXBone)
	for _, chain := range model.IK {
		goal := &file.Bones[chain.Goal]
		goal.Flags |= pmx.HasIK
		goal.IK = pmx.IK{Tip: int32(chain.Tip), Iterations: int32(chain.Iterations), StepAngle: float32(chain.StepAngle), Links: convert(chain.Links, toPMXLink)}
	}
	file.Morphs = convert(model.Morphs, toPMXMorph)
	file.Bodies, file.Joints = convert(model.Bodies, toPMXBody), convert(model.Joints, toPMXJoint)
	return file
}

func toPMXVertex(v *rig.Vertex) pmx.Vertex {
	stored := pmx.Vertex{Position: v.Position, Normal: v.Normal, UV: v.UV, Skinning: pmx.BDEF4, Bones: v.Bones, Weights: v.Weights, EdgeScale: v.EdgeScale}
	switch {
	case v.Skinning == rig.DualQuaternionSkinning:
		stored.Skinning = pmx.QDEF
	case v.Weights[0] == 1:
		stored.Skinning = pmx.BDEF1
	case v.Weights[2] == 0 && v.Weights[3] == 0:
		stored.Skinning = pmx.BDEF2
	}
	return stored
}

func flagIf[F uint8 | uint16](set bool, flag F) F {
	if set {
		return flag
	}
	return 0
}

func toPMXMaterial(model *rig.Model, m *rig.Material) pmx.Material {
	stored := pmx.Material{
		Names: pmx.Names{Name: m.Name}, Shading: pmx.Shading(m.Shading), IndexCount: uint32(m.IndexCount),
		Texture: int32(m.Texture), Sphere: int32(m.Sphere), SphereMode: uint8(m.SphereMode), Toon: int32(m.Toon),
		Flags: flagIf(m.TwoSided, pmx.TwoSided) | flagIf(m.Edge, pmx.Edge) | flagIf(m.GroundShadow, pmx.GroundShadow) |
			flagIf(m.CastsShadow, pmx.CastsShadow) | flagIf(m.ReceivesShadow, pmx.ReceivesShadow),
	}
	for shared := range texture.Toons {
		if m.Toon != rig.None && model.Textures[m.Toon] == texture.ToonName(shared) {
			stored.SharedToon, stored.Toon = true, int32(shared)
		}
	}
	return stored
}

func toPMXBone(b *rig.Bone) pmx.Bone {
	return pmx.Bone{
		Names: pmx.Names{Name: b.Name}, Position: b.Position.Narrow(), Parent: int32(b.Parent), Layer: int32(b.Layer),
		TailOffset: b.Tail.Narrow(), Source: int32(b.Inherit.Source), Ratio: float32(b.Inherit.Ratio), FixedAxis: b.FixedAxis.Narrow(),
		Flags: pmx.Rotates | pmx.Moves | flagIf(!b.Hidden, pmx.Visible|pmx.Editable) | flagIf(b.AfterPhysics, pmx.AfterPhysics) |
			flagIf(b.Inherit.Rotation, pmx.InheritsRotation) | flagIf(b.Inherit.Translation, pmx.InheritsTranslation) |
			flagIf(b.Inherit.Local, pmx.InheritsLocally) | flagIf(b.FixedAxis != rig.Vec3{}, pmx.HasFixedAxis),
	}
}

func toPMXLink(l *rig.Link) pmx.Link {
	if l.Knee && !l.Limited { // the limits that PMX Editor gives a knee
		return pmx.Link{Bone: int32(l.Bone), Limited: true, Min: [3]float32{-math.Pi}, Max: [3]float32{-0.5 * math.Pi / 180}}
	}
	return pmx.Link{Bone: int32(l.Bone), Limited: l.Limited, Min: l.Min.Narrow(), Max: l.Max.Narrow()}
}

// toPMXMorph leaves out the kinds that only a PMX has, which keeps its own.
func toPMXMorph(m *rig.Morph) pmx.Morph {
	return pmx.Morph{
		Names: pmx.Names{Name: m.Name}, Panel: uint8(m.Panel), Kind: pmx.VertexMorph,
		Vertices: convert(m.Vertices, func(o *rig.VertexOffset) pmx.VertexOffset { return pmx.VertexOffset(*o) }),
		UVs:      convert(slices.Concat(m.UVs, m.ExtraUVs), func(o *rig.UVOffset) pmx.UVOffset { return pmx.UVOffset(*o) }),
	}
}

func toPMXBody(b *rig.Body) pmx.Body {
	return pmx.Body{Names: pmx.Names{Name: b.Name}, Bone: int32(b.Bone), Solid: pmx.Solid{
		Group: b.Group, Mask: b.Mask, Shape: uint8(b.Shape), Size: b.Size.Narrow(), Position: b.Rest.Pos.Narrow(), Rotation: anglesYXZ(b.Rest.Rot),
		Mass: float32(b.Mass), LinearDamping: float32(b.LinearDamping), AngularDamping: float32(b.AngularDamping),
		Type: flagIf(b.Moving, uint8(1)) + flagIf(b.TurnsOnly, uint8(1)),
	}}
}

func toPMXJoint(j *rig.Joint) pmx.Joint {
	return pmx.Joint{Names: pmx.Names{Name: j.Name}, A: int32(j.A), B: int32(j.B), Constraint: pmx.Constraint{
		Position: j.Rest.Pos.Narrow(), Rotation: anglesYXZ(j.Rest.Rot), MoveMin: j.MoveMin.Narrow(), MoveMax: j.MoveMax.Narrow(),
		TurnMin: j.TurnMin.Narrow(), TurnMax: j.TurnMax.Narrow(), MoveSpring: j.MoveSpring.Narrow(), TurnSpring: j.TurnSpring.Narrow(),
	}}
}

// anglesYXZ is the inverse of [rig.EulerYXZ]. With the axes renamed in turn, it is the order of [rig.Quat.AnglesZYX].
func anglesYXZ(q rig.Quat) [3]float32 {
	angles := rig.Quat{X: q.Z, Y: q.X, Z: q.Y, W: q.W}.AnglesZYX()
	return rig.V(angles.Y, angles.Z, angles.X).Narrow()
}

// orderByLayers puts each bone after its parent and after what it inherits from, wherever those are in the list. A PMD
// needs no such order.
func orderByLayers(bones []pmx.Bone) {
	const deepest = 32 // bones may inherit from each other in a circle
	for changed := true; changed; {
		changed = false
		for i := range bones {
			bone := &bones[i]
			after := func(other int32) {
				if other == rig.None || int(other) == i {
					return
				}
				if layer := min(bones[other].Layer+int32(flagIf(int(other) > i, uint8(1))), deepest); layer > bone.Layer {
					bone.Layer, changed = layer, true
				}
			}
			after(bone.Parent)
			if bone.Flags&pmx.InheritsRotation != 0 {
				after(bone.Source)
			}
			for _, link := range bone.IK.Links {
				after(link.Bone)
			}
		}
	}
}

// displayFrames returns the two frames that MMD insists on, and one with the other bones.
func displayFrames(file *pmx.Model) []pmx.Frame {
	root := boneFrame("Root", file.Bones[:min(len(file.Bones), 1)], 0)
	face := pmx.Frame{Names: pmx.Names{Name: "表情", EnglishName: "Exp"}}
	root.Special, face.Special = true, true
	for i := range file.Morphs {
		face.Items = append(face.Items, pmx.FrameItem{IsMorph: true, Index: int32(i)})
	}
	return []pmx.Frame{root, face, boneFrame("ボーン", file.Bones, 1)}
}

func boneFrame(name string, bones []pmx.Bone, first int) pmx.Frame {
	frame := pmx.Frame{Names: pmx.Names{Name: name}}
	for i := first; i < len(bones); i++ {
		if bones[i].Flags&pmx.Visible != 0 {
			frame.Items = append(frame.Items, pmx.FrameItem{Index: int32(i)})
		}
	}
	return frame
}
