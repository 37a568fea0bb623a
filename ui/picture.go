//go:build !headless

package ui

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
)

// settlingFrames is how many frames ImGui and the panels need to come to rest after a change.
const settlingFrames = 16

// Picture draws the whole window over a session, in English and in the default layout, with the
// size and the view of options. The same session gives the same pixels.
// Call it on the renderer's thread, and not while [Run] is running. It replaces the session's OnStep.
func Picture(renderer *render.Renderer, session *editor.Session, options render.Options) (*image.NRGBA, error) {
	pixels := image.Pt(options.Width, options.Height)
	var largest int32
	gl.GetIntegerv(gl.MAX_RENDERBUFFER_SIZE, &largest)
	if min(pixels.X, pixels.Y) < 1 || max(pixels.X, pixels.Y) > int(largest) {
		return nil, fmt.Errorf("size %dx%d: each side must be from 1 to %d", pixels.X, pixels.Y, largest)
	}
	defer kit.Start()()
	kit.Japanese = false
	kit.SetScale(float32(max(math.Floor(4*min(float64(pixels.X)/defaultWidth, float64(pixels.Y)/defaultHeight))/4, 0.75)))
	painter, err := newPainter(renderer)
	if err != nil {
		return nil, err
	}
	defer painter.close()

	s := newShell(nil, &host.Settings{})
	s.update(host.State{Session: session})
	s.View = kit.View{Overlays: options.Overlay.Shown, Wireframe: options.Wireframe}
	s.layout.load()
	io := imgui.CurrentIO()
	io.SetDisplaySize(imgui.Vec2{X: float32(pixels.X), Y: float32(pixels.Y)})
	for range settlingFrames {
		session.Wait()
		painter.layOut(s)
	}
	return capture(pixels, func(framebuffer uint32) error { return painter.paint(s, framebuffer, pixels, true) })
}

// capture returns what paint puts in a new framebuffer.
func capture(pixels image.Point, paint func(framebuffer uint32) error) (*image.NRGBA, error) {
	var framebuffer, storage uint32
	gl.GenFramebuffers(1, &framebuffer)
	defer gl.DeleteFramebuffers(1, &framebuffer)
	gl.GenRenderbuffers(1, &storage)
	defer gl.DeleteRenderbuffers(1, &storage)
	gl.BindRenderbuffer(gl.RENDERBUFFER, storage)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, int32(pixels.X), int32(pixels.Y))
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage)
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		return nil, fmt.Errorf("size %dx%d: OpenGL has no room for it", pixels.X, pixels.Y)
	}
	if err := paint(framebuffer); err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rectangle{Max: pixels})
	for y, row := range slices.Collect(slices.Chunk(picture.Pix, picture.Stride)) {
		gl.ReadPixels(0, int32(pixels.Y-1-y), int32(pixels.X), 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(row))
		for alpha := 3; alpha < len(row); alpha += 4 {
			row[alpha] = 0xff
		}
	}
	return picture, nil
}
