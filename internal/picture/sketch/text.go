package sketch

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/kazami/kazami/internal/typeface"
)

// The atlas has a fixed width and grows downward.
const (
	AtlasWidth   = 1024
	tallestAtlas = 8192
	phases       = 4 // horizontal positions within a pixel that a glyph is drawn at
)

// Atlas holds the coverage of the glyphs in use, each at the size that it is shown.
type Atlas struct {
	Pix     []byte // rows of AtlasWidth
	Version int    // changes whenever Pix does

	fonts   *typeface.Set // nil for the built-in font alone
	sources map[rune]*typeface.Font
	faces   map[faceKey]font.Face
	glyphs  map[glyphKey]glyph
	free    image.Point // on the last shelf
}

type faceKey struct {
	font *typeface.Font
	size int
}

// UseFonts says where letters come from that the built-in font lacks: nowhere, if the set is nil.
func (a *Atlas) UseFonts(fonts *typeface.Set) {
	if a.fonts != fonts {
		*a = Atlas{Version: a.Version + 1, fonts: fonts}
	}
}

type glyphKey struct {
	r           rune
	size, phase int
}

// glyph is two masks of the same size, placed relative to the pen.
type glyph struct {
	bounds        image.Rectangle
	fill, outline image.Point
}

// trim starts afresh once glyphs that may be long out of use have filled too much.
func (a *Atlas) trim() {
	if len(a.Pix) > AtlasWidth*tallestAtlas/4 {
		*a = Atlas{Version: a.Version + 1, fonts: a.fonts}
	}
}

func (a *Atlas) face(r rune, size int) font.Face {
	if a.faces == nil {
		a.sources, a.faces, a.glyphs = map[rune]*typeface.Font{}, map[faceKey]font.Face{}, map[glyphKey]glyph{}
	}
	key := faceKey{typeface.BuiltIn(), size}
	if a.fonts != nil {
		if a.sources[r] == nil {
			a.sources[r] = a.fonts.For(r)
		}
		key.font = a.sources[r]
	}
	if a.faces[key] == nil {
		a.faces[key], _ = opentype.NewFace(key.font.Font, &opentype.FaceOptions{Size: float64(size), DPI: 72}) // it never fails
	}
	return a.faces[key]
}

func (a *Atlas) glyph(key glyphKey) glyph {
	if known, ok := a.glyphs[key]; ok {
		return known
	}
	var g glyph
	bounds, mask, from, _, _ := a.face(key.r, key.size).Glyph(fixed.Point26_6{X: fixed.Int26_6(key.phase * 64 / phases)}, key.r)
	if coverage, ok := mask.(*image.Alpha); ok && !bounds.Empty() {
		// The regular weight is thin for coloured text, so the fill is widened a little too.
		thick, halo := float64(key.size)/45, max(float64(key.size)/12, 1.1)
		padding := int(halo) + 1
		g.bounds = bounds.Inset(-padding)
		area := image.Rectangle{Min: from, Max: from.Add(bounds.Size())}.Inset(-padding)
		var fits, bothFit bool
		g.fill, fits = a.store(coverage, area, thick)
		if g.outline, bothFit = a.store(coverage, area, halo); !fits || !bothFit {
			g = glyph{}
		}
	}
	a.glyphs[key] = g
	return g
}

// store copies an area of a mask, widened by a radius.
func (a *Atlas) store(mask *image.Alpha, area image.Rectangle, radius float64) (at image.Point, fits bool) {
	if a.free.X+area.Dx() > AtlasWidth {
		a.free = image.Pt(0, len(a.Pix)/AtlasWidth)
	}
	at = a.free
	if area.Dx() > AtlasWidth || at.Y+area.Dy() > tallestAtlas {
		return at, false
	}
	a.Pix = append(a.Pix, make([]byte, max((at.Y+area.Dy())*AtlasWidth-len(a.Pix), 0))...)
	a.free.X += area.Dx()
	a.Version++
	reach := int(radius) + 1
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			weight := min(radius+1-math.Hypot(float64(dx), float64(dy)), 1)
			for y := 0; y < area.Dy() && weight > 0; y++ {
				row := a.Pix[(at.Y+y)*AtlasWidth+at.X:][:area.Dx()]
				for x, have := range row {
					more := weight * float64(mask.AlphaAt(area.Min.X+x+dx, area.Min.Y+y+dy).A)
					row[x] = have + uint8(more*float64(255-have)/255)
				}
			}
		}
	}
	return at, true
}

func (a *Atlas) advance(r rune, size int) float64 {
	advance, _ := a.face(r, size).GlyphAdvance(r)
	return float64(advance) / 64
}

// Measure returns the width of a line of text.
func (s *Sketch) Measure(text string, size int) (width float64) {
	for _, r := range text {
		width += s.Atlas.advance(r, size)
	}
	return width
}

// Fit shortens text with an ellipsis until it is no wider than room.
func (s *Sketch) Fit(text string, size int, room float64) string {
	width, cut, ellipsis := 0.0, 0, s.Measure("…", size)
	for i, r := range text {
		if width+ellipsis <= room {
			cut = i
		}
		if width += s.Atlas.advance(r, size); width > room {
			return text[:cut] + "…"
		}
	}
	return text
}

// Text draws one line, starting at a point half way up it. An outline keeps it legible on anything.
func (s *Sketch) Text(at Point, text string, size int, fill, outline color.NRGBA) {
	if _, _, visible := s.clip(at, at.Add(Point{s.Measure(text, size), 0}), float64(size)); !visible {
		return
	}
	baseline := int(math.Round(at[1] + 0.37*float64(size)))
	for layer, c := range [...]color.NRGBA{outline, fill} {
		x := at[0]
		for _, r := range text {
			whole := math.Floor(x)
			g := s.Atlas.glyph(glyphKey{r, size, int((x - whole) * phases)})
			s.stamp(g.bounds.Add(image.Pt(int(whole), baseline)), [...]image.Point{g.outline, g.fill}[layer], c)
			x += s.Atlas.advance(r, size)
		}
	}
}

func (s *Sketch) stamp(area image.Rectangle, source image.Point, c color.NRGBA) {
	if area.Empty() || c.A == 0 {
		return
	}
	for _, corner := range corners {
		offset := Point{corner[0] * float64(area.Dx()), corner[1] * float64(area.Dy())}
		s.Vertices = append(s.Vertices, Vertex{
			Position: narrow(offset.Add(Point{float64(area.Min.X), float64(area.Min.Y)})),
			Local:    narrow(offset.Add(Point{float64(source.X), float64(source.Y)})),
			Shape:    [4]float32{2: -1},
			Color:    c,
		})
	}
}
