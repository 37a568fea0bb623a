package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/shaders"
)

// features selects a variant of a shader.
type features uint32

const (
	withTexture features = 1 << iota
	withSphereMultiply
	withSphereAdd
	withSphereExtraUV
	withToon
	withPlainLight
	withSpecular
	withSelfShadow
	withVertexColor
	withTint
	withBlend
	withEdge
	withAboveFloor
	withCutout
	withSpherical
	withDualQuaternion
	withGrid
	withSlant
)

// featureNames are the shaders' names for the features, in the same order.
var featureNames = [...]string{
	"TEXTURE", "SPHERE_MULTIPLY", "SPHERE_ADD", "SPHERE_EXTRA_UV", "TOON", "PLAIN", "SPECULAR", "SELF_SHADOW",
	"VERTEX_COLOR", "TINT", "BLEND", "EDGE", "ABOVE_FLOOR", "CUTOUT", "SPHERICAL", "DUAL_QUATERNION",
	"GRID", "SLANT",
}

func (f features) when(condition bool) features {
	if condition {
		return f
	}
	return 0
}

// Texture units.
const (
	baseUnit = iota
	sphereUnit
	toonUnit
	shadowUnit
	uploadUnit // no shader reads it, so making a texture disturbs no binding
)

// samplerUnits lists the samplers that are not on baseUnit.
var samplerUnits = map[string]int32{"sphereMap": sphereUnit, "toonMap": toonUnit, "shadowMap": shadowUnit}

type programKey struct {
	vertex, fragment string
	features         features
	samples          int
}

type program struct {
	id        uint32
	locations map[string]int32
}

// use makes a program current, building it the first time. A failure is reported when the draw ends.
func (r *Renderer) use(key programKey) *program {
	p, built := r.programs[key]
	if !built {
		p = &program{id: gl.CreateProgram(), locations: map[string]int32{}}
		r.own.adopt(func() { gl.DeleteProgram(p.id) })
		r.programs[key] = p
		if err := p.build(key); err != nil && r.failure == nil {
			r.failure = fmt.Errorf("%s cannot build %s with %s: %w", r.name, key.vertex, key.fragment, err)
		}
	}
	gl.UseProgram(p.id)
	return p
}

func (p *program) build(key programKey) error {
	defines := []string{fmt.Sprint("SAMPLES ", key.samples)}
	for bit, name := range featureNames {
		if key.features&(1<<bit) != 0 {
			defines = append(defines, name)
		}
	}
	if err := p.attach(gl.VERTEX_SHADER, key.vertex, defines); err != nil {
		return err
	}
	if err := p.attach(gl.FRAGMENT_SHADER, key.fragment, defines); err != nil {
		return err
	}
	if key.vertex == skinShader {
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
		gl.Uniform1i(p.location(name), unit)
	}
	return nil
}

func (p *program) attach(stage uint32, file string, defines []string) error {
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

// location is -1, which OpenGL ignores, for a uniform that this variant does not use.
func (p *program) location(name string) int32 {
	location, known := p.locations[name]
	if !known {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = location
	}
	return location
}

func (p *program) setFloat(name string, v float64) { gl.Uniform1f(p.location(name), float32(v)) }

func (p *program) setVec3(name string, v [3]float32) {
	gl.Uniform3f(p.location(name), v[0], v[1], v[2])
}

func (p *program) setVec4(name string, v [4]float32) {
	gl.Uniform4f(p.location(name), v[0], v[1], v[2], v[3])
}

func (p *program) setPoint(name string, v mgl64.Vec4) {
	p.setVec4(name, [4]float32{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])})
}

// setMatrix takes the columns of a mat3, a mat3x4 or a mat4.
func (p *program) setMatrix(name string, columns []float64) {
	var values [16]float32
	for i, value := range columns {
		values[i] = float32(value)
	}
	switch location := p.location(name); len(columns) {
	case 9:
		gl.UniformMatrix3fv(location, 1, false, &values[0])
	case 12:
		gl.UniformMatrix3x4fv(location, 1, false, &values[0])
	default:
		gl.UniformMatrix4fv(location, 1, false, &values[0])
	}
}
