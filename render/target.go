package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Target is an off-screen picture. It has no storage until something is drawn into it.
type Target struct {
	objects
	size image.Point
	sampling

	result   canvas
	layer    canvas // the models alone, multisampled, with depth
	backdrop canvas // kept for as long as the camera and the stage stay still
	painted  backdropKey
}

// canvas is a framebuffer with its colour texture.
type canvas struct {
	framebuffer, texture uint32
	size                 image.Point
}

// NewTarget returns an empty target, which the caller must close.
func (r *Renderer) NewTarget() *Target { return &Target{objects: r.device.group()} }

// Texture returns the picture as a 2D texture: premultiplied RGBA, bottom row first.
// It changes with the size and the number of samples.
func (t *Target) Texture() uint32 { return t.result.texture }

// Framebuffer returns the framebuffer around [Target.Texture], to blit from or to draw more into.
func (t *Target) Framebuffer() uint32 { return t.result.framebuffer }

// Size returns the width and the height in pixels.
func (t *Target) Size() image.Point { return t.size }

// Image reads the picture back, with straight alpha.
func (t *Target) Image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: t.size})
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
	*t = Target{objects: t.objects}
}

// sampling is how the models' layer gets several samples into a pixel.
type sampling struct {
	samples int // in each of its texels
	grid    int // texels along each side of a pixel
}

// sampling prefers a finer grid on a software renderer, which draws small multisampled triangles at half the speed.
func (r *Renderer) sampling(size image.Point, samples int) sampling {
	if samples > 1 && r.software && 2*max(size.X, size.Y) <= r.maxSide {
		return sampling{samples: 1, grid: 2}
	}
	return sampling{samples: max(min(samples, r.maxSamples), 1), grid: 1}
}

func (t *Target) resize(size image.Point, sampling sampling) error {
	if size == t.size && sampling == t.sampling {
		return nil
	}
	t.Close()
	t.size, t.sampling = size, sampling
	t.result, t.backdrop = t.newCanvas(size, 1), t.newCanvas(size, 1)
	t.layer = t.newCanvas(size.Mul(sampling.grid), sampling.samples)
	t.attachDepth()
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		t.Close()
		return fmt.Errorf("OpenGL cannot draw %dx%d with %d samples (status %#x)", size.X, size.Y, sampling.samples, status)
	}
	return nil
}

func (t *Target) newCanvas(size image.Point, samples int) (c canvas) {
	c.size = size
	width, height, kind := int32(size.X), int32(size.Y), textureKind(samples)
	c.texture = t.texture(kind)
	if samples > 1 {
		gl.TexImage2DMultisample(kind, int32(samples), gl.RGBA8, width, height, true)
	} else {
		gl.TexImage2D(kind, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		setSampling(gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE)
	}
	c.framebuffer = t.framebuffer()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, kind, c.texture, 0)
	return c
}

func textureKind(samples int) uint32 {
	if samples > 1 {
		return gl.TEXTURE_2D_MULTISAMPLE
	}
	return gl.TEXTURE_2D
}

// attachDepth completes the bound framebuffer, with as many samples as the driver gave its colour.
func (t *Target) attachDepth() {
	depth := t.create(gl.GenRenderbuffers, gl.DeleteRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, depth)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(integer(gl.SAMPLES)), gl.DEPTH24_STENCIL8, int32(t.layer.size.X), int32(t.layer.size.Y))
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth)
}

func (c canvas) bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.framebuffer)
	gl.Viewport(0, 0, int32(c.size.X), int32(c.size.Y))
}
