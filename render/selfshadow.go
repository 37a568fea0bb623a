package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// shadowMap is the depth of the models as the light sees them.
type shadowMap struct {
	gpu.Objects
	gpu.Canvas
	toShadow mgl64.Mat4
	texel    float64 // in world units
}

func (s *shadowMap) resize(side int) {
	if side == s.Size.X {
		return
	}
	s.Release()
	texture := s.NewTexture(gl.TEXTURE_2D)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT16, int32(side), int32(side), 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, nil)
	gpu.SetSampling(gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_FUNC, gl.LEQUAL)
	s.Canvas = s.CanvasOf(texture, gl.TEXTURE_2D, gl.DEPTH_ATTACHMENT, image.Pt(side, side))
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

func (s *shadowMap) bind(shader *gpu.Program) {
	gpu.BindTexture(gpu.ShadowUnit, s.Texture)
	shader.SetMatrix("toShadow", s.toShadow[:])
	shader.SetFloat("shadowTexel", s.texel)
}

// aim fits the map round a box in the light's space and returns the matrix to draw it with. The size moves in steps
// and the position by whole texels, so that shadows do not crawl as the model moves. The rim is left clear,
// which makes everything outside the map lit.
func (s *shadowMap) aim(toLight rig.Transform, casters bounds.Box) mgl64.Mat4 {
	size := casters.High.Sub(casters.Low)
	width := math.Exp2(math.Ceil(4*math.Log2(1.02*max(size.X, size.Y, 1e-6))) / 4)
	s.texel = width / float64(s.Size.X)
	centre := casters.Low.Lerp(casters.High, 0.5)
	x, y := math.Round(centre.X/s.texel)*s.texel, math.Round(centre.Y/s.texel)*s.texel
	toClip := mgl64.Scale3D(2/width, 2/width, 2/(size.Z+width/10)).
		Mul4(mgl64.Translate3D(-x, -y, -centre.Z)).Mul4(lens.Matrix(toLight))
	s.toShadow = mgl64.Translate3D(0.5, 0.5, 0.5).Mul4(mgl64.Scale3D(0.5, 0.5, 0.5)).Mul4(toClip)
	return toClip
}

// drawShadowMap reports whether there is a self shadow.
func (p *pass) drawShadowMap() bool {
	if !p.options.SelfShadow.apply(p.frame.Look.SelfShadow) {
		return false
	}
	toLight := rig.Transform{Rot: rig.Arc(p.frame.Light.Toward, rig.Vec3{Z: -1})}
	casters := bounds.Empty()
	for i := range p.figures {
		if f := &p.figures[i]; f.castsShadows() {
			for j := range f.hulls {
				casters = casters.Union(f.hulls[j].BoxIn(toLight))
			}
		}
	}
	if casters.Empty() {
		return false
	}
	side := 2048
	if p.options.Height > 1200 {
		side = 4096
	}
	s := &p.shadowMap
	s.resize(min(side, p.maxSide))
	toClip := s.aim(toLight, casters)
	gpu.BindTexture(gpu.ShadowUnit, 0)
	s.Bind()
	gl.ClearDepth(1)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	p.skinFigures()
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1.5, 2)
	for i := range p.figures {
		if f := &p.figures[i]; f.castsShadows() {
			p.drawCaster(f, &toClip)
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Disable(gl.DEPTH_TEST)
	return true
}

func (p *pass) drawCaster(f *figure, toClip *mgl64.Mat4) {
	gl.BindVertexArray(f.drawInput)
	for i := range f.parts {
		a := &f.parts[i]
		if !a.source.CastsShadow || a.source.Primitive != rig.Triangles {
			continue
		}
		cutout := a.base != nil && !a.base.opaque
		if cutout {
			a.base.bindAs(gpu.BaseUnit, access{repeat: a.repeats})
		}
		p.useFlat(shaders.Cutout.When(cutout)).SetMatrix("toClip", toClip[:])
		p.drawTriangles(a)
	}
}
