package model

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"math"
	"slices"

	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/rig"
)

// Round puts a number on a grid, so that a file does not depend on the last bit of a sine.
func Round(x float64) float32 {
	const steps = 1 << 13
	return float32(math.Floor(x*steps+0.499) / steps)
}

// RoundVec is Round for each component.
func RoundVec(v rig.Vec3) [3]float32 { return [3]float32{Round(v.X), Round(v.Y), Round(v.Z)} }

// Encode returns the PMD file.
func (b *Builder) Encode() ([]byte, error) {
	if len(b.vertices) > math.MaxUint16 {
		return nil, fmt.Errorf("%d vertices are more than PMD can index", len(b.vertices))
	}
	e := encoder{Builder: b, file: pmd.Model{Name: b.name, Comment: b.comment}}
	e.writeBones()
	e.writeSurfaces()
	e.writeMorphs()
	e.writePhysics()
	if e.err != nil {
		return nil, e.err
	}
	return pmd.Encode(&e.file)
}

// Pictures returns the PNG files that the model names.
func (b *Builder) Pictures() (map[string][]byte, error) {
	files := map[string][]byte{}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, canvas := range b.pictures {
		var data bytes.Buffer
		if err := encoder.Encode(&data, canvas.Image()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[name] = data.Bytes()
	}
	return files, nil
}

type encoder struct {
	*Builder
	file pmd.Model
	err  error
}

// found keeps the first failed look-up as the error.
func (e *encoder) found(index int, kind, name string) int {
	if index < 0 && e.err == nil {
		e.err = fmt.Errorf("there is no %s %q", kind, name)
	}
	return max(index, 0)
}

func (e *encoder) bone(name string) uint16 {
	return uint16(e.found(slices.IndexFunc(e.bones, func(b Bone) bool { return b.Name == name }), "bone", name))
}

func (e *encoder) body(bone string) uint32 {
	return uint32(e.found(slices.IndexFunc(e.bodies, func(b body) bool { return b.bone == bone }), "body on bone", bone))
}

func (e *encoder) writeBones() {
	e.file.Groups = []string{"ボーン"}
	for i, bone := range e.bones {
		stored := pmd.Bone{Name: bone.Name, Parent: pmd.NoBone, Type: bone.Kind, Position: RoundVec(bone.At)}
		if bone.Parent != "" {
			stored.Parent = e.bone(bone.Parent)
		}
		if bone.Source != "" {
			stored.Extra = int16(e.bone(bone.Source))
		}
		stored.Tail = uint16(max(slices.IndexFunc(e.bones, func(child Bone) bool { return child.Parent == bone.Name }), 0))
		e.file.Bones = append(e.file.Bones, stored)
		if i > 0 && bone.Kind != Tip {
			e.file.GroupMembers = append(e.file.GroupMembers, pmd.GroupMember{Bone: uint16(i), Group: 1})
		}
	}
	for _, ik := range e.controllers {
		stored := pmd.IK{Goal: e.bone(ik.Goal), Tip: e.bone(ik.Tip), Iterations: uint16(ik.Iterations), Weight: Round(ik.Step)}
		for _, link := range ik.Links {
			stored.Links = append(stored.Links, e.bone(link))
		}
		e.file.IK = append(e.file.IK, stored)
	}
}

func (e *encoder) writeSurfaces() {
	for _, v := range e.vertices {
		e.file.Vertices = append(e.file.Vertices, pmd.Vertex{
			Position: RoundVec(v.Pos), Normal: RoundVec(v.Normal), UV: [2]float32{Round(v.U), Round(v.V)},
			Bones: [2]uint16{e.bone(v.Skin.A), e.bone(v.Skin.B)}, Weight: uint8(100*(1-v.Skin.Share) + 0.499), NoEdge: v.NoEdge,
		})
	}
	// Under the default light, ambient plus 0.6 of diffuse gives back the material's colour.
	const diffuse, ambient, shininess = 0.8, 0.52, 24
	for _, batch := range e.batches {
		m := batch.material
		colour := RoundVec(m.Color.Scale(diffuse))
		e.file.Materials = append(e.file.Materials, pmd.Material{
			Diffuse: [4]float32{colour[0], colour[1], colour[2], 1}, Ambient: RoundVec(m.Color.Scale(ambient)),
			Specular: RoundVec(rig.V(m.Gloss, m.Gloss, m.Gloss)), Shininess: shininess,
			Toon: e.toonSlot(m.Toon), Edge: !m.NoEdge, Texture: m.Texture, IndexCount: uint32(3 * len(batch.triangles)),
		})
		for _, t := range batch.triangles {
			e.file.Indices = append(e.file.Indices, uint16(t[0]), uint16(t[1]), uint16(t[2]))
		}
	}
}

func (e *encoder) toonSlot(ramp string) uint8 {
	if ramp == "" {
		return pmd.NoToon
	}
	for slot, name := range e.file.Toons {
		if name == ramp || name == "" {
			e.file.Toons[slot] = ramp
			return uint8(slot)
		}
	}
	e.err = errors.New("there are more toon ramps than PMD has slots")
	return pmd.NoToon
}

func (e *encoder) writeMorphs() {
	if len(e.morphs) == 0 {
		return
	}
	var moved []int
	for _, m := range e.morphs {
		moved = slices.AppendSeq(moved, maps.Keys(m.offsets))
	}
	slices.Sort(moved)
	moved = slices.Compact(moved)
	base := pmd.Morph{Name: "base"}
	for _, vertex := range moved {
		base.Offsets = append(base.Offsets, pmd.Offset{Index: uint32(vertex), Vector: e.file.Vertices[vertex].Position})
	}
	e.file.Morphs = []pmd.Morph{base}
	for _, m := range e.morphs {
		stored := pmd.Morph{Name: m.name, Panel: uint8(m.panel)}
		for entry, vertex := range moved {
			if offset, ok := m.offsets[vertex]; ok {
				stored.Offsets = append(stored.Offsets, pmd.Offset{Index: uint32(entry), Vector: RoundVec(offset)})
			}
		}
		e.file.MorphMenu = append(e.file.MorphMenu, uint16(len(e.file.Morphs)))
		e.file.Morphs = append(e.file.Morphs, stored)
	}
}

func (e *encoder) writePhysics() {
	const linearDamping, angularDamping, spring = 0.9, 0.99, 20
	for _, b := range e.bodies {
		bone, length := e.bone(b.bone), b.from.Sub(b.to).Len()
		solid := pmd.Solid{
			Group: uint8(b.group), Mask: b.mask, Size: RoundVec(rig.V(b.radius, length, 0)),
			Position: RoundVec(b.from.Lerp(b.to, 0.5).Sub(e.bones[bone].At)), Rotation: RoundVec(b.angles()),
			Mass: 1, LinearDamping: linearDamping, AngularDamping: angularDamping,
		}
		if length > 0 {
			solid.Shape = uint8(rig.Capsule)
		}
		if b.mass > 0 {
			solid.Type, solid.Mass = 1, Round(b.mass)
		}
		e.file.Bodies = append(e.file.Bodies, pmd.Body{Name: b.bone, Bone: bone, Solid: solid})
	}
	for _, j := range e.joints {
		slide := rig.V(j.slack, j.slack, j.slack)
		e.file.Joints = append(e.file.Joints, pmd.Joint{Name: j.name, A: e.body(j.a), B: e.body(j.b), Constraint: pmd.Constraint{
			Position: RoundVec(j.at), Rotation: RoundVec(j.angles),
			MoveMin: RoundVec(slide.Scale(-1)), MoveMax: RoundVec(slide),
			TurnMin: RoundVec(j.turn.Scale(-shape.Degree)), TurnMax: RoundVec(j.turn.Scale(shape.Degree)),
			TurnSpring: [3]float32{spring, spring, spring},
		}})
	}
}
