package render

import (
	"image"
	"math"
	"slices"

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

// shadows says which shadows the models' surfaces show.
type shadows struct {
	self  bool // MMD's
	stage bool // scenery casts some of that
	soft  bool // the look's, which the characters take in place of MMD's
}

func (s shadows) receivedBy(f *figure, a *part, shiny bool) shaders.Features {
	switch {
	case !a.source.ReceivesShadow:
	case s.soft && f.castsShadows():
		return shaders.SoftShadow | shaders.StageShadow.When(s.stage)
	case s.self && (a.toon != nil || shiny || !f.Toon):
		return shaders.SelfShadow | shaders.StageShadow.When(s.stage)
	}
	return 0
}

// penumbra is the radius, in units, over which a soft shadow ends on a standard model.
const penumbra = 0.11

func (p *pass) bindShadows(shader *gpu.Program, used shaders.Features, f *figure) {
	if s := &p.shadowMap; used&(shaders.SelfShadow|shaders.SoftShadow) != 0 {
		shader.SetTexture("shadowMap", s.Texture)
		shader.SetMatrix("toShadow", s.toShadow[:])
		shader.SetFloat("shadowTexel", s.texel)
	}
	if s := &p.stageShadowMap; used&shaders.StageShadow != 0 {
		shader.SetTexture("stageShadowMap", s.Texture)
		shader.SetMatrix("toStageShadow", s.toShadow[:])
		shader.SetFloat("stageShadowTexel", s.texel)
	}
	if used&shaders.SoftShadow != 0 {
		radius := penumbra * f.size()
		shader.SetFloat("shadowTexel", max(p.shadowMap.texel, radius/2))
		shader.SetVec2("softShadow", mgl64.Vec2{radius / p.shadowMap.width(), p.look.SoftShadow})
		shader.SetPoint("face", lens.Homogeneous(f.face()))
	}
}

func (s *shadowMap) width() float64 { return s.texel * float64(s.Size.X) }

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

// stageReach is how far from the subject, in units, scenery casts shadows. A sky dome lies beyond it.
const stageReach = 100

// drawShadowMaps draws one map fitted closely round the characters and, if scenery casts too, a wide one for that.
func (p *pass) drawShadowMaps() {
	self := p.frame.Look.SelfShadow
	if !self && !(p.look.SoftShadow > 0) {
		return
	}
	toLight := rig.Transform{Rot: rig.Arc(p.frame.Light.Toward, rig.Vec3{Z: -1})}
	near := func(f *figure) bool { return f.castsShadows() || !f.Scenery && f.Model.Materials[0].Accessory }
	stage := func(f *figure) bool {
		return f.Scenery && slices.ContainsFunc(f.parts, func(a part) bool { return a.source.CastsShadow })
	}
	centre := toLight.Apply(p.footing())
	casters := p.hullsOf(near).boxIn(toLight)
	p.shadows.stage = self && !p.hullsOf(stage).boxIn(toLight).Empty()
	if casters.Empty() && !p.shadows.stage {
		return
	} else if casters.Empty() {
		casters = casters.With(centre)
	}
	p.shadows.self, p.shadows.soft = self, p.look.SoftShadow > 0
	side := 2048
	if p.options.Height > 1200 {
		side = 4096
	}
	if p.shadows.stage {
		p.drawShadowMap(&p.stageShadowMap, side, toLight, bounds.Of(centre, centre).Grown(stageReach*p.subjectSize()), stage)
	}
	if p.shadows.soft { // its few reads are smooth only if each covers a good part of the penumbra
		texel, size := penumbra*p.subjectSize()/2, casters.High.Sub(casters.Low)
		side = int(mgl64.Clamp(math.Exp2(math.Round(math.Log2(max(size.X, size.Y)/texel))), 512, 2048))
		casters = casters.Grown(3 * penumbra * p.subjectSize())
	}
	p.drawShadowMap(&p.shadowMap, side, toLight, casters, near)
}

func (p *pass) drawShadowMap(s *shadowMap, side int, toLight rig.Transform, region bounds.Box, casts func(*figure) bool) {
	s.resize(min(side, p.maxSide))
	toClip := s.aim(toLight, region)
	gpu.BindTexture(gpu.ShadowUnit, 0)
	gpu.BindTexture(gpu.StageShadowUnit, 0)
	s.Bind()
	gl.ClearDepth(1)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	p.skinFigures()
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1.5, 2)
	for i := range p.figures {
		if f := &p.figures[i]; casts(f) {
			p.drawCaster(f, &toClip)
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Disable(gl.DEPTH_TEST)
}

func (p *pass) drawCaster(f *figure, toClip *mgl64.Mat4) {
	gl.BindVertexArray(f.drawInput)
	for i := range f.parts {
		a := &f.parts[i]
		onGround := p.shadows.soft && !f.Scenery && a.source.GroundShadow // the soft one on the floor is read from this map
		if !a.source.CastsShadow && !onGround || a.source.Primitive != rig.Triangles || f.Scenery && a.Diffuse[3] < 0.5 {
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
