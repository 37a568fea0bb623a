package export

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

// assembly is a model and all that rides on it as one model, at their sizes in the scene. Other engines
// take one skeleton best, with the scale in its numbers. The carrier's bones keep their indices.
type assembly struct {
	model   *rig.Model
	members []member
	hidden  []bool // by material

	world   []rig.Transform // the latest pose, in the carrier's space
	weights []float64
	notes   []string // of what changes in a way that the file cannot follow
}

// member is one of the models of an assembly.
type member struct {
	alias, file                         string
	source                              *rig.Model
	scale                               float64
	rest                                rig.Transform // of its own space, in the carrier's at rest
	firstBone, firstMorph, firstTexture int           // a rider's own root is the bone before its first
}

func assemble(subject *engine.Scene, carrier *engine.Model) (a *assembly, err error) {
	a = &assembly{model: &rig.Model{Name: carrier.Rig().Name}}
	bones := a.add(nil, carrier, rig.Identity(), rig.None, "")
	for _, m := range subject.Models() { // a parent comes before its riders
		on := a.carrierOf(m)
		if on == nil {
			continue
		}
		seat, prefix := on.firstBone+m.ParentBone(), m.Alias()+"_"
		rest := rig.Transform{Pos: bones[seat].Position, Rot: on.rest.Rot}.Mul(m.Parent().World(m.ParentBone()).Inverse()).Mul(m.Placement())
		bones = append(bones, rig.Bone{Name: prefix + "root", Parent: seat, Position: rest.Pos})
		bones = a.add(bones, m, rest, len(bones)-1, prefix)
	}
	if a.model.Skeleton, err = rig.NewSkeleton(bones); err != nil {
		return nil, err
	}
	a.world, a.weights = make([]rig.Transform, len(bones)), make([]float64, len(a.model.Morphs))
	return a, nil
}

func (a *assembly) find(alias string) *member {
	if at := slices.IndexFunc(a.members, func(m member) bool { return m.alias == alias }); at >= 0 {
		return &a.members[at]
	}
	return nil
}

// carrierOf returns the member that a model rides on, or nil.
func (a *assembly) carrierOf(m *engine.Model) *member {
	if m.Parent() == nil {
		return nil
	}
	return a.find(m.Parent().Alias())
}

// add appends a model, and returns the bones with its own. What has no bone hangs from root.
func (a *assembly) add(bones []rig.Bone, m *engine.Model, rest rig.Transform, root int, prefix string) []rig.Bone {
	from, to := m.Rig(), a.model
	own := member{m.Alias(), m.File(), from, m.Scale(), rest, len(bones), len(to.Morphs), len(to.Textures)}
	firstVertex, firstMaterial := uint32(len(to.Vertices)), len(to.Materials)
	for _, bone := range from.Skeleton.Bones() {
		parent := root
		if bone.Parent != rig.None {
			parent = own.firstBone + bone.Parent
		}
		bones = append(bones, rig.Bone{Name: prefix + bone.Name, Parent: parent, Position: rest.Apply(bone.Position.Scale(own.scale))})
	}
	for _, v := range from.Vertices {
		v.Position, v.Normal = rest.Apply(rig.Widen(v.Position).Scale(own.scale)).Narrow(), rest.Rot.Rotate(rig.Widen(v.Normal)).Narrow()
		for slot := range v.Bones {
			v.Bones[slot] += int32(own.firstBone)
		}
		if v.Weights == [4]float32{} && root != rig.None {
			v.Bones, v.Weights = [4]int32{int32(root)}, [4]float32{1}
		}
		to.Vertices = append(to.Vertices, v)
	}
	for i, material := range from.Materials {
		if material.FirstIndex += len(to.Indices); material.Texture != rig.None {
			material.Texture += own.firstTexture
		}
		to.Materials, a.hidden = append(to.Materials, material), append(a.hidden, m.Hides(i))
	}
	for _, index := range from.Indices {
		to.Indices = append(to.Indices, firstVertex+index)
	}
	for _, morph := range from.Morphs {
		moved := rig.Morph{Name: prefix + morph.Name, UVs: morph.UVs, Flip: morph.Flip} // of UVs it only matters that there are some
		for _, o := range morph.Vertices {
			moved.Vertices = append(moved.Vertices, rig.VertexOffset{Vertex: firstVertex + o.Vertex, Offset: rest.Rot.Rotate(rig.Widen(o.Offset).Scale(own.scale)).Narrow()})
		}
		for _, o := range morph.Materials {
			for i := range from.Materials {
				if each := o; o.Material == i || o.Material == rig.None {
					each.Material = firstMaterial + i
					moved.Materials = append(moved.Materials, each)
				}
			}
		}
		for _, o := range morph.Members {
			moved.Members = append(moved.Members, rig.Member{Morph: own.firstMorph + o.Morph, Weight: o.Weight})
		}
		to.Morphs = append(to.Morphs, moved)
	}
	if to.Comment != "" && from.Comment != "" {
		to.Comment += "\n\n"
	}
	to.Comment, to.Textures, a.members = to.Comment+from.Comment, append(to.Textures, from.Textures...), append(a.members, own)
	return bones
}

func (a *assembly) note(format, alias string) {
	if text := fmt.Sprintf(format, alias); !slices.Contains(a.notes, text) {
		a.notes = append(a.notes, text)
	}
}

// pose takes the scene's present pose into world and weights. A rider that has left stays as it was on its bone.
func (a *assembly) pose(subject *engine.Scene) {
	toCarrier, before := subject.Model(a.members[0].alias).Placement().Inverse(), slices.Clone(a.world)
	for i, own := range a.members {
		m, unturn := subject.Model(own.alias), rig.Transform{Rot: own.rest.Rot}.Inverse()
		if m == nil || m.Rig() != own.source {
			a.note("%s is deleted or changed before the end, and stays in the GLB", own.alias)
			seat := a.model.Skeleton.Bones()[own.firstBone-1].Parent
			for bone := own.firstBone - 1; bone < own.firstBone+own.source.Skeleton.Len(); bone++ {
				a.world[bone] = a.world[seat].Mul(before[seat].Inverse()).Mul(before[bone])
			}
			continue
		}
		if m.Scale() != own.scale {
			a.note("the scale of %s changes, and the GLB has its first", own.alias)
		}
		place := rig.Identity()
		if i > 0 {
			place = toCarrier.Mul(m.Placement())
			a.world[own.firstBone-1] = place.Mul(unturn)
		}
		for bone, joint := range m.Pose().World {
			joint.Pos = joint.Pos.Scale(own.scale)
			a.world[own.firstBone+bone] = place.Mul(joint).Mul(unturn)
		}
		copy(a.weights[own.firstMorph:], m.Pose().Morphs)
	}
	for _, m := range subject.Models() {
		if a.carrierOf(m) != nil && a.find(m.Alias()) == nil {
			a.note("%s starts to ride after the first frame, and is not in the GLB", m.Alias())
		}
	}
}
