package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/shaders"
)

// layer is where the models are drawn, anti-aliased and over nothing. It covers only the pixels that they can touch.
type layer struct {
	gpu.Objects
	gpu.Canvas
	sampling
	granted int // samples in each texel: a driver may give more than were asked for
}

// sampling is how a pixel gets several samples.
type sampling struct {
	samples int // in each texel
	// slanted gives a pixel 2×2 plain texels instead. Each row is shifted by half a texel, which puts the four samples
	// in four different columns as multisampling does. llvmpipe draws a character faster this way.
	slanted bool
}

// textureKind is addressed in texels either way, so that the layer's size cannot affect the rounding.
func (s sampling) textureKind() uint32 {
	if s.samples > 1 {
		return gl.TEXTURE_2D_MULTISAMPLE
	}
	return gl.TEXTURE_RECTANGLE
}

func (s sampling) newTexture(group *gpu.Objects, size image.Point, format, channels, kind uint32) uint32 {
	id := group.NewTexture(s.textureKind())
	if s.samples > 1 {
		gl.TexImage2DMultisample(s.textureKind(), int32(s.samples), format, int32(size.X), int32(size.Y), true)
	} else {
		gl.TexImage2D(s.textureKind(), 0, int32(format), int32(size.X), int32(size.Y), 0, channels, kind, nil)
	}
	return id
}

// density is the number of texels along a pixel's side.
func (s sampling) density() int {
	if s.slanted {
		return 2
	}
	return 1
}

// extent returns the texels that an area of that many pixels takes.
func (s sampling) extent(pixels image.Point) image.Point {
	if s.slanted {
		return image.Pt(2*pixels.X+pixels.Y, 2*pixels.Y)
	}
	return pixels
}

// slant takes the clip space of an area to that of its texels: the point (x, y), in pixels, to (2x + y - ½, 2y).
func slant(pixels image.Point) mgl64.Mat4 {
	width, height := 2*float64(pixels.X), float64(pixels.Y)
	m := mgl64.Ident4()
	m.SetRow(0, mgl64.Vec4{width, height, 0, -1}.Mul(1/(width+height)))
	return m
}

func (p *pass) sampling() sampling {
	samples := max(min(p.frame.Look.Samples, p.maxSamples), 1)
	// Scenery has large triangles, and for those multisampling is the faster.
	if samples > 1 && p.software && 3*max(p.target.Size().X, p.target.Size().Y) <= p.maxSide && !p.hasScenery() {
		return sampling{samples: 1, slanted: true}
	}
	return sampling{samples: samples}
}

func (p *pass) hasScenery() bool {
	return slices.ContainsFunc(p.figures, func(f figure) bool { return f.Scenery })
}

func (l *layer) close() {
	l.Release()
	*l = layer{Objects: l.Objects}
}

// reserve makes room for some texels, with enough to spare that a moving model seldom needs more.
func (l *layer) reserve(s sampling, needed, most image.Point) {
	size := needed.Add(needed.Div(8)).Add(image.Pt(32, 32))
	if l.Size == (image.Point{}) {
		size = needed // there may be no second picture
	}
	if s == l.sampling && l.Size.X*l.Size.Y < 3*size.X*size.Y {
		if needed.X <= l.Size.X && needed.Y <= l.Size.Y {
			return
		}
		size = image.Pt(max(size.X, l.Size.X), max(size.Y, l.Size.Y))
	}
	l.close()
	size = image.Pt(min(size.X, most.X), min(size.Y, most.Y))
	color := s.newTexture(&l.Objects, size, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE)
	l.sampling, l.Canvas = s, l.CanvasOf(color, s.textureKind(), gl.COLOR_ATTACHMENT0, size)
	depth := l.Create(gl.GenRenderbuffers, gl.DeleteRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, depth)
	l.granted = integer(gl.SAMPLES)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(l.granted), gl.DEPTH24_STENCIL8, int32(size.X), int32(size.Y))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth)
}

// drawModels puts the models and their shadows over the result.
func (p *pass) drawModels() {
	toTile := p.crop.Mul4(p.toWhole)
	area := p.modelArea(&toTile)
	if area.Empty() {
		return
	}
	l, s := &p.target.layer, p.sampling()
	p.unflushed = 0
	p.viewport, p.toClip = s.extent(area.Size()), cropTo(area, p.target.Size()).Mul4(toTile)
	if s.slanted {
		p.toClip = slant(area.Size()).Mul4(p.toClip)
	}
	l.reserve(s, p.viewport, s.extent(p.target.Size()))
	l.Bind()
	gl.Viewport(0, 0, int32(p.viewport.X), int32(p.viewport.Y))
	bands := p.bands(area, &toTile)
	p.clearLayer(area.Size(), bands)
	p.skinFigures()
	p.fillLayer()

	p.target.result.Bind()
	gl.ActiveTexture(gl.TEXTURE0 + gpu.BaseUnit)
	gl.BindTexture(s.textureKind(), l.Texture)
	gl.Enable(gl.BLEND)
	gl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	shader := p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "resolve.frag", Samples: l.granted, Features: shaders.Slant.When(s.slanted)})
	gl.Uniform2f(shader.Location("origin"), float32(area.Min.X), float32(area.Min.Y))
	p.fillBands(shader, mgl64.Ident4(), area.Size(), bands)
	gl.BindTexture(s.textureKind(), 0)
}

// modelArea returns the pixels of the tile that models and their shadows can touch.
func (p *pass) modelArea(toTile *mgl64.Mat4) image.Rectangle {
	var covered bounds.Footprint
	p.eachHull(func(h *bounds.Hull) { covered.Add(h, toTile) })
	return covered.Pixels(p.target.Size(), p.edgeMargin())
}

// bands returns strips across an area, in its own pixels, outside which no model or shadow is. A figure and its
// shadow fill less than half of their rectangle, and a software renderer pays for each pixel cleared and resolved.
func (p *pass) bands(area image.Rectangle, toTile *mgl64.Mat4) []image.Rectangle {
	whole := image.Rectangle{Max: area.Size()}
	if !p.software {
		return []image.Rectangle{whole}
	}
	const height = 32
	bands, margin := make([]image.Rectangle, (area.Dy()+height-1)/height), p.edgeMargin()
	p.eachHull(func(h *bounds.Hull) {
		var covered bounds.Footprint
		covered.Add(h, toTile)
		part := covered.Pixels(p.target.Size(), margin).Sub(area.Min).Intersect(whole)
		for i := part.Min.Y / height; i*height < part.Max.Y; i++ {
			bands[i] = bands[i].Union(part.Intersect(image.Rect(0, i*height, area.Dx(), (i+1)*height)))
		}
	})
	return slices.DeleteFunc(bands, image.Rectangle.Empty)
}

// fillBands runs a shader over the bands of an area of that many pixels, on the far plane.
func (p *pass) fillBands(shader *gpu.Program, fromArea mgl64.Mat4, pixels image.Point, bands []image.Rectangle) {
	unit := rig.V(2/float64(pixels.X), 2/float64(pixels.Y), 0)
	for _, band := range bands {
		p.drawQuad(shader, &fromArea, quad{
			corner: rig.V(float64(band.Min.X)*unit.X-1, float64(band.Max.Y)*unit.Y-1, 1),
			across: rig.V(float64(band.Dx())*unit.X, 0, 0), down: rig.V(0, -float64(band.Dy())*unit.Y, 0),
		})
	}
}

func (p *pass) clearLayer(pixels image.Point, bands []image.Rectangle) {
	if !p.target.layer.slanted {
		gl.ClearColor(0, 0, 0, 0)
		gl.ClearDepth(1)
		gl.ClearStencil(0)
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
		return
	}
	// Less than half of a slanted layer is ever read, so that part is painted over. Only scenery needs the stencil.
	shader := p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "flat.frag"})
	shader.SetVec4("color", [4]float32{})
	gl.Disable(gl.BLEND)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.ALWAYS)
	p.fillBands(shader, slant(pixels), pixels, bands)
	gl.DepthFunc(gl.LEQUAL)
}

func (p *pass) fillLayer() {
	gl.Enable(gl.DEPTH_TEST)
	walled := p.drawStageDepth()
	// The shadow lies on the scenery, and under whatever of the other models can be seen through.
	p.drawFigures(true)
	gpu.Enable(gl.DEPTH_TEST, walled || p.hasScenery())
	p.drawGroundShadow(p.hasScenery())
	gl.Enable(gl.DEPTH_TEST)
	p.drawFigures(false)
	p.drawParticles()
	p.drawSigns()
	gl.Disable(gl.DEPTH_TEST)
	gpu.Cull(gl.NONE)
}

func (p *pass) drawFigures(scenery bool) {
	onlyScenery := !slices.ContainsFunc(p.frame.Figures, func(f scene.Figure) bool { return !f.Scenery })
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
