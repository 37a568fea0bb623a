package message

import "github.com/kazami/kazami/internal/core/param"

// Grab draws the far end of a swaying bone toward a place in the world.
type Grab struct {
	Model, Bone string
	Target      param.Vector
}

// GrabRelease lets go of all that is held on a model.
type GrabRelease struct{ Model string }

func init() {
	define("GRAB|model|bone|x,y,z", func(a *arguments) Grab { return Grab{a.text("the model"), a.text("the bone"), a.vector("the place")} })
	define("GRAB_RELEASE|model", func(a *arguments) GrabRelease { return GrabRelease{a.text("the model")} }).Marked = true
}
