//go:build headless

package capture

import (
	"errors"
	"image"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/scene"
)

// Panels fails, because this build has no ImGui.
func (*Studio) Panels(*scene.Session, render.Options) (*image.NRGBA, error) {
	return nil, errors.New("this is a headless build, which cannot draw the panels")
}
