package param

// Cloths is the key of a model's list of [Cloth].
const Cloths = "cloth"

// Cloth makes a part of a model sway that has no bones of its own. Only this choice is stored, and the bones are made
// again from it.
type Cloth struct {
	Name      string    `toml:"name,required" message:"-" help:"The tag of its group."`
	Materials *[]string `toml:"materials,omitempty" needed:"yes" label:"Materials" help:"By name, or by number as in #3."`
	Pieces    *[]Vector `toml:"pieces,omitempty" help:"A place on each piece that is wanted, on the model at rest. Without any, all are."`
	Hold      *float64  `toml:"hold,omitempty" range:"-1,0.95" keyed:"no" digits:"2" taper:"even" label:"Held part" help:"Above 0 more of the cloth is held, and below 0 less."`
	Divisions *int      `toml:"divisions,omitempty" range:"2,24" taper:"even" label:"Divisions" help:"Bones along the cloth, 8 at first. More fold more finely, and cost more."`
	Paint     *[]Dab    `toml:"paint,omitempty" help:"Spheres on the model at rest: x, y, z, radius, and 1 to hold the cloth in it or 0 to free it."`
}

// Dab is a place, a radius, and 1 for held or 0 for free.
type Dab [5]float64
