package message

import (
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// SharedEnable overrides whether a shared wind blows.
type SharedEnable struct {
	Tag string
	On  bool
}

// SharedCollision overrides what a shared wind's followers avoid.
type SharedCollision struct {
	Tag       string
	Collision sim.WorldCollision
}

// SharedReinit drops a shared wind's gusts and overrides.
type SharedReinit struct{ Tag string }

// presetFiles is the row of a document that PRESET_FILES sets.
type presetFiles struct {
	Files []string `toml:"preset_files"`
}

func init() {
	winds, wind := []string{param.Winds}, param.SchemaOf[param.Wind]()
	readPreset := func(a *arguments, e *Edit) { e.Preset = a.text("the preset") }
	defineEdit("WIND_PRESET|groups|preset[|Wind=number]", Form{Reach: Groups, Lists: winds}, readPreset).Marked = true
	defineEdit("WIND_SET|groups|Name=value...", Form{Reach: Groups, Lists: winds, Named: true, table: wind}, func(a *arguments, e *Edit) {
		if a.valid(e.Values.Check()); len(e.Values) == 0 {
			a.text("Name=value")
		}
	})
	defineEdit("WIND_ADD|groups[|Name=value...]", Form{Op: Add, Reach: Groups, Lists: winds, Named: true, table: wind}, nil)
	defineEdit("WIND_DELETE|groups|Wind=number", Form{Op: Delete, Reach: Groups, Lists: winds}, func(a *arguments, e *Edit) {
		if e.Wind == sim.EveryWind && !a.more() {
			a.text("Wind=number")
		}
	})

	defineEdit("SHARED_WIND_PRESET|tag|preset", Form{Reach: SharedWinds}, readPreset)
	defineEdit("SHARED_WIND_SET|tag[|Name=value...]", Form{Reach: SharedWinds, Named: true, table: param.SchemaOf[param.SharedWind]()}, nil)
	defineEdit("SHARED_WIND_DELETE|tag", Form{Op: Delete, Reach: SharedWinds}, nil)
	define("SHARED_WIND_ENABLE|tag|ON or OFF", func(a *arguments) SharedEnable {
		return SharedEnable{a.target("the tag"), a.choice("the switch", "ON", "OFF") == "ON"}
	})
	define("SHARED_WIND_COLLISION|tag|ON or OFF[|ON or OFF]", func(a *arguments) SharedCollision {
		tag, floor := a.target("the tag"), a.choice("the floor", "ON", "OFF") == "ON"
		return SharedCollision{tag, sim.WorldCollision{Floor: floor, Colliders: a.flag("the colliders", "ON", "OFF", floor)}}
	})
	define("SHARED_WIND_REINIT|tag", func(a *arguments) SharedReinit { return SharedReinit{a.target("the tag")} })

	defineEntries("FAN_SET|name[|Name=value...]", "FAN_DELETE|name", Document, param.Fans, param.SchemaOf[param.Fan](), "the name")
	defineEdit("PARTICLES_SET|Name=value...", Form{Lists: []string{param.Particles}, Named: true, table: param.SchemaOf[param.ParticlesDef]()}, nil)

	defineEntries("PRESET_SET|tag|Name=value...", "PRESET_DELETE|tag", Document, param.Presets, param.SchemaOf[param.Preset](), "the tag")
	defineEdit("PRESET_FILES[|file...]", Form{}, func(a *arguments, e *Edit) {
		var table presetFiles
		for a.more() {
			table.Files = append(table.Files, a.file())
		}
		e.Values = param.Pick(table, "preset_files")
	})
}
