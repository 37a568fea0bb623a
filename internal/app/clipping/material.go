package clipping

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// clearBelow is the opacity below which a surface neither shows a clip nor hides one.
const clearBelow = 0.35

// material is what decides whether a triangle is drawn.
type material struct {
	member, index int
	mask          *mask // nil if the texture has no clear texel
	fades         []fade
	alpha         float32 // without morphs
}

// fade is a morph that changes a material's opacity.
type fade struct {
	morph int
	add   bool
	by    float32
}

func newMaterial(memberIndex, index int, own *member, masks *masks) material {
	source, m := &own.model.Materials[index], material{member: memberIndex, index: index}
	if source.Texture != rig.None && source.Texture < len(own.textures) {
		m.mask = masks.of(own.textures[source.Texture])
	}
	for i := range own.model.Morphs {
		for _, offset := range own.model.Morphs[i].Materials {
			if offset.Material == index || offset.Material == rig.None {
				m.fades = append(m.fades, fade{i, offset.Add, offset.Diffuse[3]})
			}
		}
	}
	m.alpha = source.Diffuse[3]
	return m
}

// covers reports whether a material is drawn wherever and whenever another is.
func (m *material) covers(other *material) bool {
	return m.alpha >= other.alpha && (m.mask == nil || m.mask == other.mask) && (len(m.fades) == 0 && m.alpha >= clearBelow || slices.Equal(m.fades, other.fades))
}

func (m *material) opacity(figure *display.Figure) float32 {
	product, sum := m.alpha, float32(0)
	for _, f := range m.fades {
		if weight := float32(figure.Morphs[f.morph]); f.add {
			sum += f.by * weight
		} else {
			product *= 1 + (f.by-1)*weight
		}
	}
	return min(product+sum, 1) * float32(figure.Opacity)
}

// mask is a small copy of a texture's alpha.
type mask struct {
	width, height int
	alpha         []uint8
}

func (m *mask) at(u, v float32) float32 {
	wrap := func(value float32, size int) int {
		share := float64(value) - math.Floor(float64(value))
		return min(max(int(share*float64(size)), 0), size-1)
	}
	return float32(m.alpha[wrap(v, m.height)*m.width+wrap(u, m.width)]) / 255
}

// masks keeps the masks of one mesh's textures for the next, since decoding them again is slow.
type masks struct{ known, earlier map[*texture.Picture]*mask }

// renew starts a new mesh.
func (m *masks) renew() { m.known, m.earlier = map[*texture.Picture]*mask{}, m.known }

func (m *masks) of(picture *texture.Picture) *mask {
	if picture == nil || picture.Opaque() {
		return nil
	}
	if m.known[picture] == nil {
		m.known[picture] = m.earlier[picture]
	}
	if m.known[picture] == nil {
		m.known[picture] = newMask(picture)
	}
	return m.known[picture]
}

func newMask(picture *texture.Picture) *mask {
	const longestSide = 512
	pixels := picture.Pixels()
	size := pixels.Rect.Size()
	m := &mask{width: min(size.X, longestSide), height: min(size.Y, longestSide)}
	m.alpha = make([]uint8, m.width*m.height)
	for i := range m.alpha {
		x, y := (2*(i%m.width)+1)*size.X/(2*m.width), (2*(i/m.width)+1)*size.Y/(2*m.height)
		m.alpha[i] = pixels.Pix[y*pixels.Stride+4*x+3]
	}
	return m
}
