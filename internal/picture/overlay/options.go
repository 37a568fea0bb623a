package overlay

import (
	"strings"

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
	// Marks are lines in the world that are painted red over the picture, such as where cloth clips.
	Marks [][2]rig.Vec3
}

// Selection is a bone or a group of the model with that alias. The zero value selects nothing.
type Selection struct {
	Alias string
	Index int
}

// Set is a set of diagrams drawn over the picture.
type Set uint8

// The overlays.
const (
	Bones Set = 1 << iota
	Physics
	IK
)

// Parse reads a comma-separated list of bones, physics and ik.
func Parse(list string) (Set, error) {
	var set Set
	for name := range strings.SplitSeq(list, ",") {
		switch name = strings.TrimSpace(name); strings.ToLower(name) {
		case "":
		case "bones":
			set |= Bones
		case "physics":
			set |= Physics
		case "ik":
			set |= IK
		default:
			return 0, rig.UnknownName("overlay", name, []string{"bones", "physics", "ik"})
		}
	}
	return set, nil
}
