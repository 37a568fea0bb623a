package capture

import (
	"image"
	"sync"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/inspect"
	"github.com/kazami/kazami/render"
)

// Studio takes pictures with one OpenGL context. Use it from one goroutine at a time.
type Studio struct {
	offscreen func() (*render.Offscreen, error)
	driver    func() (Driver, error)
	frame     display.Frame
}

// NewStudio starts to open a context, so that this overlaps with loading. If that fails, its methods say so.
func NewStudio() *Studio {
	studio := &Studio{offscreen: sync.OnceValues(render.NewOffscreen)}
	studio.driver = sync.OnceValues(studio.readDriver)
	go func() { _, _ = studio.offscreen() }()
	return studio
}

// Close releases the context.
func (s *Studio) Close() {
	if offscreen, err := s.offscreen(); err == nil {
		offscreen.Close()
	}
}

// Unload is that of render.Renderer, for when the next picture has other models.
func (s *Studio) Unload() {
	if offscreen, err := s.offscreen(); err == nil {
		_ = offscreen.Do(func(r *render.Renderer) error { r.Unload(); return nil }) // a closed context holds nothing
	}
}

// Picture draws a scene as it is now, through camera if that is not nil.
func (s *Studio) Picture(subject *engine.Scene, camera *engine.Camera, options render.Options) (*image.NRGBA, error) {
	if camera != nil {
		subject = engine.SeenFrom(subject, *camera)
	}
	if subject.Capture(&s.frame); camera != nil {
		s.frame.Camera = camera.View()
	}
	return s.Frame(subject, &s.frame, options)
}

// Frame draws one that was captured from a scene, with the overlays of that scene as it is now.
func (s *Studio) Frame(subject *engine.Scene, frame *display.Frame, options render.Options) (*image.NRGBA, error) {
	offscreen, err := s.offscreen()
	if err != nil {
		return nil, err
	}
	options.Overlay.Shown |= frame.Show.Diagrams
	options.Overlay.Inspection = inspect.Scene(subject, frame, options.Overlay.Shown)
	return offscreen.Picture(frame, options)
}
