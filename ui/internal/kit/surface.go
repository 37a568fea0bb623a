//go:build !headless

package kit

import "github.com/kazami/kazami/rig"

// Surface is a place on a model's mesh. The zero value is none.
type Surface struct {
	Model    string // an alias
	Material int
	Rest     rig.Vec3 // on the model at rest
	World    rig.Vec3 // where it was when it was found
	Sways    bool
}

// Tint is triangles that are drawn over a model in the viewport, and move with it.
type Tint struct {
	Alias string
	Over  *rig.Model // it is not drawn over any other
	Model *rig.Model // has the vertices, the skeleton and the morphs of that one
}
