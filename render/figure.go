package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// edgeShare is the width of an edge of size 1, as a share of the picture's height.
const edgeShare = 1.0 / 640

// unbrokenEdge is the width, in pixels, below which a line falls between samples. Thinner ones are widened toward it.
const unbrokenEdge = 0.55

// figure is a display.Figure that is posed and ready to draw.
type figure struct {
	*display.Figure
	*instance
	parts []part
	glows bool
}

// part is a visible material.
type part struct {
	source *rig.Material
	*material
	traits
	base, sphere, toon *texture // or nil
	opaque             bool
	edgeSize           float64 // 0 without an edge
	glow               rig.Vec3
}

func (p *pass) addFigure(source *display.Figure, occurrence int) {
	model := source.Model
	if len(model.Indices) == 0 {
		return
	}
	f, shared := figure{Figure: source}, p.mesh(model)
	f.instance = p.instances.get(instanceKey{model, occurrence}, func() *instance { return newInstance(p.device.Group(), shared) })
	f.pose(source)
	for i := range model.Materials {
		// Made even when unseen, which keeps its textures for when it shows again.
		part := p.newPart(&f, i)
		if part.Diffuse[3] > 0 && part.source.IndexCount > 0 && !source.Hides(i) {
			f.parts = append(f.parts, part)
		}
	}
	if source.Opacity > 0 && len(f.parts) > 0 {
		p.figures = append(p.figures, f)
	}
}

func (p *pass) newPart(f *figure, index int) part {
	find := func(slot int, use textureUse) *texture {
		if slot < 0 || slot >= len(f.Textures) {
			return nil
		}
		return p.texture(f.Textures[slot], use)
	}
	source := &f.Model.Materials[index]
	a := part{source: source, material: &f.materials[index], base: find(source.Texture, asPicture), traits: f.mesh.traits[index]}
	if source.SphereMode != rig.SphereOff && (source.SphereMode != rig.SphereExtraUV || f.Model.ExtraUV != nil) {
		a.sphere = find(source.Sphere, asSphere)
	}
	if toon := find(source.Toon, asRamp); f.Toon && toon != nil && (!toon.white || a.toonTint != noTint) {
		a.toon = toon
	}
	// PMD files ask for two sides with an alpha such as 0.999, which eight bits cannot tell from 1.
	a.opaque = a.Diffuse[3] > 1-0.5/255 && (a.base == nil || a.base.opaque) && (a.sphere == nil || a.sphere.opaque) && !f.colorsVertices(source)
	if f.Toon && !f.Scenery && source.Edge && source.Primitive == rig.Triangles && a.EdgeColor[3] > 0 && !p.options.Wireframe {
		size := max(float64(a.EdgeSize)*p.frame.Look.EdgeWidth, 0)
		a.edgeSize = max(size, min(2*size, unbrokenEdge/(edgeShare*float64(p.options.Height))))
	}
	return a
}

func (f *figure) colorsVertices(m *rig.Material) bool { return m.VertexColor && f.Model.ExtraUV != nil }

// edgeMargin returns how many pixels edges can reach beyond the hulls, with room for perspective.
func (p *pass) edgeMargin() float64 {
	widest := 0.0
	for _, f := range p.figures {
		for i := range f.parts {
			widest = max(widest, f.parts[i].edgeSize*f.mesh.edgeScale)
		}
	}
	return 2 + 3*widest*edgeShare*p.lens.Height
}

// skinFigures follows a clear, which a software renderer's threads can then work on meanwhile.
func (p *pass) skinFigures() {
	if p.software {
		gl.Flush()
	}
	for i := range p.figures {
		p.figures[i].skin(p.Renderer)
	}
}

func (p *pass) drawFigure(f *figure) {
	gl.BindVertexArray(f.drawInput)
	if f.Opacity < 1 {
		// With its depth laid down first, a fading model shows its surface and not its insides.
		gpu.WriteColor(false)
		for i := range f.parts {
			if a := &f.parts[i]; a.opaque {
				p.drawSurface(f, a, shaders.BehindVeil.When(p.mayVeil(f, a)))
				p.drawEdge(f, a)
			}
		}
		gpu.WriteColor(true)
	}
	for i := range f.parts {
		p.drawSurface(f, &f.parts[i], shaders.BehindVeil.When(p.mayVeil(f, &f.parts[i])))
		p.drawEdge(f, &f.parts[i])
	}
}

func (p *pass) surfaceFeatures(f *figure, a *part) shaders.Features {
	mode, shiny := a.source.SphereMode, a.Shininess > 0 && a.Specular != [3]float32{}
	return shaders.Texture.When(a.base != nil) |
		shaders.SphereMultiply.When(a.sphere != nil && mode != rig.SphereAdd) |
		shaders.SphereAdd.When(a.sphere != nil && mode == rig.SphereAdd) |
		shaders.SphereExtraUV.When(a.sphere != nil && mode == rig.SphereExtraUV) |
		shaders.Toon.When(a.toon != nil) |
		shaders.PlainLight.When(!f.Toon) |
		shaders.Specular.When(shiny) |
		shaders.Accessory.When(!f.Toon && a.source.Accessory) |
		p.shadows.receivedBy(f, a, shiny) |
		shaders.Glow.When(a.glow != rig.Vec3{}) |
		shaders.VertexColor.When(f.colorsVertices(a.source)) |
		shaders.Tint.When(a.baseTint != noTint || a.sphereTint != noTint || a.toonTint != noTint) |
		shaders.Blend.When(!a.opaque || f.Opacity < 1)
}

func (p *pass) drawSurface(f *figure, a *part, veil shaders.Features) {
	used := p.surfaceFeatures(f, a) | veil
	shader := p.device.Use(gpu.Key{Vertex: "surface.vert", Fragment: "surface.frag", Features: used})
	p.setView(shader, used)
	a.setMaterial(shader, used, p.target.layer.slanted)
	shader.SetFloat("opacity", min(f.Opacity, 1))
	p.bindShadows(shader, used, f)
	if veil != 0 {
		shader.SetPoint("veilPlane", p.veilPlane)
		shader.SetFloat("veilLight", 1-spotlightDarkness*p.look.Spotlight)
	}
	gpu.Enable(gl.BLEND, used&shaders.Blend != 0)
	p.drawPrimitives(f, a)
}

func (p *pass) drawPrimitives(f *figure, a *part) {
	mode := uint32(gl.FILL)
	switch {
	case a.source.Primitive == rig.Points:
		mode = gl.POINT
		gl.PointSize(float32(p.options.Supersample * p.target.layer.density()))
	case a.source.Primitive == rig.Lines || p.options.Wireframe:
		mode = gl.LINE
	}
	if a.source.TwoSided || a.source.Primitive != rig.Triangles {
		gpu.Cull(gl.NONE)
	} else {
		gpu.Cull(gl.BACK)
	}
	gl.PolygonMode(gl.FRONT_AND_BACK, mode)
	p.drawVisible(f, a)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
}

func (p *pass) setView(shader *gpu.Program, used shaders.Features) {
	shader.SetMatrix("toClip", p.toClip[:])
	shader.SetVec3("toLight", p.frame.Light.Toward.Unit().Narrow())
	shader.SetVec3("lightColor", p.frame.Light.Color)
	if used&(shaders.SphereMultiply|shaders.SphereAdd) != 0 {
		toEye := lens.Matrix(p.lens.ToEye).Mat3()
		shader.SetMatrix("toEye", toEye[:])
	}
	if p.lens.View.Orthographic {
		shader.SetPoint("eye", lens.Homogeneous(p.lens.Forward().Scale(-1), 0))
	} else {
		shader.SetPoint("eye", lens.Homogeneous(p.lens.View.Eye.Pos, 1))
	}
}

func (a *part) setMaterial(shader *gpu.Program, used shaders.Features, supersampled bool) {
	shader.SetVec3("ambient", a.Ambient)
	shader.SetVec3("glow", a.glow.Narrow())
	shader.SetVec4("diffuse", a.Diffuse)
	shader.SetVec4("specular", [4]float32{a.Specular[0], a.Specular[1], a.Specular[2], a.Shininess})
	if a.base != nil {
		a.base.bindAs(gpu.BaseUnit, access{a.repeats, supersampled})
	}
	if a.sphere != nil {
		a.sphere.bindAs(gpu.SphereUnit, access{used&shaders.SphereExtraUV != 0, supersampled})
	}
	if a.toon != nil {
		a.toon.bind(gpu.ToonUnit)
		shader.SetVec3("toonShade", a.toon.shade)
	}
	if used&shaders.Tint == 0 {
		return
	}
	set := func(name string, t tint, neutral float32) {
		scale, bias := t.affine(neutral)
		shader.SetVec3(name+".scale", scale)
		shader.SetVec3(name+".bias", bias)
	}
	set("baseTint", a.baseTint, 1)
	set("toonTint", a.toonTint, 1)
	if used&shaders.SphereAdd != 0 {
		set("sphereTint", a.sphereTint, 0)
	} else {
		set("sphereTint", a.sphereTint, 1)
	}
}

func (p *pass) drawEdge(f *figure, a *part) {
	if a.edgeSize == 0 {
		return
	}
	shader := p.useFlat(shaders.Edge)
	shader.SetMatrix("toClip", p.toClip[:])
	shader.SetFloat("edgeWidth", a.edgeSize*edgeShare*2*p.lens.Spread)
	color := [4]float32{3: min(a.EdgeColor[3], 1) * float32(min(f.Opacity, 1))}
	for i, value := range a.EdgeColor[:3] {
		color[i] = min(value, 1) * color[3]
	}
	shader.SetVec4("color", color)
	gpu.Enable(gl.BLEND, color[3] < 1)
	gpu.Cull(gl.FRONT)
	p.drawTriangles(a)
}

func (p *pass) useFlat(used shaders.Features) *gpu.Program {
	return p.device.Use(gpu.Key{Vertex: "flat.vert", Fragment: "flat.frag", Features: used})
}

func (p *pass) drawTriangles(a *part) { p.drawIndices(a.source.FirstIndex, a.source.IndexCount) }

func (p *pass) drawIndices(first, count int) {
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(count), gl.UNSIGNED_INT, uintptr(4*first))
	// A software renderer's threads start only at a flush. Regular ones let them work while this thread transforms vertices.
	const indicesPerFlush = 30000
	if p.unflushed += count; p.software && p.unflushed > indicesPerFlush {
		p.unflushed = 0
		gl.Flush()
	}
}
