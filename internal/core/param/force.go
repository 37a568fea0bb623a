package param

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Force is a push other than wind.
type Force struct {
	Kind    *string `choices:"Basic,Curve,Gravity"`
	Enabled *bool
	Vector  *Vector `unit:"cm/s" label:"Push"`
	Reach
	RandomForceScaleRange *[2]float64 `def:"ScaleMin+ScaleMax" label:"Random factor" help:"Each step draws a value between these two."`
	Seed                  *int        `slider:"0,10000" label:"Seed"`
	OneShot               *bool       `label:"For one step only"`
	Interval              *float64    `range:"0," slider:"0,2" unit:"s" label:"Once every" help:"At 0 it pushes all the time."`
	CurveX                *Curve      `def:"Curves.0" unit:"cm/s" label:"Along X" help:"The push over time. It repeats after the last point."`
	CurveY                *Curve      `def:"Curves.1" unit:"cm/s" label:"Along Y" help:"The push over time. It repeats after the last point."`
	CurveZ                *Curve      `def:"Curves.2,negated" unit:"cm/s" label:"Along Z" help:"The push over time. It repeats after the last point."`
	TimeScale             *float64    `range:"0," slider:"0,3" unit:"×" label:"Time scale"`
	CurveEvaluateType     *string     `def:"Sampling" choices:"Single,Average,Max,Min" label:"Value in a step" labels:"At its end|The average|The highest|The lowest" help:"How the curve is read across one step."`
	SubstepCount          *int        `def:"Samples"`
}

// CompileForce returns the force that a table describes.
func CompileForce(table Force, skeleton *rig.Skeleton) (force sim.Force, err error) {
	kind, _ := sim.ParseForceKind(Or(table.Kind, sim.BasicForce.String())) // Apply refuses a wrong one
	err = Validate(&table, func(table *Force) error {
		force = sim.DefaultForce(kind)
		if err := Apply(table, &force, skeleton); err != nil {
			return err
		}
		return force.Validate(skeleton)
	})
	return force, err
}
