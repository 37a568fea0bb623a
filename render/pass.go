package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// pass is the drawing of one frame.
type pass struct {
	*Renderer
	target  *Target
	frame   *scene.Frame
	options Options
	lens    Lens // of the whole picture, supersampled

	figures      []figure
	groundShadow groundShadow
	selfShadow   bool
	toWhole      mgl64.Mat4 // from the world to the clip space of the whole picture

	// For the tile being drawn:
	crop   mgl64.Mat4 // from the whole picture's clip space to the tile's
	toClip mgl64.Mat4
}

// begin does the work that all tiles share.
func (p *pass) begin(r *Renderer, target *Target, frame *scene.Frame, options Options) {
	*p = pass{Renderer: r, target: target, frame: frame, options: options, figures: p.figures[:0]}
	p.lens = NewLens(frame.Camera, float64(options.Width*options.Supersample), float64(options.Height*options.Supersample))
	target.result.bind() // skinning draws nothing, but needs a complete framebuffer
	occurrences := make(map[*rig.Model]int)
	for i := range frame.Figures {
		source := &frame.Figures[i]
		p.addFigure(source, occurrences[source.Model])
		occurrences[source.Model]++
	}
	p.groundShadow = p.planGroundShadow()
	p.toWhole = p.lens.projection(p.depthRange()).Mul4(p.lens.viewMatrix())
	p.selfShadow = p.drawShadowMap()
}

// end lets go of the frame, so that its models can be collected.
func (p *pass) end() {
	clear(p.figures)
	*p = pass{figures: p.figures}
}

// depthRange returns the tightest planes around what is drawn, whatever its size.
func (p *pass) depthRange() (near, far float64) {
	near, far = math.Inf(1), math.Inf(-1)
	include := func(h *hull) {
		b := h.boxIn(p.lens.toEye)
		if p.lens.view.Orthographic {
			near, far = min(near, b.low.Z), max(far, b.high.Z)
		} else if b.high.Z > 0 {
			// Something that reaches the eye is cut where little of it can be lost.
			near, far = min(near, max(b.low.Z, min(b.diagonal()/200, p.lens.reach()/20))), max(far, b.high.Z)
		}
	}
	for i := range p.figures {
		for j := range p.figures[i].hulls {
			include(&p.figures[i].hulls[j])
		}
	}
	for i := range p.groundShadow.hulls {
		include(&p.groundShadow.hulls[i])
	}
	switch {
	case near > far:
		return 1, 2
	case p.lens.view.Orthographic:
		margin := (far-near)/10 + p.lens.spread
		return near - margin, far + margin
	}
	return max(near/2, far*1e-7), far * 1.25
}

// draw fills the target with one part of the picture.
func (p *pass) draw(tile image.Rectangle) {
	width, height := float64(tile.Dx()), float64(tile.Dy())
	p.crop = mgl64.Scale3D(p.lens.width/width, p.lens.height/height, 1)
	p.crop[12] = (p.lens.width - float64(tile.Min.X+tile.Max.X)) / width
	p.crop[13] = (float64(tile.Min.Y+tile.Max.Y) - p.lens.height) / height
	p.toClip = p.crop.Mul4(p.toWhole)

	p.drawBackdrop(tile)
	if area := p.modelArea(); !area.Empty() {
		p.drawLayer(area)
		p.resolveLayer(area)
	}
	p.target.result.bind()
	if border := p.texture(p.frame.Stage.Border, asStretched); border != nil {
		border.bind(baseUnit)
		gl.Enable(gl.BLEND)
		p.drawQuad(p.use(programKey{vertex: "quad.vert", fragment: "image.frag"}), &p.crop, wholeClipSpace)
	}
}

// modelArea returns the pixels that models and their shadows can touch. Only those are multisampled.
func (p *pass) modelArea() image.Rectangle {
	var covered footprint
	margin := 2.0
	for i := range p.figures {
		f := &p.figures[i]
		for j := range f.hulls {
			covered.add(&f.hulls[j], &p.toClip)
		}
		margin = max(margin, p.edgeMargin(f))
	}
	for i := range p.groundShadow.hulls {
		covered.add(&p.groundShadow.hulls[i], &p.toClip)
	}
	return covered.pixels(p.target.size, margin)
}

// drawLayer draws the models over nothing.
func (p *pass) drawLayer(area image.Rectangle) {
	p.target.layer.bind()
	gl.ClearColor(0, 0, 0, 0)
	gl.ClearDepth(1)
	gl.ClearStencil(0)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	p.drawStageDepth(area)

	// The shadow lies on the scenery, and under whatever of the other models can be seen through.
	actors := slices.IndexFunc(p.figures, func(f figure) bool { return !f.Scenery })
	for i := range p.figures {
		if i == actors {
			p.drawGroundShadow()
		}
		p.drawFigure(&p.figures[i])
	}
	gl.Disable(gl.DEPTH_TEST)
	cull(gl.NONE)
}

func (p *pass) resolveLayer(area image.Rectangle) {
	t := p.target
	t.result.bind()
	gl.ActiveTexture(gl.TEXTURE0 + baseUnit)
	gl.BindTexture(textureKind(t.samples), t.layer.texture)
	gl.Enable(gl.BLEND)
	scissor(area)
	p.fill(p.use(programKey{vertex: "quad.vert", fragment: "resolve.frag", samples: t.samples}))
	gl.Disable(gl.SCISSOR_TEST)
	gl.BindTexture(textureKind(t.samples), 0)
}

// quad is a parallelogram with an image's top left at its corner.
type quad struct{ corner, across, down rig.Vec3 }

var wholeClipSpace = quad{rig.V(-1, 1, 0), rig.V(2, 0, 0), rig.V(0, -2, 0)}

func (p *pass) drawQuad(shader *program, toClip *mgl64.Mat4, q quad) {
	shader.setPoint("corner", toClip.Mul4x1(homogeneous(q.corner, 1)))
	shader.setPoint("across", toClip.Mul4x1(homogeneous(q.across, 0)))
	shader.setPoint("down", toClip.Mul4x1(homogeneous(q.down, 0)))
	gl.BindVertexArray(p.noVertex)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

// fill runs a shader over the whole tile.
func (p *pass) fill(shader *program) {
	unchanged := mgl64.Ident4()
	p.drawQuad(shader, &unchanged, wholeClipSpace)
}
