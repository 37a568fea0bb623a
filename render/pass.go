package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/render/internal/post"
	"github.com/kazami/kazami/rig"
)

// pass is the drawing of one frame.
type pass struct {
	*Renderer
	target  *Target
	frame   *display.Frame
	options Options
	lens    lens.Lens // of the whole picture, supersampled

	figures      []figure
	signs        []sign
	pieces       []sprite // of the show, in the picture's pixels
	groundShadow groundShadow
	shadows      shadows
	look         post.Settings
	subject      *figure // of the look, or nil
	whole        post.Whole
	overviewed   bool            // the look's maps are made already, from the overview
	veilPlane    mgl64.Vec4      // zero if there is no veil
	canvas       gpu.Canvas      // what the scene is drawn on
	area         image.Rectangle // the pixels of it that the models' layer covers
	projection   mgl64.Mat4
	toWhole      mgl64.Mat4  // from the world to the clip space of the whole picture
	crop         mgl64.Mat4  // from there to the clip space of the tile being drawn
	toClip       mgl64.Mat4  // from the world to the clip space of the models' layer
	viewport     image.Point // the part of the layer that is in use
	unflushed    int         // indices
}

// begin does the work that all tiles share.
func (p *pass) begin(r *Renderer, target *Target, frame *display.Frame, options Options) {
	*p = pass{Renderer: r, target: target, frame: frame, options: options, figures: p.figures[:0], groundShadow: p.groundShadow}
	p.lens = lens.New(frame.Camera, float64(options.Width*options.Supersample), float64(options.Height*options.Supersample))
	occurrences := make(map[*rig.Model]int)
	for i := range frame.Figures {
		source := &frame.Figures[i]
		p.addFigure(source, occurrences[source.Model])
		occurrences[source.Model]++
	}
	missing := p.missingTextures()
	p.releaseUnseen(missing)
	target.unfinished = options.Progressive && !p.uploadSome(missing)
	p.planShow()
	p.planParticles()
	p.planLook()
	p.planVeils()
	p.groundShadow = p.planGroundShadow(p.groundShadow.hulls)
	p.projection = p.lens.Projection(p.depthRange())
	p.toWhole = p.projection.Mul4(p.lens.ViewMatrix())
	p.drawShadowMaps()
	p.sketchOverlays()
}

// end lets go of the frame, so that its models can be collected.
func (p *pass) end() {
	clear(p.figures)
	*p = pass{figures: p.figures, groundShadow: p.groundShadow}
}

// eachHull visits hulls that together contain the models, their ground shadows and the text areas.
func (p *pass) eachHull(visit func(*bounds.Hull)) {
	p.eachSignHull(visit)
	for i := range p.figures {
		for j := range p.figures[i].hulls {
			visit(&p.figures[i].hulls[j])
		}
	}
	p.particles.eachHull(visit)
	for i := range p.groundShadow.hulls {
		visit(&p.groundShadow.hulls[i])
	}
}

// depthRange returns the tightest planes around what is drawn, whatever its size.
func (p *pass) depthRange() (near, far float64) {
	near, far = math.Inf(1), math.Inf(-1)
	finest, coarsest, ahead := math.Inf(1), 0.0, 0.0
	p.eachHull(func(h *bounds.Hull) {
		b := h.BoxIn(p.lens.ToEye)
		switch cut := b.Diagonal() / 200; {
		case p.lens.View.Orthographic || b.Low.Z > cut:
			near, far = min(near, b.Low.Z), max(far, b.High.Z)
			ahead = near
		case b.High.Z > 0:
			finest, coarsest, far = min(finest, cut), max(coarsest, cut), max(far, b.High.Z)
		}
	})
	if coarsest > 0 {
		// What reaches the eye is cut where little of it is lost, judging by its size and by what lies ahead.
		// The camera's distance tells nothing, since motions often leave it next to 0.
		near = min(near, finest, max(ahead, coarsest)/20)
	}
	switch {
	case near > far:
		return 1, 2
	case p.lens.View.Orthographic:
		margin := (far-near)/10 + p.lens.Spread
		return near - margin, far + margin
	}
	return max(near/2, far*1e-7), far * 1.25
}

// draw fills the target with one part of the picture.
func (p *pass) draw(tile image.Rectangle) {
	// Tiles count from the top, and OpenGL from the bottom.
	whole := image.Pt(int(p.lens.Width), int(p.lens.Height))
	p.crop = cropTo(image.Rect(tile.Min.X, whole.Y-tile.Max.Y, tile.Max.X, whole.Y-tile.Min.Y), whole)
	p.whole.Scale = mgl64.Vec2{1 / p.lens.Width, 1 / p.lens.Height}
	p.whole.Offset = mgl64.Vec2{float64(tile.Min.X) / p.lens.Width, float64(whole.Y-tile.Max.Y) / p.lens.Height}
	p.drawScene(tile)
	if p.look.Finishes() {
		p.target.post.Finish(p.target.result, p.whole, &p.look)
	}
	if p.hasLook() && len(p.signs) > 0 {
		p.throughLayer(p.target.result, p.eachSignHull, keepDepth, p.drawSigns)
	}
	p.target.result.Bind()
	if border := p.texture(p.frame.Stage.Border, asPicture); border != nil {
		border.bind(gpu.BaseUnit)
		gl.Enable(gl.BLEND)
		p.drawQuad(p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "image.frag"}), &p.crop, wholeClipSpace)
	}
	p.drawOverlays()
	p.drawScreen() // a talk's text stays readable over the bones
}

// cropTo returns the matrix that makes an area of a viewport fill clip space.
func cropTo(area image.Rectangle, viewport image.Point) mgl64.Mat4 {
	width, height := float64(area.Dx()), float64(area.Dy())
	crop := mgl64.Scale3D(float64(viewport.X)/width, float64(viewport.Y)/height, 1)
	crop[12] = float64(viewport.X-area.Min.X-area.Max.X) / width
	crop[13] = float64(viewport.Y-area.Min.Y-area.Max.Y) / height
	return crop
}

// quad is a parallelogram with an image's top left at its corner.
type quad struct{ corner, across, down rig.Vec3 }

var wholeClipSpace = quad{rig.V(-1, 1, 0), rig.V(2, 0, 0), rig.V(0, -2, 0)}

func (p *pass) drawQuad(shader *gpu.Program, toClip *mgl64.Mat4, q quad) {
	at := func(v rig.Vec3, w float64) mgl64.Vec4 { return toClip.Mul4x1(lens.Homogeneous(v, w)) }
	p.device.DrawQuad(shader, at(q.corner, 1), at(q.across, 0), at(q.down, 0))
}

// fill runs a shader over the whole tile.
func (p *pass) fill(shader *gpu.Program) {
	unchanged := mgl64.Ident4()
	p.drawQuad(shader, &unchanged, wholeClipSpace)
}
