//go:build !headless

package windpanel

import (
	"math"

	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

type forceDraft struct {
	table    scene.Force
	lifetime float64
}

func newForceDraft() forceDraft { return forceDraft{forceTable(sim.BasicForce), 2} }

// forceTable returns a force of a kind that visibly lifts the chains.
func forceTable(kind sim.ForceKind) scene.Force {
	table := scene.Force{
		Kind: new(kind.String()), Reach: scene.WindOf(sim.DefaultWind(), nil).Reach,
		RandomForceScaleRange: &[2]float64{1, 1}, Seed: new(0), OneShot: new(false),
	}
	switch kind {
	case sim.BasicForce:
		table.Vector, table.Interval = &scene.Vector{0, 15, 0}, new(0.0)
	case sim.CurveForce:
		table.CurveX, table.CurveY, table.CurveZ = &scene.Curve{}, &scene.Curve{{0, 0}, {0.5, 20}, {1, 0}}, &scene.Curve{}
		table.TimeScale, table.CurveEvaluateType, table.SubstepCount = new(1.0), new("Single"), new(10)
	case sim.GravityForce:
		table.Vector, table.RandomForceScaleRange = &scene.Vector{0, 1, 0}, &[2]float64{980, 980}
	}
	return table
}

func (d *forceDraft) draw(t target) {
	kind, _ := sim.ParseForceKind(*d.table.Kind)
	if clicked := kit.Segmented("kind", []string{kit.T("Basic"), kit.T("Curve"), kit.T("Gravity")}, int(kind)); clicked >= 0 && clicked != int(kind) {
		kind = sim.ForceKind(clicked)
		d.table = forceTable(kind)
	}
	var f form
	table := &d.table
	scale := fieldOf[scene.Force]("RandomForceScaleRange")
	switch kind {
	case sim.BasicForce:
		rows(&f, table, "Vector", "Interval")
	case sim.CurveForce:
		d.drawCurves(&f)
	case sim.GravityForce:
		f.vector(field{"Vector", kit.T("Pulls toward"), ""}, table.Vector[:], 0.01, 2)
		scale.label = kit.T("Pull (cm/s²)")
	}
	f.vector(scale, table.RandomForceScaleRange[:], float32(max(math.Abs(table.RandomForceScaleRange[1]), 1)/100), 1)
	if table.RandomForceScaleRange[0] != table.RandomForceScaleRange[1] {
		rows(&f, table, "Seed")
	}
	f.reach(t, &table.Reach)
	f.number(field{"Lifetime", kit.T("Lasts"), ""}, seconds(20), &d.lifetime)
	rows(&f, table, "OneShot")
	if kit.Toggle(kit.T("Start the force"), false, -1) {
		sent := *table
		if t.skeleton() == nil {
			sent.ApplyBoneFilter, sent.IgnoreBoneFilter = nil, nil
		}
		start(t.Context, message("FORCE_START", []string{t.selector, aliasFor(t.Context, kit.N("Force")), scene.FormatNumber(d.lifetime)}, scene.Assignments(sent)))
	}
}

func (d *forceDraft) drawCurves(f *form) {
	overTime := curveAxes{end: 2, unit: " s", top: 30, signed: true}
	for i, curve := range []*scene.Curve{d.table.CurveX, d.table.CurveY, d.table.CurveZ} {
		axis := "XYZ"[i : i+1]
		f.curve(field{"Curve" + axis, axis + " (cm/s)", kit.T("The push over time. It repeats after the last point.")}, overTime, curve)
	}
	rows(f, &d.table, "TimeScale")
	f.choice(fieldOf[scene.Force]("CurveEvaluateType"), d.table.CurveEvaluateType,
		option{"Single", kit.T("At its end")}, option{"Average", kit.T("The average")}, option{"Max", kit.T("The highest")}, option{"Min", kit.T("The lowest")})
}
