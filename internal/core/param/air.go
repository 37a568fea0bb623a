package param

import (
	"errors"
	"slices"

	"github.com/kazami/kazami/internal/core/particle"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/air"
)

// The keys of the air's tables.
const (
	Fans      = "fan"
	Particles = "particles"
)

// MostFans is how many a scene may have.
const MostFans = 32

// Fan is a local source of wind.
type Fan struct {
	Name      string   `toml:"name,required" message:"-"`
	Kind      *string  `toml:"kind,omitempty" choices:"Jet,Vortex,Burst" label:"Kind" help:"A jet blows along its direction, a vortex round it, and a burst outward for a moment."`
	Enabled   *bool    `toml:"enabled,omitempty" label:"Blows"`
	Speed     *float64 `toml:"speed,omitempty" range:"-100,100" slider:"0,20" unit:"m/s" digits:"1" taper:"even" label:"Speed" help:"Of the air where it is fastest. Below 0 the air goes the other way."`
	Size      *float64 `toml:"size,omitempty" range:"1,10000" slider:"10,400" unit:"cm" digits:"0" label:"Size" help:"The diameter of a jet's mouth, or of the core of a vortex or a burst. A larger one reaches farther."`
	Position  *Vector  `toml:"position,omitempty" label:"Position" help:"In model units: in the world, or from the bone that it rides."`
	Direction *Vector  `toml:"direction,omitempty" keyed:"direction" when:"kind=Jet,Vortex" label:"Direction" help:"Where a jet blows. Seen from there, a vortex turns counter-clockwise."`
	Delay     *float64 `toml:"delay,omitempty" range:"0,86400" slider:"0,20" unit:"s" when:"kind=Burst" label:"Goes off at" help:"From the start, or from the last message that set its kind."`
	Every     *float64 `toml:"every,omitempty" range:"0,86400" slider:"0,10" unit:"s" when:"kind=Burst" label:"Again every" help:"0 is once only."`
	Model     *string  `toml:"model,omitempty" with:"rides" label:"Rides" help:"The model that carries it."`
	Bone      *string  `toml:"bone,omitempty" with:"rides" label:"On bone" help:"The bone of that model that carries it."`
}

// Complete returns the fan with its defaults filled in. They put each kind where a character at the origin feels it.
func (t Fan) Complete() Fan {
	position, direction, speed, size := Vector{-16, 14, 0}, Vector{1, 0, 0}, 5.0, 60.0
	switch Or(t.Kind, "") {
	case "Vortex":
		position, direction, speed, size = Vector{}, Vector{0, 1, 0}, 4, 100
	case "Burst":
		position, speed, size = Vector{0, 8, 8}, 12, 150
	}
	if Or(t.Model, "") != "" {
		position = Vector{}
	}
	return Fan{
		Name: t.Name, Kind: new(Or(t.Kind, "Jet")), Enabled: new(Or(t.Enabled, true)), Speed: new(Or(t.Speed, speed)), Size: new(Or(t.Size, size)),
		Position: new(Or(t.Position, position)), Direction: new(Or(t.Direction, direction)),
		Delay: new(Or(t.Delay, 0)), Every: new(Or(t.Every, 0)), Model: new(Or(t.Model, "")), Bone: new(Or(t.Bone, "")),
	}
}

// CompileFan returns a fan in the space of what carries it, at the moment when it is made.
func CompileFan(table Fan) (air.Fan, error) {
	t := table.Complete()
	fan := air.Fan{
		Kind: air.FanKind(choice[Fan]("kind", *t.Kind)), Position: t.Position.File().Scale(rig.CentimetresPerUnit),
		Direction: t.Direction.File().Unit(), Speed: *t.Speed * 100, Size: *t.Size, Age: -*t.Delay, Every: *t.Every,
	}
	switch {
	case fan.Direction == rig.Vec3{}:
		return fan, AtKey(errors.New("direction must not be zero"), "direction")
	case *t.Bone != "" && *t.Model == "":
		return fan, AtKey(errors.New("bone needs the model that it belongs to"), "bone")
	}
	return fan, nil
}

// ParticlesDef is what rides the air.
type ParticlesDef struct {
	Kind   *string  `toml:"kind,omitempty" choices:"None,Petals,Leaves,Snow,Streaks" label:"In the air" help:"They show the wind, and move nothing."`
	Amount *float64 `toml:"amount,omitempty" range:"0,10000" slider:"0,4000" digits:"0" taper:"curved" when:"kind=Petals,Leaves,Snow,Streaks" label:"Amount" help:"How many there are, in a box about 6 m wide around the characters."`
	Size   *float64 `toml:"size,omitempty" range:"0.1,10" slider:"0.3,3" unit:"×" when:"kind=Petals,Leaves,Snow,Streaks" label:"Size"`
	Color  *Vector  `toml:"color,omitempty" range:"0,1" color:"yes" when:"kind=Petals,Leaves,Snow,Streaks" label:"Colour"`
}

// Complete returns the table with the defaults of its kind filled in.
func (t ParticlesDef) Complete() ParticlesDef {
	def := t.Compile(0)
	color := Rounded(Vector{float64(def.Color[0]), float64(def.Color[1]), float64(def.Color[2])})
	return ParticlesDef{new(Or(t.Kind, "None")), &def.Amount, &def.Size, &color}
}

// Compile returns the particles of a scene with that seed.
func (t ParticlesDef) Compile(seed int) particle.Def {
	def := particle.DefaultDef(particle.Kind(choice[ParticlesDef]("kind", Or(t.Kind, "None"))))
	def.Amount, def.Size, def.Seed = Or(t.Amount, def.Amount), Or(t.Size, def.Size), seed
	if t.Color != nil {
		def.Color = Plain(*t.Color).Narrow()
	}
	return def
}

// choice returns the place of a word among a row's choices, which the schema has checked it against.
func choice[T any](key, word string) int {
	return max(slices.IndexFunc(SchemaOf[T]().Field(key).Choices, func(c string) bool { return SameKey(c, word) }), 0)
}
