package message

import "github.com/kazami/kazami/internal/core/param"

// ModelAdd brings a model on stage, riding on a bone of Parent if that is named.
type ModelAdd struct {
	Model, File        string
	Position, Rotation param.Vector
	Toon               bool
	Parent, Bone       string
}

// ModelChange gives a model another file.
type ModelChange struct{ Model, File string }

// ModelDelete fades a model out.
type ModelDelete struct{ Model string }

// Way is how a model travels. It starts the types of its messages and events.
type Way string

// The ways.
const (
	Move   Way = "MOVE"   // to a place
	Turn   Way = "TURN"   // to face a point
	Rotate Way = "ROTATE" // to angles
)

// TravelStart sets a model on its way. A negative speed eases.
type TravelStart struct {
	Way   Way
	Model string
	To    param.Vector
	Local bool
	Speed float64
}

// TravelStop ends a model's travel, if that is of this way.
type TravelStop struct {
	Way   Way
	Model string
}

func init() {
	define("MODEL_ADD|model|file[|x,y,z|rx,ry,rz|ON or OFF|parent|bone]", func(a *arguments) ModelAdd {
		return ModelAdd{
			a.model(), a.file(), a.optionalVector("the position"), a.optionalVector("the rotation"),
			a.flag("the toon switch", "ON", "OFF", true), a.optionalText(), a.optionalText(),
		}
	})
	for _, kind := range []string{"MODEL_CHANGE", "MODEL_CHANGE_ASYNC"} { // loading takes no scene time in either
		define(kind+"|model|file", func(a *arguments) ModelChange { return ModelChange{a.model(), a.file()} })
	}
	define("MODEL_DELETE|model", func(a *arguments) ModelDelete { return ModelDelete{a.model()} })
	defineTravel(Move, "x,y,z", "the position")
	defineTravel(Turn, "x,y,z", "the position")
	defineTravel(Rotate, "rx,ry,rz", "the rotation")

	morphs, morph := []string{param.Morphs}, []string{"the morph"}
	defineEdit("MORPH_SET|model|morph|weight", Form{
		Reach: Models, Lists: morphs, names: morph, table: param.SchemaOf[param.MorphWeight](), positional: []string{"weight"},
	}, nil)
	defineEdit("MORPH_DELETE|model|morph", Form{Op: Delete, Reach: Models, Lists: morphs, names: morph}, nil)
	defineEntries("BONE_SET|model|bone|Name=value...", "BONE_DELETE|model|bone", Models, param.Bones, param.SchemaOf[param.TouchUp](), "the bone")
	defineEdit("MODEL_SET|model|Name=value...", Form{Reach: Models, Named: true, Staging: true, table: param.SchemaOf[param.ModelValues]()}, nil)
	defineEdit("MODEL_PLACE|model|x,y,z|rx,ry,rz", Form{
		Reach: Models, Staging: true, table: param.SchemaOf[param.Place](), positional: []string{"position", "rotation"},
	}, nil)
}

func defineTravel(way Way, form, what string) {
	define(string(way)+"_START|model|"+form+"[|GLOBAL or LOCAL|speed]", func(a *arguments) TravelStart {
		return TravelStart{way, a.model(), a.vector(what), a.flag("the space", "LOCAL", "GLOBAL", false), a.numberOr("the speed", -1)}
	})
	define(string(way)+"_STOP|model", func(a *arguments) TravelStop { return TravelStop{way, a.model()} })
}
