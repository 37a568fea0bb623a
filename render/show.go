package render

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/internal/layout"
	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/typeface"
	pictures "github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
)

// cardPainter keeps the painted text of a show for as long as it is drawn.
type cardPainter struct {
	fonts   *typeface.Set
	letters *layout.Letters
	painted cache[cardKey, paintedCard]
	budget  float64 // pixels for each card of this frame
}

type cardKey struct {
	card    layout.Card
	density float64
}

type paintedCard struct{ *pictures.Picture }

func (paintedCard) Release() {} // its texture has a cache of its own

func (c *cardPainter) begin(fonts *typeface.Set, state *show.State) {
	if c.letters == nil || fonts != c.fonts {
		*c = cardPainter{fonts: fonts, letters: layout.NewLetters(fonts)}
	}
	c.painted.sweep()
	// Hundreds of large texts are painted coarser instead of filling the memory.
	const allPixels = 32 << 20
	c.budget = float64(int(allPixels) >> bits.Len(uint(len(state.Areas)+len(state.Captions)+len(state.Buttons))))
}

func (c *cardPainter) picture(card layout.Card, density float64) *pictures.Picture {
	if card.Text == "" && card.Radius == 0 {
		card.Width, card.Height, density = 1, 1, 1
	}
	density = min(density, math.Sqrt(c.budget/(card.Width*card.Height)))
	return c.painted.get(cardKey{card, density}, func() paintedCard {
		return paintedCard{pictures.NewPicture(c.letters.Paint(card, density))}
	}).Picture
}

// sprite is a picture on a quad.
type sprite struct {
	quad
	picture *pictures.Picture
}

// sign is a text area in the world.
type sign struct {
	sprite
	hull  bounds.Hull
	depth float64
}

// planShow paints the frame's text, and places it in the world and in the picture.
func (p *pass) planShow() {
	state, o := &p.frame.Show, &p.options
	p.cards.begin(o.fonts(), state)
	for i := range state.Areas {
		area := &state.Areas[i]
		card := p.cards.letters.Sign(area)
		if card.Width <= 0 || card.Height <= 0 {
			continue
		}
		at, half := area.Placement, rig.V(card.Width/2, card.Height/2, 0)
		face := quad{at.Apply(rig.V(-half.X, half.Y, 0)), at.Rot.Rotate(rig.Vec3{X: card.Width}), at.Rot.Rotate(rig.Vec3{Y: -card.Height})}
		s := sign{sprite{face, area.Picture}, bounds.Of(half.Scale(-1), half).Moved(at), p.lens.ToEye.Apply(at.Pos).Z}
		if s.picture == nil {
			s.picture = p.cards.picture(card, signDensity(card, p.lens.PixelSize(at.Pos)))
		}
		p.signs = append(p.signs, s)
	}
	slices.SortStableFunc(p.signs, func(a, b sign) int { return cmp.Compare(b.depth, a.depth) })

	view := layout.View{Width: float64(o.Width), Height: float64(o.Height), Viewer: o.Viewer}
	for _, piece := range p.cards.letters.Screen(state, view).Pieces {
		if piece.Picture == nil {
			piece.Picture = p.cards.picture(piece.Card, float64(o.Supersample))
		}
		p.pieces = append(p.pieces, sprite{quad{rig.V(piece.X, piece.Y, 0), rig.Vec3{X: piece.Width}, rig.Vec3{Y: piece.Height}}, piece.Picture})
	}
}

// signDensity gives letters a power of two of pixels, so that a moving camera seldom repaints them.
func signDensity(card layout.Card, pixel float64) float64 {
	return mgl64.Clamp(math.Exp2(math.Ceil(math.Log2(card.Size/math.Abs(pixel)))), 16, 512) / card.Size
}

func (p *pass) eachSignHull(visit func(*bounds.Hull)) {
	for i := range p.signs {
		visit(&p.signs[i].hull)
	}
}

// drawSigns blends the text areas into the models' layer, the farthest first.
func (p *pass) drawSigns() {
	gl.DepthMask(false)
	for i := range p.signs {
		p.drawSprite(&p.signs[i].sprite, &p.toClip)
	}
	gl.DepthMask(true)
}

// drawScreen draws what is fixed to the picture.
func (p *pass) drawScreen() {
	toClip := p.crop.Mul4(mgl64.Ortho2D(0, float64(p.options.Width), float64(p.options.Height), 0))
	for i := range p.pieces {
		p.drawSprite(&p.pieces[i], &toClip)
	}
}

func (p *pass) drawSprite(s *sprite, toClip *mgl64.Mat4) {
	gpu.Cull(gl.NONE)
	gl.Enable(gl.BLEND)
	p.texture(s.picture, asPicture).bind(gpu.BaseUnit)
	p.drawQuad(p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "image.frag"}), toClip, s.quad)
}
