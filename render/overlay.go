package render

import (
	"image/color"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/render/internal/sketch"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

// outlineColor goes round text and dots, which makes bright colours legible on white.
var outlineColor = color.NRGBA{16, 18, 28, 235}

var (
	textColor  = color.NRGBA{255, 255, 255, 255}
	plateColor = color.NRGBA{16, 18, 28, 200}
)

// diagram is the overlays of one picture, in its final pixels.
type diagram struct {
	*sketch.Sketch
	layout  sketch.Layout
	lens    Lens
	options *Options
	scale   float64
}

// subject is a model with the pose that the picture shows.
type subject struct {
	*scene.Model
	figure *scene.Figure
	bounds box          // at rest
	groups []*sim.Group // as Groups, with nil for those that are not simulated
}

func (s *subject) joint(bone int) rig.Vec3 { return s.figure.Place(s.figure.Bones[bone].Pos) }

func (s *subject) height() float64 { return max(s.bounds.high.Y-s.bounds.low.Y, 1e-3) }

// centre returns the bone that carries the body about, or rig.None.
func (s *subject) centre() int { return s.figure.Model.Skeleton.Humanoid().Centre }

// crown returns the top of the model as if it stood upright where it is now. Unlike its head, this does not bob.
func (s *subject) crown() rig.Vec3 {
	top := s.bounds.low.Lerp(s.bounds.high, 0.5)
	if centre := s.centre(); centre != rig.None {
		top = s.figure.Bones[centre].Pos
	}
	top.Y = s.bounds.high.Y
	return s.figure.Place(top)
}

// sketchOverlays builds the batch that every tile draws.
func (p *pass) sketchOverlays() {
	o := &p.options
	size := sketch.Point{float64(o.Width), float64(o.Height)}
	p.batch.Begin(size)
	p.batch.Atlas.UseFonts(o.fonts())
	if o.Scene == nil || o.Overlays == 0 && len(o.Marks) == 0 {
		return
	}
	d := diagram{Sketch: &p.batch.Sketch, lens: NewLens(p.frame.Camera, size[0], size[1]), options: o, scale: o.scale()}
	d.layout = sketch.Layout{Size: size, Gap: 3 * d.scale}
	subjects := p.subjects()
	var legends []legend
	if o.Overlays&BoneOverlay != 0 {
		legends = d.placeLegends(subjects) // first, so that other labels keep clear of them
		for i := range subjects {
			d.skeleton(&subjects[i])
		}
	}
	if o.Overlays&PhysicsOverlay != 0 {
		d.physics(subjects, float64(o.Scene.Now())/scene.StepsPerSecond)
	}
	if o.Overlays&IKOverlay != 0 {
		for i := range subjects {
			d.controllers(&subjects[i])
		}
	}
	if d.marks(); o.Overlays != 0 {
		d.selectedBone(subjects)
	}
	for i := range legends {
		d.legend(&legends[i], len(legends) > 1)
	}
	p.batch.upload(p.Renderer)
}

func (p *pass) subjects() (subjects []subject) {
	for i := range p.frame.Figures {
		figure := &p.frame.Figures[i]
		if m := p.options.Scene.Model(figure.Alias); m != nil && m.Rig() == figure.Model {
			s := subject{m, figure, p.mesh(figure.Model).bounds, make([]*sim.Group, len(m.Groups()))}
			for index, chains := range m.Groups() {
				if chains.Enabled() && p.options.Scene.Physics() {
					s.groups[index] = chains.Sim()
				}
			}
			subjects = append(subjects, s)
		}
	}
	return subjects
}

// batch is a sketch with its copy in OpenGL.
type batch struct {
	sketch.Sketch
	input, buffer, atlas uint32
	atlasVersion         int
}

func (b *batch) upload(r *Renderer) {
	if b.input == 0 {
		var v sketch.Vertex
		const stride = unsafe.Sizeof(v)
		b.input, b.buffer, b.atlas = r.own.vertexArray(), r.own.buffer(0, nil, gl.STREAM_DRAW), r.own.texture(gl.TEXTURE_2D)
		setSampling(gl.NEAREST, gl.NEAREST, gl.CLAMP_TO_EDGE)
		floatAttribute(0, b.buffer, 2, stride, unsafe.Offsetof(v.Position))
		floatAttribute(1, b.buffer, 2, stride, unsafe.Offsetof(v.Local))
		floatAttribute(2, b.buffer, 4, stride, unsafe.Offsetof(v.Shape))
		gl.EnableVertexAttribArray(3)
		gl.VertexAttribPointerWithOffset(3, 4, gl.UNSIGNED_BYTE, true, int32(stride), unsafe.Offsetof(v.Color))
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, byteSize(b.Vertices), address(b.Vertices), gl.STREAM_DRAW)
	if b.atlasVersion != b.Atlas.Version {
		b.atlasVersion = b.Atlas.Version
		bindTexture(uploadUnit, b.atlas)
		rows := int32(len(b.Atlas.Pix) / sketch.AtlasWidth)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, sketch.AtlasWidth, rows, 0, gl.RED, gl.UNSIGNED_BYTE, address(b.Atlas.Pix))
	}
}

func (p *pass) drawOverlays() {
	b := &p.batch
	if len(b.Vertices) == 0 {
		return
	}
	shader := p.use(programKey{vertex: "sketch.vert", fragment: "sketch.frag"})
	toClip := p.crop.Mul4(mgl64.Ortho2D(0, float64(p.options.Width), float64(p.options.Height), 0))
	shader.setMatrix("toClip", toClip[:])
	shader.setFloat("sharpness", float64(p.options.Supersample))
	bindTexture(baseUnit, b.atlas)
	gl.Enable(gl.BLEND)
	gl.BindVertexArray(b.input)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(b.Vertices)))
}

func faded(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(math.Round(float64(c.A) * mgl64.Clamp(share, 0, 1)))
	return c
}

// palette tells groups and controllers apart. It avoids the legend's green, cyan and pink, and shows on white and on black.
var palette = [...]color.NRGBA{
	{255, 140, 0, 255}, {60, 130, 255, 255}, {30, 175, 110, 255}, {170, 100, 255, 255}, {215, 180, 0, 255}, {190, 110, 80, 255},
}
