package document

import (
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// Export is what the Render dialog and the command render start from. No step depends on it.
type Export struct {
	Size     param.Size   `toml:"size,omitempty" help:"In pixels, as \"1920x1080\". By default 1280x720."`
	FPS      float64      `toml:"fps,omitempty" range:"0,60" help:"Frames a second, such as 24 or 29.97. By default 30."`
	From     message.Time `toml:"from,omitempty"`
	Duration message.Time `toml:"duration,omitempty" help:"By default up to the scene's end."`
}

// DefaultFPS is the rate of an export that names none.
const DefaultFPS = 30
