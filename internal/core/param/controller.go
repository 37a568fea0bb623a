package param

import (
	"errors"
	"fmt"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

// Controller changes the model's own IK of that name or, given a tip, defines a new one.
type Controller struct {
	Name         string   `toml:"name,omitempty" message:"-" def:"-" needed:"yes" help:"What messages call it: by default its tip, or a model's own IK bone."`
	Tip          string   `toml:"tip,omitempty" message:"-" def:"-" needed:"yes" label:"Tip" help:"The bone that must arrive."`
	Head         *string  `toml:"head" with:"chain" needed:"yes" label:"Chain head" help:"The highest bone that turns. By default the chain is the shortest."`
	Goal         *string  `toml:"goal" needed:"yes" label:"Goal"`
	GoalOn       *string  `toml:"goal_on" def:"GoalOwner" label:"Goal is on" help:"The model that has the goal bone, or @camera. By default this model. With no goal bone, its origin."`
	Orient       *bool    `toml:"orient" label:"Tip turns as the goal" help:"The tip takes the goal's orientation as well as its place."`
	Offset       *Vector  `toml:"offset" def:"GoalOffset,plain" label:"Offset" help:"From the goal bone, in the model's space. With no such bone, the goal itself."`
	Type         *string  `toml:"type" def:"Kind" choices:"Position,LookAt" with:"chain" help:"Position brings the tip to the goal. LookAt points the tip at it."`
	Method       *string  `toml:"method" choices:"FABRIK,CCD,MMD" label:"Method" help:"FABRIK by default. A model's own IK starts with MMD, the CCD that its motions were made with."`
	Aim          *Vector  `toml:"aim" def:",plain" label:"Aim" help:"The direction at rest that turns toward the goal. A face looks along 0, 0, 1; zero is along the bone."`
	Depth        *int     `toml:"depth" help:"Smaller depth is solved first."`
	Enabled      *bool    `toml:"enabled"`
	Weight       *float64 `toml:"weight" range:"0,1" label:"Weight" help:"0 keeps the animated pose, and 1 is full IK."`
	WeightMorph  *string  `toml:"weight_morph" label:"Weight morph" help:"Its weight scales the controller's, so that a motion can fade it."`
	Iterations   *int     `toml:"iterations" slider:"1,256" taper:"curved" label:"Iterations" help:"From 1 to 1000, and 16 by default."`
	AfterPhysics *bool    `toml:"after_physics" label:"Solve after physics" help:"Follows a swaying goal and overrules physics. Otherwise it shapes the pose that physics starts from."`
	Limits       []Limit  `toml:"limit,omitempty"`
}

// Limit restricts one bone of a controller's chain, in degrees about X, Y and Z.
type Limit struct {
	Bone string  `toml:"bone,required" message:"-"`
	Min  *Vector `toml:"min" with:"range" unit:"°" help:"About the parent's X, Y and Z. Equal limits lock an axis."`
	Max  *Vector `toml:"max" with:"range" unit:"°" help:"About the parent's X, Y and Z. Equal limits lock an axis."`
	Bend *Vector `toml:"bend" unit:"°" help:"Added before solving, so that the joint folds this way."`
}

// CompileController returns the definition that a table gives. own has the model's own controllers, unchanged.
func CompileController(table Controller, own *ik.Solver) (def ik.Controller, err error) {
	def = ik.Default("", table.Tip, "")
	if def.Name = table.Name; table.Tip == "" {
		if def, err = own.Controller(table.Name); err != nil {
			return def, AtKey(err, "name")
		}
	} else if table.Goal == nil && table.Offset == nil && table.GoalOn == nil {
		return def, fmt.Errorf("controller %q has neither a goal nor an offset", NameOf(&table))
	}
	def = def.Mirror()
	err = Apply(&table, &def, nil)
	for _, limit := range table.Limits {
		joint := ik.Joint{Bone: limit.Bone, Limited: limit.Min != nil || limit.Max != nil, Bend: Plain(Or(limit.Bend, Vector{})).Scale(Degree)}
		if joint.Limited {
			joint.Min = Plain(Or(limit.Min, Vector{-180, -180, -180})).Scale(Degree)
			joint.Max = Plain(Or(limit.Max, Vector{180, 180, 180})).Scale(Degree)
		}
		def.Joints = append(def.Joints, joint)
	}
	return def.Mirror(), err
}

// ControllerOf describes a controller of package ik.
func ControllerOf(def ik.Controller) Controller {
	def = def.Mirror()
	table := Controller{Name: def.Name, Tip: def.Tip}
	Describe(&table, &def, nil)
	degrees := func(radians rig.Vec3) *Vector {
		return new(Rounded(Vector{radians.X / Degree, radians.Y / Degree, radians.Z / Degree}))
	}
	for _, joint := range def.Joints {
		limit := Limit{Bone: joint.Bone, Bend: degrees(joint.Bend)}
		if joint.Limited {
			limit.Min, limit.Max = degrees(joint.Min), degrees(joint.Max)
		}
		table.Limits = append(table.Limits, limit)
	}
	return table
}

// AtControllerField places an error of package ik in a controller's table.
func AtControllerField(err error) error {
	fault, located := errors.AsType[*ik.FieldError](err)
	if !located {
		return err
	}
	if fault.Field == "Joints" {
		return AtItem(err, Limits, fault.Joint)
	}
	for _, f := range SchemaOf[Controller]().Fields {
		if SameKey(fault.Field, f.Key) {
			return AtKey(err, f.Key)
		}
	}
	return err
}
