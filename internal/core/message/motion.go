package message

import (
	"strings"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/motion"
)

// Layer names a motion that a model plays.
type Layer struct{ Model, Alias string }

// MotionAdd starts a layer.
type MotionAdd struct {
	Layer
	File    string
	Options motion.Options
}

// MotionChange gives a layer another file.
type MotionChange struct {
	Layer
	File string
}

// MotionReset starts a layer over.
type MotionReset Layer

// MotionDelete fades a layer out.
type MotionDelete Layer

// MotionAccelerate ramps a layer's speed. Its times are seconds of the motion; a negative At is now.
type MotionAccelerate struct {
	Layer
	Speed, Seconds, At float64
}

// MotionConfigure changes how a layer mixes. It sets Values of its table, or else the Mode of some Bones or Morphs.
type MotionConfigure struct {
	Layer
	Values        param.Values
	Mode          motion.Mode
	Bones, Morphs []string
}

// Modes are a layer's modes, by the words of messages and files.
var Modes = map[string]motion.Mode{"REPLACE": motion.Replace, "ADD": motion.Add, "MUL": motion.Multiply, "NONE": motion.Mute}

func init() {
	define("MOTION_ADD|model|alias|file[|FULL or PART|ONCE or LOOP|ON or OFF|ON or OFF|priority]", func(a *arguments) MotionAdd {
		return MotionAdd{a.layer(), a.file(), motion.Options{
			Part:       a.flag("the extent", "PART", "FULL", false),
			Loop:       a.flag("the repetition", "LOOP", "ONCE", false),
			Smooth:     a.flag("the smoothing", "ON", "OFF", true),
			Reposition: a.flag("the reposition", "ON", "OFF", false),
			Priority:   a.numberOr("the priority", 0),
		}}
	}).Marked = true
	define("MOTION_CHANGE|model|alias|file", func(a *arguments) MotionChange { return MotionChange{a.layer(), a.file()} }).Marked = true
	define("MOTION_RESET|model|alias", func(a *arguments) MotionReset { return MotionReset(a.layer()) })
	define("MOTION_DELETE|model|alias", func(a *arguments) MotionDelete { return MotionDelete(a.layer()) })
	define("MOTION_CONFIGURE|model|alias|key[|value]", readMotionConfigure)
	define("MOTION_ACCELERATE|model|alias|speed[|seconds|at]", func(a *arguments) MotionAccelerate {
		return MotionAccelerate{
			a.layer(), a.notNegative("the speed", a.number("the speed")), a.notNegative("the seconds", a.numberOr("the seconds", 0)), a.numberOr("the start", -1),
		}
	})
	defineEdit("MOTION_SET|model|alias|Name=value...", Form{
		Reach: Models, Lists: []string{param.Motions}, Named: true, Staging: true, names: []string{"the alias"}, table: param.SchemaOf[param.MotionDef](),
	}, func(a *arguments, e *Edit) { a.valid(e.Values.Check()) })
}

func (a *arguments) layer() Layer { return Layer{a.model(), a.text("the alias")} }

func readMotionConfigure(a *arguments) MotionConfigure {
	c := MotionConfigure{Layer: a.layer()}
	key := a.choice("the key", "MODE_REPLACE", "MODE_ADD", "MODE_MUL", "BLEND_RATE", "PRIORITY",
		"MODE_BONE_REPLACE", "MODE_BONE_ADD", "MODE_BONE_NONE",
		"MODE_FACE_REPLACE", "MODE_FACE_ADD", "MODE_FACE_MUL", "MODE_FACE_NONE")
	word := key[strings.LastIndex(key, "_")+1:]
	switch {
	case key == "PRIORITY":
		c.Values = param.Pick(param.MotionDef{Priority: a.number("the priority")}, "priority")
	case strings.HasPrefix(key, "MODE_BONE_"):
		c.Mode, c.Bones = Modes[word], strings.Split(a.text("the bones"), ",")
	case strings.HasPrefix(key, "MODE_FACE_"):
		c.Mode, c.Morphs = Modes[word], strings.Split(a.text("the morphs"), ",")
	default:
		var table param.MotionDef
		if key != "BLEND_RATE" {
			table.Mode = &word
		}
		if key == "BLEND_RATE" || a.more() {
			table.Rate = new(a.number("the rate"))
		}
		c.Values = param.ValuesOf(table)
	}
	return c
}
