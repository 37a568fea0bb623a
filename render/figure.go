package render

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

// edgeShare is the width of an edge of size 1, as a share of the picture's height.
const edgeShare = 1.0 / 640

// unbrokenEdge is the width, in pixels, below which a line falls between samples. Thinner ones are widened toward it.
const unbrokenEdge = 0.55

// figure is a scene.Figure that is posed and ready to draw.
type figure struct {
	*scene.Figure
	*instance
	parts []part
}

// part is a visible material.
type part struct {
	source *rig.Material
	*material
	traits
	base, sphere, toon *texture // or nil
	opaque             bool
	edgeSize           float64 // 0 without an edge
}

func (p *pass) addFigure(source *scene.Figure, occurrence int) {
	model := source.Model
	if len(model.Indices) == 0 {
		return
	}
	f, shared := figure{Figure: source}, p.mesh(model)
	f.instance = p.instances.get(instanceKey{model, occurrence}, func() *instance { return newInstance(p.device.group(), shared) })
	f.pose(source)
	hidden := p.options.Hidden[source.Alias]
	for i := range model.Materials {
		// Made even when unseen, which keeps its textures for when it shows again.
		part := p.newPart(&f, i)
		if part.Diffuse[3] > 0 && part.source.IndexCount > 0 && (i >= len(hidden) || !hidden[i]) {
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
		writeColor(false)
		for i := range f.parts {
			if a := &f.parts[i]; a.opaque {
				p.drawSurface(f, a)
				p.drawEdge(f, a)
			}
		}
		writeColor(true)
	}
	for i := range f.parts {
		p.drawSurface(f, &f.parts[i])
		p.drawEdge(f, &f.parts[i])
	}
}

func (p *pass) surfaceFeatures(f *figure, a *part) features {
	mode, shiny := a.source.SphereMode, a.Shininess > 0 && a.Specular != [3]float32{}
	return withTexture.when(a.base != nil) |
		withSphereMultiply.when(a.sphere != nil && mode != rig.SphereAdd) |
		withSphereAdd.when(a.sphere != nil && mode == rig.SphereAdd) |
		withSphereExtraUV.when(a.sphere != nil && mode == rig.SphereExtraUV) |
		withToon.when(a.toon != nil) |
		withPlainLight.when(!f.Toon) |
		withSpecular.when(shiny) |
		withSelfShadow.when(p.selfShadow && a.source.ReceivesShadow && (a.toon != nil || shiny || !f.Toon)) |
		withVertexColor.when(f.colorsVertices(a.source)) |
		withTint.when(a.baseTint != noTint || a.sphereTint != noTint || a.toonTint != noTint) |
		withBlend.when(!a.opaque || f.Opacity < 1)
}

func (p *pass) drawSurface(f *figure, a *part) {
	used := p.surfaceFeatures(f, a)
	shader := p.use(programKey{vertex: "surface.vert", fragment: "surface.frag", features: used})
	p.setView(shader, used)
	a.setMaterial(shader, used, p.target.layer.slanted)
	shader.setFloat("opacity", min(f.Opacity, 1))
	enable(gl.BLEND, used&withBlend != 0)

	mode := uint32(gl.FILL)
	switch {
	case a.source.Primitive == rig.Points:
		mode = gl.POINT
		gl.PointSize(float32(p.options.Supersample * p.target.layer.density()))
	case a.source.Primitive == rig.Lines || p.options.Wireframe:
		mode = gl.LINE
	}
	if a.source.TwoSided || a.source.Primitive != rig.Triangles {
		cull(gl.NONE)
	} else {
		cull(gl.BACK)
	}
	gl.PolygonMode(gl.FRONT_AND_BACK, mode)
	p.drawVisible(f, a)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
}

func (p *pass) setView(shader *program, used features) {
	shader.setMatrix("toClip", p.toClip[:])
	shader.setVec3("toLight", p.frame.Light.Toward.Unit().Narrow())
	shader.setVec3("lightColor", p.frame.Light.Color)
	if used&(withSphereMultiply|withSphereAdd) != 0 {
		toEye := lens.Matrix(p.lens.ToEye).Mat3()
		shader.setMatrix("toEye", toEye[:])
	}
	if p.lens.View.Orthographic {
		shader.setPoint("eye", lens.Homogeneous(p.lens.Forward().Scale(-1), 0))
	} else {
		shader.setPoint("eye", lens.Homogeneous(p.lens.View.Eye.Pos, 1))
	}
	if used&withSelfShadow != 0 {
		p.shadowMap.bind(shader)
	}
}

func (a *part) setMaterial(shader *program, used features, supersampled bool) {
	shader.setVec3("ambient", a.Ambient)
	shader.setVec4("diffuse", a.Diffuse)
	shader.setVec4("specular", [4]float32{a.Specular[0], a.Specular[1], a.Specular[2], a.Shininess})
	if a.base != nil {
		a.base.bindAs(baseUnit, access{a.repeats, supersampled})
	}
	if a.sphere != nil {
		a.sphere.bindAs(sphereUnit, access{used&withSphereExtraUV != 0, supersampled})
	}
	if a.toon != nil {
		a.toon.bind(toonUnit)
		shader.setVec3("toonShade", a.toon.shade)
	}
	if used&withTint == 0 {
		return
	}
	set := func(name string, t tint, neutral float32) {
		scale, bias := t.affine(neutral)
		shader.setVec3(name+".scale", scale)
		shader.setVec3(name+".bias", bias)
	}
	set("baseTint", a.baseTint, 1)
	set("toonTint", a.toonTint, 1)
	if used&withSphereAdd != 0 {
		set("sphereTint", a.sphereTint, 0)
	} else {
		set("sphereTint", a.sphereTint, 1)
	}
}

func (p *pass) drawEdge(f *figure, a *part) {
	if a.edgeSize == 0 {
		return
	}
	shader := p.useFlat(withEdge)
	shader.setMatrix("toClip", p.toClip[:])
	shader.setFloat("edgeWidth", a.edgeSize*edgeShare*2*p.lens.Spread)
	color := [4]float32{3: min(a.EdgeColor[3], 1) * float32(min(f.Opacity, 1))}
	for i, value := range a.EdgeColor[:3] {
		color[i] = min(value, 1) * color[3]
	}
	shader.setVec4("color", color)
	enable(gl.BLEND, color[3] < 1)
	cull(gl.FRONT)
	p.drawTriangles(a)
}

func (p *pass) useFlat(used features) *program {
	return p.use(programKey{vertex: "flat.vert", fragment: "flat.frag", features: used})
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
