package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// lowestSun is the height of the light's direction below which shadows would be endless.
const lowestSun = 0.02

// groundShadow is the models flattened onto the floor along the light.
type groundShadow struct {
	flatten mgl64.Mat4
	hulls   []bounds.Hull // none when there is no shadow
}

func (f *figure) castsShadows() bool { return f.Toon && !f.Scenery }

func (p *pass) planGroundShadow(room []bounds.Hull) groundShadow {
	s := groundShadow{hulls: room[:0]}
	sun := p.frame.Light.Toward.Unit()
	if !(p.frame.Look.ShadowDensity > 0) || sun.Y < lowestSun || p.options.Wireframe || p.options.NoGroundShadow || !p.faces(floorOf(gridSize)) {
		return s
	}
	s.flatten = mgl64.Ident4()
	s.flatten.SetCol(1, mgl64.Vec4{-sun.X / sun.Y, 0, -sun.Z / sun.Y, 0})
	for i := range p.figures {
		if !p.figures[i].castsShadows() {
			continue
		}
		for _, h := range p.figures[i].hulls {
			for j, corner := range h {
				h[j] = corner.Sub(sun.Scale(corner.Y / sun.Y))
			}
			s.hulls = append(s.hulls, h)
		}
	}
	if p.look.SoftShadow > 0 {
		floor := bounds.Empty()
		for i := range s.hulls {
			floor = floor.Union(s.hulls[i].BoxIn(rig.Identity()))
		}
		if margin := rig.V(1, 0, 1).Scale(p.groundPenumbra() / sun.Y); !floor.Empty() {
			s.hulls = append(s.hulls[:0], bounds.Of(floor.Low.Sub(margin), floor.High.Add(margin)).Moved(rig.Identity()))
		}
	}
	return s
}

func (p *pass) groundPenumbra() float64 { return 3.5 * penumbra * p.look.SoftShadow * p.subjectSize() }

// drawSoftGroundShadow reads the characters' shadow map over the one rectangle of floor that holds their shadows.
func (p *pass) drawSoftGroundShadow() {
	h, s := &p.groundShadow.hulls[0], &p.shadowMap
	floor := quad{h[0], h[1].Sub(h[0]), h[4].Sub(h[0])}
	inMap := func(v rig.Vec3, w float64) mgl64.Vec3 { return s.toShadow.Mul4x1(lens.Homogeneous(v, w)).Vec3() }
	toShadow := mgl64.Mat3FromCols(inMap(floor.across, 0), inMap(floor.down, 0), inMap(floor.corner, 1))
	shader := p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "ground.frag"})
	shader.SetTexture("shadowMap", s.Texture)
	shader.SetMatrix("toShadow", toShadow[:])
	shader.SetFloat("radius", p.groundPenumbra()/s.width())
	shader.SetFloat("density", min(p.frame.Look.ShadowDensity, 1)*min(p.castersByStrength(true)[0].Opacity, 1))
	gpu.Cull(gl.NONE)
	gl.Enable(gl.BLEND)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	p.drawQuad(shader, &p.toClip, floor)
	gl.Disable(gl.POLYGON_OFFSET_FILL)
}

// drawGroundShadow darkens each sample once. Where nothing is drawn yet, writing one colour again and again does that.
func (p *pass) drawGroundShadow(overScenery bool) {
	if len(p.groundShadow.hulls) == 0 {
		return
	}
	gl.DepthMask(false)
	defer gl.DepthMask(true)
	gl.PolygonOffset(-2, -16)
	if p.shadows.soft {
		p.drawSoftGroundShadow()
		return
	}
	shader := p.useFlat(shaders.AboveFloor)
	toClip := p.toClip.Mul4(p.groundShadow.flatten)
	shader.SetMatrix("toClip", toClip[:])
	gl.StencilFunc(gl.EQUAL, 0, 0xFF)
	gl.StencilOp(gl.KEEP, gl.KEEP, gl.INCR)
	switches := []uint32{gl.POLYGON_OFFSET_FILL, gl.CLIP_DISTANCE0, gl.BLEND, gl.STENCIL_TEST}
	gl.Disable(gl.BLEND)
	if !overScenery {
		switches = switches[:2]
	}
	for _, capability := range switches {
		gl.Enable(capability)
	}
	for _, f := range p.castersByStrength(overScenery) {
		shader.SetVec4("color", [4]float32{3: float32(min(p.frame.Look.ShadowDensity, 1) * min(f.Opacity, 1))})
		gl.BindVertexArray(f.drawInput)
		for j := range f.parts {
			if a := &f.parts[j]; a.source.GroundShadow {
				gpu.Cull(a.shadowCulling())
				p.drawTriangles(a)
			}
		}
	}
	for _, capability := range switches {
		gl.Disable(capability)
	}
}

// shadowCulling halves the work of a dense, one-sided solid: its author has made it look whole from
// every side, so the faces that the light sees already make all of its shadow.
func (a *part) shadowCulling() uint32 {
	if a.solid && !a.source.TwoSided {
		return gl.BACK
	}
	return gl.NONE
}

// castersByStrength orders figures so that a fading shadow never replaces a full one.
func (p *pass) castersByStrength(firstWins bool) (casters []*figure) {
	for i := range p.figures {
		if p.figures[i].castsShadows() {
			casters = append(casters, &p.figures[i])
		}
	}
	slices.SortStableFunc(casters, func(a, b *figure) int { return cmp.Compare(a.Opacity, b.Opacity) })
	if firstWins {
		slices.Reverse(casters)
	}
	return casters
}
