package document

import (
	"cmp"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/show"
)

// Export is what the Render dialog and the command render start from. No step depends on it.
type Export struct {
	Size     param.Size   `toml:"size,omitempty" help:"In pixels, as \"1920x1080\". By default 1280x720."`
	FPS      float64      `toml:"fps,omitempty" range:"0,60" help:"Frames a second, such as 24 or 29.97. By default 30."`
	From     message.Time `toml:"from,omitempty"`
	Duration message.Time `toml:"duration,omitempty" help:"By default up to the scene's end."`
	Loop     bool         `toml:"loop,omitempty" help:"The last frame leads into the first."`

	Supersample    int           `toml:"supersample,omitempty" range:"0,4" help:"It is drawn this many times larger and averaged down."`
	Transparent    bool          `toml:"transparent,omitempty" help:"In the formats that can be."`
	NoGroundShadow bool          `toml:"no_ground_shadow,omitempty"`
	Overlays       show.Diagrams `toml:"overlays,omitempty" help:"Any of bones, physics and ik, separated by commas."`
	Wireframe      bool          `toml:"wireframe,omitempty"`
}

// PictureSizes are the usual ones. The first is that of an export that names none.
var PictureSizes = []param.Size{{X: 1280, Y: 720}, {X: 1920, Y: 1080}, {X: 3840, Y: 2160}, {X: 1080, Y: 1920}, {X: 1080, Y: 1080}, {X: 640, Y: 480}}

// PictureSize is Size, or else the default.
func (e Export) PictureSize() param.Size { return cmp.Or(e.Size, PictureSizes[0]) }

// DefaultFPS is the rate of an export that names none.
const DefaultFPS = 30
