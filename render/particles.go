package render

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/particle"
	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// particleKinds has the variant of particle.vert for each kind, and the quads that it makes of a particle.
var particleKinds = [...]struct {
	features shaders.Features
	segments int32
}{particle.Petals: {shaders.Petal, 6}, particle.Leaves: {shaders.Leaf, 6}, particle.Snow: {shaders.Snow, 1}, particle.Streaks: {shaders.Streak, 6}}

// largestParticle is the share of the picture's height at which a particle has faded away, so that none covers the lens.
const largestParticle = 0.3

// particleBatch is the particles that the camera sees, farthest first, with their copy in OpenGL.
type particleBatch struct {
	instances     []particleInstance
	hull          bounds.Hull
	input, buffer uint32
}

type particleInstance struct {
	attributes [3][4]float32 // as particle.vert names them
	depth      float32
}

// planParticles builds the batch that every tile draws.
func (p *pass) planParticles() {
	b, view, box := &p.particles, &p.frame.Particles, bounds.Empty()
	b.instances = b.instances[:0]
	for i := range view.Sprites {
		s := &view.Sprites[i]
		at, reach, pixel := p.lens.ToEye.Apply(s.Position), s.Size, p.lens.PixelSize(s.Position)
		if view.Kind == particle.Streaks {
			reach += max(s.Along.Len(), s.Across.Len())
		}
		opacity := s.Opacity * min(3*(1-s.Size/(pixel*p.lens.Height*largestParticle)), 1)
		seen := max(at.X, -at.X)-2*reach < pixel*p.lens.Width/2 && max(at.Y, -at.Y)-2*reach < pixel*p.lens.Height/2
		if !seen || !(opacity > 0) || s.Size <= 0 || at.Z < 1.5*reach && !p.lens.View.Orthographic {
			continue
		}
		box = box.Union(bounds.Of(at, at).Grown(reach + 2*pixel))
		b.instances = append(b.instances, particleInstance{
			[3][4]float32{widened(s.Position, s.Size), widened(s.Along, opacity), widened(s.Across, s.Variety)}, float32(at.Z),
		})
	}
	if len(b.instances) == 0 {
		return
	}
	b.hull = box.Moved(p.lens.View.Eye)
	slices.SortStableFunc(b.instances, func(a, b particleInstance) int { return cmp.Compare(b.depth, a.depth) })
	if b.input == 0 {
		b.input, b.buffer = p.own.NewVertexArray(), p.own.NewBuffer(0, nil, gl.STREAM_DRAW)
		for location := range uint32(3) {
			gpu.FloatAttribute(location, b.buffer, 4, unsafe.Sizeof(particleInstance{}), uintptr(16*location))
			gl.VertexAttribDivisor(location, 1)
		}
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, gpu.ByteSize(b.instances), gpu.Address(b.instances), gl.STREAM_DRAW)
}

func widened(v rig.Vec3, w float64) [4]float32 {
	return [4]float32{float32(v.X), float32(v.Y), float32(v.Z), float32(w)}
}

func (b *particleBatch) eachHull(visit func(*bounds.Hull)) {
	if len(b.instances) > 0 {
		visit(&b.hull)
	}
}

func (p *pass) drawParticles() {
	b, view := &p.particles, &p.frame.Particles
	if len(b.instances) == 0 {
		return
	}
	kind, eye := particleKinds[view.Kind], p.lens.View.Eye.Rot
	shader := p.device.Use(gpu.Key{Vertex: "particle.vert", Fragment: "particle.frag", Features: kind.features})
	p.setView(shader, 0)
	fromEye := mgl64.Quat{W: eye.W, V: mgl64.Vec3{eye.X, eye.Y, eye.Z}}.Mat4().Mat3()
	shader.SetMatrix("fromEye", fromEye[:])
	shader.SetFloat("pixelSize", 2*p.lens.Spread/float64(p.options.Height))
	shader.SetVec3("color", view.Color)
	gpu.Cull(gl.NONE)
	gl.Enable(gl.BLEND)
	gl.DepthMask(view.Kind != particle.Streaks) // a streak is air, which focus looks through
	gl.BindVertexArray(b.input)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2*kind.segments+2, int32(len(b.instances)))
	gl.DepthMask(true)
}
