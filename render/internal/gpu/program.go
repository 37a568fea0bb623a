package gpu

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/shaders"
)

// Texture units.
const (
	BaseUnit = iota
	SphereUnit
	ToonUnit
	ShadowUnit
	StageShadowUnit
	UploadUnit // no shader reads it, so making a texture disturbs no binding
)

// samplerUnits lists the samplers that are not on BaseUnit.
var samplerUnits = map[string]int32{
	"sphereMap": SphereUnit, "toonMap": ToonUnit, "shadowMap": ShadowUnit, "stageShadowMap": StageShadowUnit,
	"wholeMap": 1, "defocusMap": 1, "bokehMap": 2, "diffusionMap": 3, "glowMap": 4,
}

// SkinShader is the vertex shader whose outputs transform feedback keeps.
const SkinShader = "skin.vert"

// Key names a program: files of package shaders, and a variant of them.
type Key struct {
	Vertex, Fragment string
	Features         shaders.Features
	Samples          int
}

// Program is a built one.
type Program struct {
	id        uint32
	locations map[string]int32
}

// Use makes a program current, building it the first time. If that fails, Failure says why.
func (d *Device) Use(key Key) *Program {
	p, built := d.programs[key]
	if !built {
		p = &Program{id: gl.CreateProgram(), locations: map[string]int32{}}
		d.own.Adopt(func() { gl.DeleteProgram(p.id) })
		d.programs[key] = p
		if err := p.build(key); err != nil && d.Failure == nil {
			d.Failure = fmt.Errorf("cannot build %s with %s: %w", key.Vertex, key.Fragment, err)
		}
	}
	gl.UseProgram(p.id)
	return p
}

// DrawQuad draws a parallelogram in clip space with a program whose vertex shader is quad.vert.
func (d *Device) DrawQuad(p *Program, corner, across, down mgl64.Vec4) {
	p.SetPoint("corner", corner)
	p.SetPoint("across", across)
	p.SetPoint("down", down)
	gl.BindVertexArray(d.noVertex)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

func (p *Program) build(key Key) error {
	defines := append(key.Features.Defines(), fmt.Sprint("SAMPLES ", key.Samples))
	if err := p.attach(gl.VERTEX_SHADER, key.Vertex, defines); err != nil {
		return err
	}
	if err := p.attach(gl.FRAGMENT_SHADER, key.Fragment, defines); err != nil {
		return err
	}
	if key.Vertex == SkinShader {
		outputs, free := gl.Strs("worldPosition\x00", "worldNormal\x00")
		defer free()
		gl.TransformFeedbackVaryings(p.id, 2, outputs, gl.INTERLEAVED_ATTRIBS)
	}
	gl.LinkProgram(p.id)
	if err := buildError(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return err
	}
	gl.UseProgram(p.id)
	for name, unit := range samplerUnits {
		gl.Uniform1i(p.Location(name), unit)
	}
	return nil
}

func (p *Program) attach(stage uint32, file string, defines []string) error {
	source, err := shaders.Source(file, defines...)
	if err != nil {
		return err
	}
	text, free := gl.Strs(source + "\x00")
	defer free()
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader) // it lives on while it is attached
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.id, shader)
	return buildError(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func buildError(id, status uint32, query func(uint32, uint32, *int32), readLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if query(id, status, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 1024)
	readLog(id, int32(len(log)), &length, &log[0])
	return fmt.Errorf("%s", strings.Join(strings.Fields(string(log[:length])), " "))
}

// Location is -1, which OpenGL ignores, for a uniform that this variant does not use.
func (p *Program) Location(name string) int32 {
	location, known := p.locations[name]
	if !known {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

// SetFloat sets a float.
func (p *Program) SetFloat(name string, v float64) { gl.Uniform1f(p.Location(name), float32(v)) }

// SetTexture binds a 2D texture for a sampler.
func (*Program) SetTexture(name string, id uint32) { BindTexture(uint32(samplerUnits[name]), id) }

// SetVec2 sets a vec2.
func (p *Program) SetVec2(name string, v mgl64.Vec2) {
	gl.Uniform2f(p.Location(name), float32(v[0]), float32(v[1]))
}

// SetVec3 sets a vec3.
func (p *Program) SetVec3(name string, v [3]float32) {
	gl.Uniform3f(p.Location(name), v[0], v[1], v[2])
}

// SetVec4 sets a vec4.
func (p *Program) SetVec4(name string, v [4]float32) {
	gl.Uniform4f(p.Location(name), v[0], v[1], v[2], v[3])
}

// SetPoint sets a vec4 too.
func (p *Program) SetPoint(name string, v mgl64.Vec4) {
	p.SetVec4(name, [4]float32{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])})
}

// SetMatrix takes the columns of a mat3, a mat3x4 or a mat4.
func (p *Program) SetMatrix(name string, columns []float64) {
	var values [16]float32
	for i, value := range columns {
		values[i] = float32(value)
	}
	switch location := p.Location(name); len(columns) {
	case 9:
		gl.UniformMatrix3fv(location, 1, false, &values[0])
	case 12:
		gl.UniformMatrix3x4fv(location, 1, false, &values[0])
	default:
		gl.UniformMatrix4fv(location, 1, false, &values[0])
	}
}
