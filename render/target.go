package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/render/internal/post"
)

// Target is an off-screen picture. It has no storage until something is drawn into it.
type Target struct {
	gpu.Objects
	result          gpu.Canvas
	layer           layer
	post            post.Buffers
	backdrop        gpu.Canvas  // kept for as long as the camera and the stage stay still
	painted, wanted backdropKey // what it holds, and what the last draw asked for

	unfinished bool
}

// NewTarget returns an empty target, which the caller must close.
func (r *Renderer) NewTarget() *Target {
	return &Target{Objects: r.device.Group(), layer: layer{Objects: r.device.Group()}, post: post.New(r.device, image.Point{})}
}

// Framebuffer returns the one that holds the picture, premultiplied and bottom row first. It changes when the size does.
func (t *Target) Framebuffer() uint32 { return t.result.Framebuffer }

// Size returns the width and the height in pixels.
func (t *Target) Size() image.Point { return t.result.Size }

// Unfinished reports that the last draw was progressive and lacked some texture, so that another is due.
func (t *Target) Unfinished() bool { return t.unfinished }

// Image reads the picture back, with straight alpha.
func (t *Target) Image() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: t.Size()})
	if !picture.Rect.Empty() {
		gpu.ResetState()
		t.read(picture, 1)
		gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	}
	return picture
}

// Close releases the storage. Drawing into the target again allocates it afresh.
func (t *Target) Close() {
	t.Release()
	t.layer.close()
	t.post.Release()
	*t = Target{Objects: t.Objects, layer: t.layer, post: post.Buffers{Objects: t.post.Objects}}
}

func (t *Target) resize(device *gpu.Device, size image.Point) {
	if size != t.result.Size {
		t.Close()
		t.result, t.post = t.NewCanvas(size, gl.RGBA8), post.New(device, size)
	}
}
