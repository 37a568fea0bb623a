package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Canvas is a framebuffer with its texture.
type Canvas struct {
	Framebuffer, Texture uint32
	Size                 image.Point
}

// NewCanvas makes a 2D texture of a format such as gl.RGBA8, which is read with linear filtering.
func (o *Objects) NewCanvas(size image.Point, format int32) Canvas {
	texture := o.NewTexture(gl.TEXTURE_2D)
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	SetSampling(gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE)
	return o.CanvasOf(texture, gl.TEXTURE_2D, gl.COLOR_ATTACHMENT0, size)
}

// CanvasOf makes a framebuffer round a texture of some kind.
func (o *Objects) CanvasOf(texture, kind, attachment uint32, size image.Point) Canvas {
	c := Canvas{o.Create(gl.GenFramebuffers, gl.DeleteFramebuffers), texture, size}
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.Framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, kind, texture, 0)
	return c
}

// Bind directs drawing to the whole canvas.
func (c Canvas) Bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.Framebuffer)
	gl.Viewport(0, 0, int32(c.Size.X), int32(c.Size.Y))
}

// Clear binds the canvas and makes it transparent.
func (c Canvas) Clear() {
	c.Bind()
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// Provide returns *c, which it first makes if there is none yet.
func (o *Objects) Provide(c *Canvas, size image.Point, format int32) Canvas {
	if c.Texture == 0 {
		*c = o.NewCanvas(size, format)
	}
	return *c
}
