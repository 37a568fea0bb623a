// Package model collects bones, surfaces and physics by name, and writes them as a PMD file with its pictures.
package model

import (
	"slices"

	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/rig"
)

// Builder is a model under construction. Names are resolved, and checked, when it is encoded.
type Builder struct {
	name, comment string
	bones         []Bone
	controllers   []IK
	vertices      []shape.Vertex
	batches       []batch
	morphs        []morph
	bodies        []body
	joints        []joint
	pictures      map[string]*paint.Canvas
}

// New starts a model.
func New(name, comment string) *Builder {
	return &Builder{name: name, comment: comment, pictures: map[string]*paint.Canvas{}}
}

// Kind says what a bone is for.
type Kind = pmd.BoneType

// The kinds of bone in use.
const (
	Turns   = pmd.Rotates
	Moves   = pmd.Moves
	Goal    = pmd.IKGoal
	Link    = pmd.IKLink
	Follows = pmd.Follows // adds the rotation of Source
	Tip     = pmd.Hidden
	Twists  = pmd.Twists
)

// Bone is a joint at rest. It points at its first child.
type Bone struct {
	Name, Parent string
	At           rig.Vec3
	Kind         Kind
	Source       string
}

// Bones adds bones.
func (b *Builder) Bones(bones ...Bone) { b.bones = append(b.bones, bones...) }

// Limb adds a line of descent: each bone is the child of the one before it.
func (b *Builder) Limb(parent string, bones ...Bone) {
	for _, bone := range bones {
		bone.Parent, parent = parent, bone.Name
		b.Bones(bone)
	}
}

// IK is a controller stored in the model.
type IK struct {
	Goal, Tip  string
	Links      []string // nearest the tip first
	Iterations int
	Step       float64 // in units of four radians
}

// AddIK adds a controller.
func (b *Builder) AddIK(ik IK) { b.controllers = append(b.controllers, ik) }

// Material is how a surface is drawn. Surfaces of equal materials are drawn together.
type Material struct {
	Color         paint.Color // under the default light
	Texture, Toon string
	Gloss         float64
	NoEdge        bool
}

// Tinted returns the material in another colour.
func (m Material) Tinted(c paint.Color) Material {
	m.Color = c
	return m
}

// Textured returns the material showing a picture.
func (m Material) Textured(picture string) Material {
	m.Color, m.Texture = paint.White, picture
	return m
}

// Picture stores a texture or a toon ramp, and returns its file name.
func (b *Builder) Picture(name string, canvas *paint.Canvas) string {
	name += ".png"
	b.pictures[name] = canvas
	return name
}

// Shaded returns a white material with a toon ramp of its own.
func (b *Builder) Shaded(name string, ramp *paint.Canvas) Material {
	return Material{Color: paint.White, Toon: b.Picture("toon_"+name, ramp)}
}

// Unlit returns a material with neither shade nor outline.
func Unlit(c paint.Color) Material { return Material{Color: c, NoEdge: true} }

type batch struct {
	material  Material
	triangles [][3]int
}

// Part identifies a surface that has been added.
type Part struct{ firstVertex int }

// Add adds a surface.
func (b *Builder) Add(material Material, meshes ...shape.Mesh) Part {
	at := slices.IndexFunc(b.batches, func(x batch) bool { return x.material == material })
	if at < 0 {
		at, b.batches = len(b.batches), append(b.batches, batch{material: material})
	}
	mesh, first := shape.Join(meshes...), len(b.vertices)
	b.vertices = append(b.vertices, mesh.Vertices...)
	for _, t := range mesh.Triangles {
		b.batches[at].triangles = append(b.batches[at].triangles, [3]int{t[0] + first, t[1] + first, t[2] + first})
	}
	return Part{first}
}

type morph struct {
	name    string
	panel   rig.Panel
	offsets map[int]rig.Vec3
}

// Morph makes a morph move a part to where the same vertices are in another mesh.
// A morph may move several parts.
func (b *Builder) Morph(name string, panel rig.Panel, part Part, target shape.Mesh) {
	const unseen = 1e-3
	at := slices.IndexFunc(b.morphs, func(m morph) bool { return m.name == name })
	if at < 0 {
		at, b.morphs = len(b.morphs), append(b.morphs, morph{name, panel, map[int]rig.Vec3{}})
	}
	for i, v := range target.Vertices {
		if offset := v.Pos.Sub(b.vertices[part.firstVertex+i].Pos); offset.Len() > unseen {
			b.morphs[at].offsets[part.firstVertex+i] = offset
		}
	}
}
