package render

import (
	"fmt"
	"strings"

	"github.com/kazami/kazami/internal/layout"
	"github.com/kazami/kazami/internal/typeface"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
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
	// Progressive keeps a draw into a Target short: textures that would take long to upload show blurred
	// until a later draw has them. See [Target.Unfinished]. A picture ignores it.
	Progressive bool
	Wireframe   bool
	SelfShadow  Override
	// Hidden marks materials that are not drawn, by the figure's alias. A slice may be short.
	Hidden map[string][]bool
	// ModelSeen, if it is not nil, is set to whether any sample shows a model. Scenery counts only in a frame that has nothing else.
	ModelSeen *bool

	// Overlays are drawn from Scene, which the frame was captured from. Nothing else may use it meanwhile.
	Overlays Overlays
	Scene    *scene.Scene
	// Bone and Group, an index into the model's Groups, are highlighted in the overlays.
	Bone, Group Selection
	// The physics overlay shows only a selected Group, unless AllGroups is set.
	AllGroups bool
	// Collider names one of Group's to draw bright, and WorldCollider one of the scene's.
	Collider, WorldCollider string
	// WirePhysics draws the physics overlay as release 1 did: every collider, radius and limit, as lines.
	WirePhysics bool
	// Marks are lines in the world that are painted red over the picture, such as where cloth clips.
	Marks [][2]rig.Vec3
	// Scale enlarges text and lines for a dense display; 0 suits them to the picture's size.
	Scale float64
	// BuiltInFont leaves out the system's fonts, so that text looks the same on every computer.
	BuiltInFont bool
	// Viewer is what the window's user points at and has scrolled to in a prompt, a menu or a document.
	Viewer layout.Viewer
}

// Override replaces a setting of the scene.
type Override uint8

// The overrides.
const (
	AsScene Override = iota
	On
	Off
)

func (o Override) apply(setting bool) bool { return o == On || o == AsScene && setting }

// Selection is a bone or a group of the model with that alias. The zero value selects nothing.
type Selection struct {
	Alias string
	Index int
}

// Overlays is a set of diagrams drawn over the picture.
type Overlays uint8

// The overlays.
const (
	BoneOverlay Overlays = 1 << iota
	PhysicsOverlay
	IKOverlay
)

// ParseOverlays reads a comma-separated list of bones, physics and ik.
func ParseOverlays(list string) (Overlays, error) {
	var set Overlays
	for name := range strings.SplitSeq(list, ",") {
		switch name = strings.TrimSpace(name); strings.ToLower(name) {
		case "":
		case "bones":
			set |= BoneOverlay
		case "physics":
			set |= PhysicsOverlay
		case "ik":
			set |= IKOverlay
		default:
			return 0, rig.UnknownName("overlay", name, []string{"bones", "physics", "ik"})
		}
	}
	return set, nil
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
