package param

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Collider changes the derived collider of that name, or adds one.
type Collider struct {
	Name           string    `toml:"name,required" message:"-" def:"-"`
	Enabled        *bool     `def:"-" label:"In use" help:"Whether the chains avoid it."`
	Shape          *string   `choices:"Sphere,InnerSphere,Capsule,TaperedCapsule,Box,Plane" label:"Shape" labels:"Sphere|Inside of a sphere|Capsule|Tapered capsule|Box|Plane"`
	DrivingBone    *string   `def:"Bone" needed:"yes" label:"On bone"`
	OffsetLocation *Vector   `def:"Offset.Pos" unit:"cm" label:"Offset"`
	OffsetRotation *Vector   `def:"Offset.Rot" unit:"°" when:"Shape=Capsule,TaperedCapsule,Box,Plane" label:"Turn"`
	Radius         *float64  `range:"0," slider:"0,200" unit:"cm" when:"Shape=Sphere,InnerSphere,Capsule,TaperedCapsule" label:"Radius"`
	EndRadius      *float64  `range:"0," slider:"0,200" unit:"cm" when:"Shape=TaperedCapsule" label:"Other radius"`
	Length         *float64  `range:"0," slider:"0,200" unit:"cm" when:"Shape=Capsule,TaperedCapsule" label:"Length" help:"Between the centres of its ends."`
	Extent         *Vector   `def:",plain" range:"0," unit:"cm" when:"Shape=Box" label:"Half size"`
	Only           *[]string `label:"Only these bones" help:"The bones that avoid it. With none listed, all do."`
}

// CompileCollider returns a collider with a table applied.
func CompileCollider(table Collider, base sim.Collider, skeleton *rig.Skeleton) (collider sim.Collider, err error) {
	base.Name = table.Name
	err = Validate(&table, func(table *Collider) error {
		collider = base
		if err := Apply(table, &collider, skeleton); err != nil {
			return err
		}
		return collider.Validate(skeleton)
	})
	return collider, err
}

// Complete returns a collider of the world with its defaults filled in.
func (t Collider) Complete() Collider {
	def := sim.DefaultCollider(sim.Sphere)
	_ = Apply(&t, &def, nil) // a faulty value keeps its default
	Describe(&t, &def, nil)
	t.Enabled = new(Or(t.Enabled, true))
	return t
}
