// Package display is one moment of a scene as a renderer needs it. It knows nothing of a running scene.
package display

import (
	"cmp"

	"github.com/kazami/kazami/internal/core/particle"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// Frame is everything needed to draw one moment, in file coordinates.
type Frame struct {
	Figures   []Figure // a stage model first, then the models in the order they were added
	Camera    View
	Cut       bool    // the camera does not continue from the step before
	Seconds   float64 // of scene time
	Light     Light
	Stage     Backdrop
	Particles particle.View
	Look      Look
	Show      show.State // text, pictures and questions. Read-only
}

// Figure is one posed model.
type Figure struct {
	Alias     string
	Model     *rig.Model
	Textures  []*texture.Picture // as Model.Textures; nil where one is missing. Read-only
	Placement rig.Transform      // model space to world space
	Bones     []rig.Transform    // each joint in model space
	Morphs    []float64          // with group and flip morphs expanded
	Hidden    []bool             // the materials that are not drawn; it may be short. Read-only
	Opacity   float64            // below 1 while the model fades in or out; 0 when a motion hides it
	Toon      bool               // false draws it plainly lit, with no edge and no shadow of its own
	Scenery   bool               // a stage: it has no edge and casts no ground shadow
	Scale     float64            // of model space, before Placement; 0 is 1
}

// Hides reports whether a material is not drawn.
func (f *Figure) Hides(material int) bool { return material < len(f.Hidden) && f.Hidden[material] }

// Place takes a point from model space to world space.
func (f *Figure) Place(point rig.Vec3) rig.Vec3 {
	return f.Placement.Apply(point.Scale(cmp.Or(f.Scale, 1)))
}

// View is a camera as a renderer needs it.
type View struct {
	Eye          rig.Transform // the eye looks along its own +Z, with +Y up and +X to the right
	Distance     float64       // to the point that it looks at
	FieldOfView  float64       // vertical, in degrees
	Orthographic bool          // shows what the perspective view would at Distance
}

// Light is the one directional light.
type Light struct {
	Toward rig.Vec3 // unit direction to the light
	Color  [3]float32
}

// Backdrop is what surrounds the models. Its images are read-only and may be nil.
type Backdrop struct {
	Background [3]float32
	Floor      *texture.Picture // at y = 0 over x ±Size.X and z ±Size.Z, its top edge at +Z
	Wall       *texture.Picture // at z = +Size.Z, Size.Y high
	Size       rig.Vec3
	Grid       bool             // there is no stage, so a grid marks the floor
	Border     *texture.Picture // stretched over the whole picture, in front of everything
}

// Look is how the scene asks to be drawn.
type Look struct {
	EdgeWidth     float64 // multiplies every edge; 1 is MMD's
	ShadowDensity float64 // of the ground shadow; 0 draws none
	SelfShadow    bool
	Samples       int // for anti-aliasing; 0 or 1 is off
	Effects       Effects
}
