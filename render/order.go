package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// drawScene draws what a look applies to, in order, and what the look needs to know besides.
func (p *pass) drawScene(tile image.Rectangle) {
	buffers := &p.target.post
	if p.canvas = p.target.result; p.look.Finishes() {
		p.canvas = buffers.Color()
	}
	if !p.overviewed {
		p.whole.Buffers = buffers
	}
	backdropPass{p}.drawBackdrop(tile)
	p.placeLayer()
	if p.look.Rim > 0 || p.look.Spotlight > 0 {
		p.drawCharactersApart()
	} else {
		p.throughLayer(p.canvas, p.eachHull, clearDepth, func() {
			p.drawSurroundings()
			p.drawFigures(false)
			p.drawForeground()
		})
	}
	if p.look.Focus > 0 {
		p.drawDefocus()
	}
	if !p.overviewed {
		p.drawGlow()
		buffers.Spread(&p.look)
	}
}

// drawCharactersApart lets the look treat them otherwise than what is behind them.
func (p *pass) drawCharactersApart() {
	p.throughLayer(p.canvas, p.eachHull, clearDepth, p.drawSurroundings)
	p.drawSpotlight()
	characters := func() { p.drawFigures(false) }
	if p.look.Rim > 0 {
		alone := p.target.post.Figures()
		alone.Clear()
		p.target.post.Rim(p.canvas, p.throughLayer(alone, p.eachCharacterHull, keepDepth, characters), p.whole, &p.look)
	} else {
		p.throughLayer(p.canvas, p.eachCharacterHull, keepDepth, characters)
	}
	if p.hasForeground() {
		p.throughLayer(p.canvas, p.eachHull, keepDepth, p.drawForeground)
	}
}

func (p *pass) eachCharacterHull(visit func(*bounds.Hull)) {
	p.hullsOf(func(f *figure) bool { return !f.Scenery })(visit)
}

func (p *pass) hullsOf(chosen func(*figure) bool) hulls {
	return func(visit func(*bounds.Hull)) {
		for i := range p.figures {
			if f := &p.figures[i]; chosen(f) {
				for j := range f.hulls {
					visit(&f.hulls[j])
				}
			}
		}
	}
}

func (h hulls) boxIn(space rig.Transform) bounds.Box {
	box := bounds.Empty()
	h(func(hull *bounds.Hull) { box = box.Union(hull.BoxIn(space)) })
	return box
}

func (p *pass) drawSurroundings() {
	walled := backdropPass{p}.drawStageDepth()
	// The shadow lies on the scenery, and under whatever of the other models can be seen through.
	p.drawFigures(true)
	gpu.Enable(gl.DEPTH_TEST, walled || p.hasScenery())
	p.drawGroundShadow(p.hasScenery())
	gl.Enable(gl.DEPTH_TEST)
}

func (p *pass) hasForeground() bool {
	return len(p.particles.instances) > 0 || p.veilPlane != mgl64.Vec4{}
}

func (p *pass) drawForeground() {
	p.drawParticles()
	p.drawVeils()
	if !p.hasLook() {
		p.drawSigns()
	}
}

func (p *pass) drawFigures(scenery bool) {
	onlyScenery := !slices.ContainsFunc(p.frame.Figures, func(f display.Figure) bool { return !f.Scenery })
	if seen := p.options.ModelSeen; seen != nil && !*seen && scenery == onlyScenery {
		gl.BeginQuery(gl.ANY_SAMPLES_PASSED, p.query)
		defer func() {
			var passed uint32
			gl.EndQuery(gl.ANY_SAMPLES_PASSED)
			gl.GetQueryObjectuiv(p.query, gl.QUERY_RESULT, &passed)
			*seen = passed != 0
		}()
	}
	for i := range p.figures {
		if p.figures[i].Scenery == scenery {
			p.drawFigure(&p.figures[i])
		}
	}
}

// Materials write depth even where they can be seen through, so a curtain or a pane drawn before a character would
// hide her. Drawn after her, the stage would be missing behind the clear tips of her hair. So what of the scenery can
// be seen through and may be in front of her, the veil, is held back until she is drawn.

func (p *pass) planVeils() {
	characters := hulls(p.eachCharacterHull).boxIn(p.lens.ToEye)
	seenThrough := func(f figure) bool {
		return f.Scenery && (f.Opacity < 1 || slices.ContainsFunc(f.parts, func(a part) bool { return !a.opaque }))
	}
	if !characters.Empty() && slices.ContainsFunc(p.figures, seenThrough) {
		p.veilPlane = mgl64.Vec4{3: characters.High.Z}.Sub(lens.Matrix(p.lens.ToEye).Row(2))
	}
}

func (p *pass) mayVeil(f *figure, a *part) bool {
	return f.Scenery && (!a.opaque || f.Opacity < 1) && p.veilPlane != mgl64.Vec4{}
}

func (p *pass) drawVeils() {
	gl.DepthMask(!p.hasLook()) // focus and glow go by what is seen through it
	gl.Enable(gl.CLIP_DISTANCE0)
	gl.Enable(gl.CLIP_DISTANCE1)
	for i := range p.figures {
		f := &p.figures[i]
		gl.BindVertexArray(f.drawInput)
		for j := range f.parts {
			if a := &f.parts[j]; p.mayVeil(f, a) {
				p.drawSurface(f, a, shaders.Veil)
			}
		}
	}
	gl.Disable(gl.CLIP_DISTANCE0)
	gl.Disable(gl.CLIP_DISTANCE1)
	gl.DepthMask(true)
}
