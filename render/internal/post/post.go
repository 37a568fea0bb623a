// Package post applies a look's effects to a drawn picture. It knows nothing of models, and remembers no earlier frame.
//
// Whatever spreads light is worked out in small maps that cover the whole picture and have a fixed number of rows.
// So a look is the same at any size, and the tiles of a large picture join without margins.
package post

import (
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

const (
	// At blurRows one pass of blur.frag, with the reducing and enlarging round it, is the diffusion that MMD's users
	// know: a Gaussian with a deviation of 0.68% of the height, cut at twice that.
	blurRows = 180
	haloRows = 45 // for the far reach of a glow
	// At bokehRows the widest blur has about one read for each texel.
	bokehRows   = 300
	bokehRadius = 0.011 // of the height
)

// Settings are what the effects need to know of one picture.
type Settings struct {
	display.Effects
	Transparent bool
	Aspect      float64    // width over height
	ToLamp      mgl64.Vec2 // in the picture, of length 1, with Y up
	RimWidth    float64    // as a share of the height
	Brightest   float64    // the light that white stands for in [Buffers.Glow]; 0 if nothing glows
}

func (s *Settings) features() shaders.Features {
	graded := s.Brightness != 0 || s.Contrast != 0 || s.Saturation != 0 || s.Warmth != 0 || s.Fade > 0
	return shaders.Diffusion.When(s.Diffusion > 0) | shaders.Glow.When(s.Brightest > 0) | shaders.Focus.When(s.Focus > 0) |
		shaders.Grade.When(graded) | shaders.Wash.When(s.Haze > 0 || s.Vignette > 0)
}

// Finishes reports whether [Buffers.Finish] has anything to do.
func (s *Settings) Finishes() bool { return s.features() != 0 }

// Spreads reports whether a pixel depends on others, so that a tile needs the buffers of the whole picture.
func (s *Settings) Spreads() bool {
	return s.features()&(shaders.Diffusion|shaders.Glow|shaders.Focus) != 0 || s.Rim > 0
}

// Buffers are the canvases for a picture or a tile of one size. Each is made when it is first asked for.
type Buffers struct {
	gpu.Objects
	device                        *gpu.Device
	size                          image.Point
	color, figures, glow, defocus gpu.Canvas

	diffusion, bokeh, near, far pair
	halo, smallDefocus          gpu.Canvas
}

// pair is a small map, and the one that it is blurred through.
type pair [2]gpu.Canvas

// New returns buffers without storage.
func New(device *gpu.Device, size image.Point) Buffers {
	return Buffers{Objects: device.Group(), device: device, size: size}
}

// Color is where the picture is drawn before it is finished.
func (b *Buffers) Color() gpu.Canvas { return b.Provide(&b.color, b.size, gl.RGBA8) }

// Figures is for the characters alone.
func (b *Buffers) Figures() gpu.Canvas { return b.Provide(&b.figures, b.size, gl.RGBA8) }

// Glow is for the light that materials give off.
func (b *Buffers) Glow() gpu.Canvas { return b.Provide(&b.glow, b.size, gl.RGBA8) }

// Defocus is for how far out of focus each pixel is.
func (b *Buffers) Defocus() gpu.Canvas { return b.Provide(&b.defocus, b.size, gl.R8) }

// Spread makes the small maps from buffers that hold the whole picture.
func (b *Buffers) Spread(s *Settings) {
	gl.Disable(gl.BLEND)
	if s.Diffusion > 0 {
		b.provide(&b.diffusion, blurRows, gl.RGBA8)
		b.reduce(b.diffusion[0], b.color, shaders.Diffusion)
		b.blur(b.diffusion, b.diffusion[0], blurRows, shaders.Diffusion.When(s.Transparent))
	}
	if s.Brightest > 0 {
		b.provide(&b.near, blurRows, gl.RGBA16F)
		b.provide(&b.far, haloRows, gl.RGBA16F)
		b.reduce(b.near[0], b.glow, 0)
		b.reduce(b.far[0], b.near[0], 0)
		b.blur(b.far, b.far[0], haloRows, 0)
		b.blur(b.far, b.far[0], haloRows, 0)
		b.blur(b.near, b.Provide(&b.halo, b.near[0].Size, gl.RGBA8), blurRows, shaders.Glow)
	}
	if s.Focus > 0 {
		b.provide(&b.bokeh, bokehRows, gl.RGBA8)
		b.reduce(b.Provide(&b.smallDefocus, b.bokeh[0].Size, gl.R8), b.defocus, 0)
		b.reduce(b.bokeh[1], b.color, shaders.Focus)
		shader := b.begin(b.bokeh[0], gpu.Key{Fragment: "bokeh.frag"}, b.bokeh[1])
		shader.SetTexture("defocusMap", b.smallDefocus.Texture)
		shader.SetVec2("radius", mgl64.Vec2{1 / s.Aspect, 1}.Mul(s.Focus*bokehRadius))
		b.fill(shader)
	}
}

func (b *Buffers) provide(maps *pair, rows int, format int32) {
	rows = min(rows, b.size.Y)
	for i := range maps {
		b.Provide(&maps[i], image.Pt(max((b.size.X*rows+b.size.Y/2)/b.size.Y, 1), rows), format)
	}
}

func (b *Buffers) begin(to gpu.Canvas, key gpu.Key, from gpu.Canvas) *gpu.Program {
	to.Bind()
	key.Vertex = "quad.vert"
	shader := b.device.Use(key)
	shader.SetTexture("baseMap", from.Texture)
	return shader
}

// fill runs a shader over the viewport, with texture coordinates that start at the bottom.
func (b *Buffers) fill(shader *gpu.Program) {
	b.device.DrawQuad(shader, mgl64.Vec4{-1, -1, 0, 1}, mgl64.Vec4{2, 0, 0, 0}, mgl64.Vec4{0, 2, 0, 0})
}

func (b *Buffers) reduce(to, from gpu.Canvas, features shaders.Features) {
	reads := int(math.Ceil(float64(from.Size.Y)/float64(2*to.Size.Y) - 0.25)) // each covers two texels
	shader := b.begin(to, gpu.Key{Fragment: "reduce.frag", Features: features, Samples: reads}, from)
	if features&shaders.Focus != 0 {
		shader.SetTexture("defocusMap", b.defocus.Texture)
	}
	shader.SetVec2("texel", mgl64.Vec2{1 / float64(to.Size.X), 1 / float64(to.Size.Y)})
	b.fill(shader)
}

// blur takes the first of a pair across and then down. A map with fewer rows than it should have is blurred less.
func (b *Buffers) blur(maps pair, to gpu.Canvas, rows int, last shaders.Features) {
	share := float64(to.Size.Y) / float64(rows)
	stride := min(1.6*share*share, 1.2) // under a texel, the variance is 5/8 of the stride
	shader := b.begin(maps[1], gpu.Key{Fragment: "blur.frag"}, maps[0])
	shader.SetVec2("stride", mgl64.Vec2{stride / float64(to.Size.X), 0})
	b.fill(shader)
	shader = b.begin(to, gpu.Key{Fragment: "blur.frag", Features: last}, maps[1])
	shader.SetVec2("stride", mgl64.Vec2{0, stride / float64(to.Size.Y)})
	if last&shaders.Glow != 0 {
		shader.SetTexture("glowMap", b.far[0].Texture)
	}
	b.fill(shader)
}

// Whole is the whole picture as a tile sees it.
type Whole struct {
	*Buffers
	// Scale and Offset take a pixel of the tile, from its bottom left, to the whole picture's unit square.
	Scale, Offset mgl64.Vec2
}

func (w Whole) set(shader *gpu.Program) {
	shader.SetPoint("toWhole", mgl64.Vec4{w.Scale[0], w.Scale[1], w.Offset[0], w.Offset[1]})
}

// Rim lays an area of [Buffers.Figures] over a canvas, with a rim light.
func (b *Buffers) Rim(over gpu.Canvas, area image.Rectangle, whole Whole, s *Settings) {
	shader := b.begin(over, gpu.Key{Fragment: "rim.frag"}, b.figures)
	whole.set(shader)
	shader.SetTexture("wholeMap", whole.figures.Texture)
	shader.SetVec2("toLamp", mgl64.Vec2{s.ToLamp[0] / s.Aspect, s.ToLamp[1]}.Mul(s.RimWidth))
	shader.SetVec2("beside", mgl64.Vec2{s.ToLamp[1] / s.Aspect, -s.ToLamp[0]}.Mul(s.RimWidth))
	shader.SetVec3("color", scaled(s.RimColor, 1.8*s.Rim))
	gl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	gl.Enable(gl.BLEND)
	b.fill(shader)
}

func scaled(color [3]float32, by float64) [3]float32 { return rig.Widen(color).Scale(by).Narrow() }

// Finish fills a canvas with [Buffers.Color] as the look changes it. The whole picture must have been spread.
func (b *Buffers) Finish(to gpu.Canvas, whole Whole, s *Settings) {
	shader := b.begin(to, gpu.Key{Fragment: "look.frag", Features: s.features() | shaders.Blend.When(s.Transparent)}, b.color)
	whole.set(shader)
	shader.SetTexture("defocusMap", b.defocus.Texture)
	shader.SetTexture("bokehMap", whole.bokeh[0].Texture)
	shader.SetTexture("diffusionMap", whole.diffusion[0].Texture)
	shader.SetTexture("glowMap", whole.halo.Texture)
	shader.SetFloat("focus", s.Focus*bokehRadius*bokehRows) // wholly, where the blur's radius is a texel of its map
	shader.SetFloat("diffusion", s.Diffusion)
	shader.SetFloat("glow", s.Brightest)
	shader.SetVec3("haze", scaled(s.RimColor, s.Haze))
	shader.SetVec2("lamp", mgl64.Vec2{0.5, 0.5}.Add(s.ToLamp.Mul(0.65)))
	shader.SetFloat("vignette", s.Vignette)
	warm := rig.V(min(1+0.1*s.Warmth, 1), 1-0.05*math.Abs(s.Warmth), min(1-0.16*s.Warmth, 1))
	shader.SetVec3("warmth", rig.V(0.45, -0.12, -0.3).Scale(s.Warmth).Narrow())
	shader.SetVec3("gain", warm.Scale(math.Exp2(s.Brightness)).Narrow())
	shader.SetFloat("contrast", s.Contrast)
	shader.SetFloat("saturation", 1+s.Saturation)
	fade := scaled(s.FadeColor, s.Fade)
	shader.SetVec4("fade", [4]float32{fade[0], fade[1], fade[2], float32(s.Fade)})
	gl.Disable(gl.BLEND)
	b.fill(shader)
}
