package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// layer is where the models are drawn, anti-aliased and over nothing. It covers only the pixels that they can touch.
type layer struct {
	gpu.Objects
	gpu.Canvas
	sampling
	depth   uint32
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
	l.granted = integer(gl.SAMPLES)
	l.depth = s.newTexture(&l.Objects, size, gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, s.textureKind(), l.depth, 0)
}

// placeLayer fits the layer round what is drawn in this tile.
func (p *pass) placeLayer() {
	toTile := p.crop.Mul4(p.toWhole)
	if p.area = p.modelArea(&toTile); p.area.Empty() {
		return
	}
	s := p.sampling()
	p.viewport, p.toClip = s.extent(p.area.Size()), cropTo(p.area, p.target.Size()).Mul4(toTile)
	if s.slanted {
		p.toClip = slant(p.area.Size()).Mul4(p.toClip)
	}
	p.target.layer.reserve(s, p.viewport, s.extent(p.target.Size()))
}

// hulls visits some hulls.
type hulls func(visit func(*bounds.Hull))

// depthUse says whether a round of drawing starts the layer, or goes behind and before what earlier rounds drew.
type depthUse bool

const (
	clearDepth depthUse = true
	keepDepth  depthUse = false
)

// throughLayer lays what draw makes over a canvas, anti-aliased. It must stay within the hulls. It returns the pixels touched.
func (p *pass) throughLayer(over gpu.Canvas, within hulls, depth depthUse, draw func()) (touched image.Rectangle) {
	if p.area.Empty() {
		return touched
	}
	l, bands := &p.target.layer, p.bands(within)
	l.Bind()
	gl.Viewport(0, 0, int32(p.viewport.X), int32(p.viewport.Y))
	p.unflushed = 0
	p.clearLayer(bands, depth)
	p.skinFigures()
	gl.Enable(gl.DEPTH_TEST)
	draw()
	gl.Disable(gl.DEPTH_TEST)
	gpu.Cull(gl.NONE)

	over.Bind()
	gl.Enable(gl.BLEND)
	p.readLayer(l.Texture, bands, p.layerReader("resolve.frag", 0))
	for _, band := range bands {
		touched = touched.Union(band.Add(p.area.Min))
	}
	return touched
}

// layerReader returns a program that reads the samples of the layer as resolve.frag does.
func (p *pass) layerReader(fragment string, features shaders.Features) *gpu.Program {
	l := &p.target.layer
	return p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: fragment, Samples: l.granted, Features: features | shaders.Slant.When(l.slanted)})
}

// readLayer runs such a program on the layer's colour or depth, over some bands of the bound canvas.
func (p *pass) readLayer(texture uint32, bands []image.Rectangle, shader *gpu.Program) {
	kind := p.target.layer.textureKind()
	gl.ActiveTexture(gl.TEXTURE0 + gpu.BaseUnit)
	gl.BindTexture(kind, texture)
	gl.Viewport(int32(p.area.Min.X), int32(p.area.Min.Y), int32(p.area.Dx()), int32(p.area.Dy()))
	shader.SetVec2("origin", mgl64.Vec2{float64(p.area.Min.X), float64(p.area.Min.Y)})
	p.fillBands(shader, mgl64.Ident4(), bands)
	gl.BindTexture(kind, 0)
}

// modelArea returns the pixels of the tile that models and their shadows can touch.
func (p *pass) modelArea(toTile *mgl64.Mat4) image.Rectangle {
	var covered bounds.Footprint
	p.eachHull(func(h *bounds.Hull) { covered.Add(h, toTile) })
	return covered.Pixels(p.target.Size(), p.edgeMargin())
}

// bands returns strips across the layer's area, in its own pixels, that contain some hulls. A figure and its
// shadow fill less than half of their rectangle, and a software renderer pays for each pixel cleared and resolved.
func (p *pass) bands(within hulls) []image.Rectangle {
	area, toTile := p.area, p.crop.Mul4(p.toWhole)
	whole := image.Rectangle{Max: area.Size()}
	if !p.software {
		return []image.Rectangle{whole}
	}
	const height = 32
	bands, margin := make([]image.Rectangle, (area.Dy()+height-1)/height), p.edgeMargin()
	within(func(h *bounds.Hull) {
		var covered bounds.Footprint
		covered.Add(h, &toTile)
		part := covered.Pixels(p.target.Size(), margin).Sub(area.Min).Intersect(whole)
		for i := part.Min.Y / height; i*height < part.Max.Y; i++ {
			bands[i] = bands[i].Union(part.Intersect(image.Rect(0, i*height, area.Dx(), (i+1)*height)))
		}
	})
	return slices.DeleteFunc(bands, image.Rectangle.Empty)
}

// fillBands runs a shader over bands of the layer's area, on the far plane.
func (p *pass) fillBands(shader *gpu.Program, fromArea mgl64.Mat4, bands []image.Rectangle) {
	unit := rig.V(2/float64(p.area.Dx()), 2/float64(p.area.Dy()), 0)
	for _, band := range bands {
		p.drawQuad(shader, &fromArea, quad{
			corner: rig.V(float64(band.Min.X)*unit.X-1, float64(band.Max.Y)*unit.Y-1, 1),
			across: rig.V(float64(band.Dx())*unit.X, 0, 0), down: rig.V(0, -float64(band.Dy())*unit.Y, 0),
		})
	}
}

func (p *pass) clearLayer(bands []image.Rectangle, depth depthUse) {
	l := &p.target.layer
	if !l.slanted {
		gl.ClearColor(0, 0, 0, 0)
		gl.ClearDepth(1)
		gl.ClearStencil(0)
		if depth == clearDepth {
			gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
		} else {
			gl.Clear(gl.COLOR_BUFFER_BIT)
		}
		return
	}
	// Less than half of a slanted layer is ever read, so that part is painted over. Only scenery needs the stencil.
	shader := p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "flat.frag"})
	shader.SetVec4("color", [4]float32{})
	gl.Disable(gl.BLEND)
	gpu.Enable(gl.DEPTH_TEST, depth == clearDepth)
	gl.DepthFunc(gl.ALWAYS)
	p.fillBands(shader, slant(p.area.Size()), bands)
	gl.DepthFunc(gl.LEQUAL)
}
