//go:build !headless

package capture

import (
	"image"

	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui"
)

// Panels draws a session as the window shows it.
func (s *Studio) Panels(session *editor.Session, options render.Options) (picture *image.NRGBA, err error) {
	offscreen, err := s.offscreen()
	if err != nil {
		return nil, err
	}
	err = offscreen.Do(func(renderer *render.Renderer) error {
		picture, err = ui.Picture(renderer, session, options)
		return err
	})
	return picture, err
}
