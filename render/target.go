package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Target is an off-screen picture. It has no storage until something is drawn into it.
type Target struct {
	objects
	result   canvas
	layer    layer
	backdrop canvas // kept for as long as the camera and the stage stay still
	painted  backdropKey

	unfinished bool
}

// canvas is a framebuffer with its texture.
type canvas struct {
	framebuffer, texture uint32
	size                 image.Point
}

// NewTarget returns an empty target, which the caller must close.
func (r *Renderer) NewTarget() *Target {
	return &Target{objects: r.device.group(), layer: layer{objects: r.device.group()}}
}

// Texture returns the picture as a 2D texture: premultiplied RGBA, bottom row first.
// It changes when the size does.
func (t *Target) Texture() uint32 { return t.result.texture }

// Framebuffer returns the framebuffer around [Target.Texture], to blit from or to draw more into.
func (t *Target) Framebuffer() uint32 { return t.result.framebuffer }

// Size returns the width and the height in pixels.
func (t *Target) Size() image.Point { return t.result.size }

// Unfinished reports that the last draw was progressive and lacked some texture, so that another is due.
func (t *Target) Unfinished() bool { return t.unfinished }

// Image reads the picture back, with straight alpha.
func (t *Target) Image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: t.Size()})
	if !picture.Rect.Empty() {
		resetState()
		t.read(picture, 1)
		gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	}
	return picture
}

// Close releases the storage. Drawing into the target again allocates it afresh.
func (t *Target) Close() {
	t.release()
	t.layer.close()
	*t = Target{objects: t.objects, layer: t.layer}
}

func (t *Target) resize(size image.Point) {
	if size != t.result.size {
		t.Close()
		t.result = newCanvas(&t.objects, size, gl.TEXTURE_2D, 1)
	}
}

// newCanvas leaves the framebuffer bound. The samples count only for a multisample kind of texture.
func newCanvas(group *objects, size image.Point, kind uint32, samples int) canvas {
	width, height := int32(size.X), int32(size.Y)
	c := canvas{texture: group.texture(kind), size: size}
	if kind == gl.TEXTURE_2D_MULTISAMPLE {
		gl.TexImage2DMultisample(kind, int32(samples), gl.RGBA8, width, height, true)
	} else {
		gl.TexImage2D(kind, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
	if kind == gl.TEXTURE_2D {
		setSampling(gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE)
	}
	c.framebuffer = group.framebuffer()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, kind, c.texture, 0)
	return c
}

func (c canvas) bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.framebuffer)
	gl.Viewport(0, 0, int32(c.size.X), int32(c.size.Y))
}
