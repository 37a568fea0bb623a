//go:build headless

package capture

import (
	"errors"
	"image"

	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/render"
)

// Panels fails, because this build has no ImGui.
func (*Studio) Panels(*editor.Session, render.Options) (*image.NRGBA, error) {
	return nil, errors.New("this is a headless build, which cannot draw the panels")
}
