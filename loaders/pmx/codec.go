package pmx

import (
	"cmp"
	"encoding/binary"
	"io"
	"strings"
	"unicode/utf16"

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

// Encode writes a file. It fails if an index does not fit the width that the header gives it.
func Encode(m *Model) ([]byte, error) { return wire.Encode(m, layout) }

const maxTextBytes = 1 << 20

type codec struct {
	*wire.Codec
	Header
}

func objects(record int) wire.Counted {
	return wire.Counted{Width: 4, Record: record, Limit: wire.MaxObjects}
}

func perVertex(record int) wire.Counted {
	return wire.Counted{Width: 4, Record: record, Limit: wire.MaxVertices}
}

func layout(w *wire.Codec, m *Model) {
	c := &codec{w, m.Header}
	if c.header(); c.Reading() {
		m.Header = c.Header
	}
	c.names(&m.Names)
	c.text(&m.Comment)
	c.text(&m.EnglishComment)
	c.Section("vertices")
	wire.List(w, &m.Vertices, perVertex(37+16*int(c.ExtraUVs)+int(c.BoneWidth)), c.vertex)
	c.Section("indices")
	wire.List(w, &m.Indices, wire.Counted{Width: 4, Record: int(c.VertexWidth), Limit: wire.MaxIndices}, c.vertexIndex)
	c.Section("textures")
	wire.List(w, &m.Textures, objects(4), c.text)
	c.Section("materials")
	wire.List(w, &m.Materials, objects(86), c.material)
	c.Section("bones")
	wire.List(w, &m.Bones, objects(28), c.bone)
	c.Section("morphs")
	wire.List(w, &m.Morphs, objects(14), c.morph)
	c.Section("display frames")
	wire.List(w, &m.Frames, objects(13), c.frame)
	c.Section("rigid bodies")
	wire.List(w, &m.Bodies, objects(70), c.body)
	c.Section("joints")
	wire.List(w, &m.Joints, objects(107), c.joint)
	c.Section("soft bodies")
	if c.Version > 2 {
		var missing int // some writers of version 2.1 stop here
		c.Optional(&missing, func() { wire.List(w, &m.SoftBodies, objects(142), c.softBody) })
	} else if len(m.SoftBodies) > 0 {
		c.Failf("they need version 2.1")
	}
}

func (c *codec) header() {
	c.Section("header")
	signature := []byte(Signature)
	// Three letters identify the format, so a file with another byte for the space still opens.
	if c.Bytes(signature); string(signature[:3]) != Signature[:3] {
		c.Failf("not a PMX file")
	}
	c.Version = cmp.Or(c.Version, 2)
	if c.Float(&c.Version); !(c.Version >= 2 && c.Version < 2.15) {
		c.Failf("version %g is not supported, only 2.0 and 2.1", c.Version)
	}
	const knownSettings = 8
	settings := uint8(knownSettings)
	if c.U8(&settings); settings < knownSettings {
		c.Failf("%d settings where there must be %d", settings, knownSettings)
	}
	c.choice(&c.UTF8, "text encoding")
	if c.U8(&c.ExtraUVs); c.ExtraUVs > 4 {
		c.Failf("%d extra UVs where there can be 4", c.ExtraUVs)
		c.ExtraUVs = 0
	}
	for _, width := range [...]*uint8{&c.VertexWidth, &c.TextureWidth, &c.MaterialWidth, &c.BoneWidth, &c.MorphWidth, &c.BodyWidth} {
		*width = cmp.Or(*width, 4)
		if c.U8(width); *width != 1 && *width != 2 && *width != 4 {
			c.Failf("an index width of %d is not 1, 2 or 4", *width)
		}
	}
	c.Next(max(0, int(settings)-knownSettings))
}

// choice moves a byte that decides how later ones are read, so that only 0 and 1 will do.
func (c *codec) choice(v *bool, what string) {
	var stored uint8
	if *v {
		stored = 1
	}
	if c.U8(&stored); stored > 1 {
		c.Failf("unknown %s %d", what, stored)
	}
	if c.Reading() {
		*v = stored == 1
	}
}

func (c *codec) index(v *int32, width uint8) { c.Signed(v, int(width)) }
func (c *codec) vertexIndex(v *uint32)       { c.Unsigned(v, int(c.VertexWidth)) }

func (c *codec) names(n *Names) {
	c.text(&n.Name)
	c.text(&n.EnglishName)
}

func (c *codec) text(v *string) {
	length := wire.Counted{Width: 4, Record: 1, Limit: maxTextBytes}
	if !c.Reading() {
		raw := []byte(*v)
		if !c.UTF8 {
			raw = raw[:0]
			for _, unit := range utf16.Encode([]rune(*v)) {
				raw = binary.LittleEndian.AppendUint16(raw, unit)
			}
		}
		c.Bytes(raw[:c.Count(len(raw), length)])
		return
	}
	switch raw := c.Next(c.Count(0, length)); {
	case c.Skimming():
	case c.UTF8:
		*v = strings.ToValidUTF8(string(raw), "\uFFFD")
	default:
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = binary.LittleEndian.Uint16(raw[2*i:])
		}
		*v = string(utf16.Decode(units))
	}
}
