package overlay

import (
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/rig"
)

// Options say which overlays are drawn, and what they highlight.
type Options struct {
	Shown Set
	// Inspection belongs to the frame that is drawn. Package inspect captures it.
	Inspection Inspection
	// Bone and Group, an index into the model's Groups, are highlighted.
	Bone, Group Selection
	// The physics overlay shows only a selected Group, unless AllGroups is set.
	AllGroups bool
	// Collider names one of Group's to draw bright, and WorldCollider one of the scene's.
	Collider, WorldCollider string
	// Marks are lines in the world that are painted red over the picture, such as where cloth clips. With any,
	// only the colliders near them are drawn.
	Marks [][2]rig.Vec3
}

// Selection is a bone or a group of the model with that alias. The zero value selects nothing.
type Selection struct {
	Alias string
	Index int
}

// Set is a set of diagrams drawn over the picture.
type Set = show.Diagrams

// The overlays.
const (
	Bones   = show.BonesDiagram
	Physics = show.PhysicsDiagram
	IK      = show.IKDiagram
)
