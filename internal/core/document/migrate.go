package document

import (
	"fmt"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/sim"
)

// latestVersion is the newest version of scene files that this build reads, and the one that it writes.
const latestVersion = 2

// migrate turns a scene file of any release into one of today's. Nothing after it knows a version.
func migrate(version int, scene tomlfile.Table) {
	// Release 2 saved a scene of version 1 with that release's choices spelt out.
	derivedAsIn1 := func(table tomlfile.Table, inherited bool) bool {
		if groups, given := table.Table("defaults")["groups"]; given {
			return groups == "Release1"
		}
		return inherited
	}
	sceneAsIn1 := derivedAsIn1(scene, version == 1)
	for _, model := range scene.Tables("model") {
		if derivedAsIn1(model, sceneAsIn1) {
			keepWorldDamping(model)
		}
		dropRetiredDefaults(model)
	}
	dropRetiredDefaults(scene)
	delete(scene.Table("camera"), "locked")                                              // saving no longer replaces a camera
	if size, isList := scene.Table("export")["size"].([]any); isList && len(size) == 2 { // as other sizes are written
		scene.Table("export")["size"] = fmt.Sprintf("%vx%v", size...)
	}
	if version == 1 {
		keepKawaii(scene)
	}
}

// keepKawaii names the only solver that release 1 had.
func keepKawaii(scene tomlfile.Table) {
	if scene["defaults"] == nil {
		scene["defaults"] = tomlfile.NewTable()
	}
	if defaults := scene.Table("defaults"); defaults != nil && defaults["solver"] == nil {
		defaults["solver"] = sim.Kawaii.String()
	}
}

// keepWorldDamping keeps what release 1 meant by it: the travel of the model's placement, not of its centre bone.
func keepWorldDamping(model tomlfile.Table) {
	for _, group := range model.Tables("group") {
		damped := group["WorldDampingLocation"] != nil || group["WorldDampingRotation"] != nil
		if damped && group["FollowBone"] == nil && group["Solver"] != sim.Natural.String() {
			group["FollowBone"] = param.NoBone
		}
	}
}

// dropRetiredDefaults drops the switches that chose an earlier release's faults.
func dropRetiredDefaults(table tomlfile.Table) {
	for _, key := range []string{"groups", "fixed_axes", "find_stages", "first_motion", "sound_ends", "speech"} {
		delete(table.Table("defaults"), key)
	}
}
