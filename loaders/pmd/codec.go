package pmd

import (
	"io"

	"github.com/kazami/kazami/loaders/internal/physics"
	"github.com/kazami/kazami/loaders/internal/wire"
)

// Decode reads a file. An error reads "section, offset N: cause".
func Decode(data []byte) (*Model, error) {
	model, _, err := wire.Decode(data, layout)
	return model, err
}

// Check returns the error that [Decode] would give for a file of that size, without holding the file in memory.
func Check(file io.ReaderAt, size int) error {
	_, err := wire.Check(file, size, layout)
	return err
}

// Encode writes a file. It fails if a list is longer than the format can count.
func Encode(m *Model) ([]byte, error) { return wire.Encode(m, layout) }

const (
	nameBytes    = 20
	commentBytes = 256
	groupBytes   = 50
	toonBytes    = 100
)

type codec struct{ *wire.Codec }

func objects(width, record int) wire.Counted {
	return wire.Counted{Width: width, Record: record, Limit: wire.MaxObjects}
}

func layout(w *wire.Codec, m *Model) {
	c := codec{w}
	c.header(m)
	c.Section("vertices")
	wire.List(w, &m.Vertices, wire.Counted{Width: 4, Record: 38, Limit: wire.MaxVertices}, c.vertex)
	c.Section("indices")
	wire.List(w, &m.Indices, wire.Counted{Width: 4, Record: 2, Limit: wire.MaxIndices}, c.U16)
	c.Section("materials")
	wire.List(w, &m.Materials, objects(4, 70), c.material)
	c.Section("bones")
	bones := wire.List(w, &m.Bones, objects(2, 39), c.bone)
	c.Section("IK")
	wire.List(w, &m.IK, objects(2, 11), c.ik)
	c.Section("morphs")
	morphs := wire.List(w, &m.Morphs, objects(2, 25), c.morph)
	c.Section("morph menu")
	wire.List(w, &m.MorphMenu, objects(1, 2), c.U16)
	c.Section("bone groups")
	groups := wire.List(w, &m.Groups, objects(1, groupBytes), c.group)
	wire.List(w, &m.GroupMembers, objects(4, 3), func(member *GroupMember) {
		c.U16(&member.Bone)
		c.U8(&member.Group)
	})
	c.Optional(&m.MissingSections,
		func() { c.english(m, bones, morphs, groups) },
		func() {
			c.Section("toon table")
			for i := range m.Toons {
				c.Name(&m.Toons[i], toonBytes)
			}
		},
		func() {
			c.Section("rigid bodies")
			wire.List(w, &m.Bodies, objects(4, 22+physics.SolidBytes), c.body)
		},
		func() {
			c.Section("joints")
			wire.List(w, &m.Joints, objects(4, 28+physics.ConstraintBytes), c.joint)
		},
	)
}

func (c codec) header(m *Model) {
	c.Section("header")
	signature, version := []byte(Signature), float32(1)
	if c.Bytes(signature); string(signature) != Signature {
		c.Failf("not a PMD file")
	}
	if c.Float(&version); version != 1 {
		c.Failf("version %g is not supported, only 1", version)
	}
	c.name(&m.Name)
	c.Name(&m.Comment, commentBytes)
}

func (c codec) name(name *string)  { c.Name(name, nameBytes) }
func (c codec) group(name *string) { c.Name(name, groupBytes) }

func (c codec) vertex(v *Vertex) {
	c.Floats(v.Position[:])
	c.Floats(v.Normal[:])
	c.Floats(v.UV[:])
	c.U16(&v.Bones[0])
	c.U16(&v.Bones[1])
	c.U8(&v.Weight)
	c.Bool(&v.NoEdge)
}

func (c codec) material(m *Material) {
	c.Floats(m.Diffuse[:])
	c.Float(&m.Shininess)
	c.Floats(m.Specular[:])
	c.Floats(m.Ambient[:])
	c.U8(&m.Toon)
	c.Bool(&m.Edge)
	c.U32(&m.IndexCount)
	c.name(&m.Texture)
}

func (c codec) bone(b *Bone) {
	c.name(&b.Name)
	c.U16(&b.Parent)
	c.U16(&b.Tail)
	c.U8((*uint8)(&b.Type))
	extra := uint16(b.Extra)
	if c.U16(&extra); c.Reading() {
		b.Extra = int16(extra)
	}
	c.Floats(b.Position[:])
}

func (c codec) ik(ik *IK) {
	c.U16(&ik.Goal)
	c.U16(&ik.Tip)
	links := c.Count(len(ik.Links), objects(1, 2))
	c.U16(&ik.Iterations)
	c.Float(&ik.Weight)
	wire.Repeat(c.Codec, &ik.Links, links, c.U16)
}

func (c codec) morph(m *Morph) {
	c.name(&m.Name)
	offsets := c.Count(len(m.Offsets), wire.Counted{Width: 4, Record: 16, Limit: wire.MaxVertices})
	c.U8(&m.Panel)
	wire.Repeat(c.Codec, &m.Offsets, offsets, func(offset *Offset) {
		c.U32(&offset.Index)
		c.Floats(offset.Vector[:])
	})
}

func (c codec) english(m *Model, bones, morphs, groups int) {
	c.Section("English names")
	present := m.English != nil
	if c.Bool(&present); !present {
		return
	}
	if c.Reading() {
		m.English = new(English)
	}
	c.name(&m.English.Name)
	c.Name(&m.English.Comment, commentBytes)
	wire.Repeat(c.Codec, &m.English.Bones, bones, c.name)
	wire.Repeat(c.Codec, &m.English.Morphs, max(0, morphs-1), c.name)
	wire.Repeat(c.Codec, &m.English.Groups, groups, c.group)
}

func (c codec) body(b *Body) {
	c.name(&b.Name)
	c.U16(&b.Bone)
	physics.MoveSolid(c.Codec, &b.Solid)
}

func (c codec) joint(j *Joint) {
	c.name(&j.Name)
	c.U32(&j.A)
	c.U32(&j.B)
	physics.MoveConstraint(c.Codec, &j.Constraint)
}
