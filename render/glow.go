package render

import (
	"cmp"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// Models ask for a glow by the convention of the AutoLuminous effect: a black specular colour with a power over 100.

// brightestGlow bounds what morphs can ask for, so that the rest keeps some of its eight bits.
const brightestGlow = 16

// emission is the light that a material gives off, before its texture. Morphs may switch it on.
func (m *material) emission() rig.Vec3 {
	if m.Shininess <= 100 || rig.Widen(m.Specular).Len() >= 0.01 {
		return rig.Vec3{}
	}
	color := rig.Widen([3]float32(m.Diffuse[:3])).Add(rig.Widen(m.Ambient).Scale(0.5)).Max(rig.Vec3{})
	return color.Scale(float64(m.Shininess-100) / 14)
}

// glowGain is what the convention's morphs make of a model's glow at some time.
func (f *figure) glowGain(seconds float64) float64 {
	weight := func(name string) float64 {
		if morph := f.Model.FindMorph(name); morph != rig.None {
			return float64(f.weights[morph])
		}
		return 0
	}
	gain := (1 + 2*weight("LightUp")) * math.Pow(400, weight("LightUpE")) * (1 - weight("LightOff"))
	const longestPeriod = 10 // seconds
	duty, pulse := mgl64.Clamp(cmp.Or(weight("LightDuty"), 0.5), 0.01, 0.99), 1.0
	if period := longestPeriod * weight("LightBlink"); period > 0 {
		phase := math.Mod(seconds/period, 1)
		pulse = (1 - math.Cos(math.Pi*min(phase/duty, (1-phase)/(1-duty)))) / 2
	} else if period := longestPeriod * weight("LightBS"); period > 0 && math.Mod(seconds/period, 1) >= duty {
		pulse = 0
	}
	return max(gain*(pulse+(1-pulse)*weight("LightMin")), 0)
}

func (p *pass) planGlow() {
	if !(p.look.Glow > 0) {
		return
	}
	for i := range p.figures {
		f := &p.figures[i]
		gain := p.look.Glow * f.glowGain(p.frame.Seconds)
		for j := range f.parts {
			a := &f.parts[j]
			light := a.emission().Scale(gain)
			if brightest := max(light.X, light.Y, light.Z); brightest > 0 && !math.IsInf(brightest, 0) {
				a.glow, f.glows = light.Scale(min(brightestGlow/brightest, 1)), true
				p.look.Brightest = max(p.look.Brightest, 1.5*min(brightest, brightestGlow)) // room for the two halos
			}
		}
	}
}

// drawGlow draws the glowing materials again where they are seen, for the look to spread.
func (p *pass) drawGlow() {
	if p.look.Brightest == 0 {
		return
	}
	canvas := p.target.post.Glow()
	canvas.Clear()
	p.throughLayer(canvas, p.hullsOf(func(f *figure) bool { return f.glows }), keepDepth, func() {
		gl.Enable(gl.BLEND)
		gl.DepthMask(false)
		defer gl.DepthMask(true)
		for i := range p.figures {
			f := &p.figures[i]
			gl.BindVertexArray(f.drawInput)
			for j := range f.parts {
				if a := &f.parts[j]; a.glow != (rig.Vec3{}) {
					p.drawEmission(f, a)
				}
			}
		}
	})
}

func (p *pass) drawEmission(f *figure, a *part) {
	shader := p.device.Use(gpu.Key{Vertex: "surface.vert", Fragment: "glow.frag", Features: shaders.Texture.When(a.base != nil)})
	shader.SetMatrix("toClip", p.toClip[:])
	alpha := min(float64(a.Diffuse[3]), 1) * min(f.Opacity, 1)
	shader.SetPoint("color", lens.Homogeneous(a.glow.Scale(alpha/p.look.Brightest), alpha))
	if a.base != nil {
		a.base.bindAs(gpu.BaseUnit, access{a.repeats, p.target.layer.slanted})
	}
	p.drawPrimitives(f, a)
}
