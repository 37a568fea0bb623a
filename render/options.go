package render

import (
	"fmt"

	"github.com/kazami/kazami/internal/layout"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/internal/typeface"
)

// Limits of a picture.
const (
	MaxPictureSide = 16384
	MaxSupersample = 4
)

// Options say how a frame is drawn. Only the size is required.
type Options struct {
	Width, Height int
	// Supersample draws a picture this many times larger and averages it down. A Target ignores it.
	Supersample int
	// Transparent leaves out the background colour, the grid and the stage's images.
	Transparent bool
	// NoGroundShadow leaves that out too, for a figure that is to stand on another picture.
	NoGroundShadow bool
	// Progressive keeps a draw into a Target short: textures that would take long to upload show blurred
	// until a later draw has them. See [Target.Unfinished]. A picture ignores it.
	Progressive bool
	Wireframe   bool
	// ModelSeen, if it is not nil, is set to whether any sample shows a model. Scenery counts only in a frame that has nothing else.
	ModelSeen *bool

	Overlay overlay.Options
	// Scale enlarges text and lines for a dense display; 0 suits them to the picture's size.
	Scale float64
	// BuiltInFont leaves out the system's fonts, so that text looks the same on every computer.
	BuiltInFont bool
	// Viewer is what the window's user points at and has scrolled to in a prompt, a menu or a document.
	Viewer layout.Viewer
}

func (o *Options) check(longestSide int) error {
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > longestSide {
		return fmt.Errorf("size %dx%d: each side must be from 1 to %d", o.Width, o.Height, longestSide)
	}
	if o.Supersample < 0 || o.Supersample > MaxSupersample {
		return fmt.Errorf("supersampling %d: it must be from 1 to %d", o.Supersample, MaxSupersample)
	}
	return nil
}

func (o *Options) scale() float64 {
	if o.Scale > 0 {
		return min(o.Scale, 8)
	}
	return min(max(float64(min(o.Width, o.Height))/1000, 1), 8)
}

func (o *Options) fonts() *typeface.Set {
	if o.BuiltInFont {
		return nil
	}
	return typeface.System
}
