//go:build !headless

package windpanel

import (
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

type forceDraft struct {
	param.Force
	Lifetime float64 `slider:"0,20" unit:"s" label:"Lasts"`
}

func newForceDraft() forceDraft { return forceDraft{forceTable(sim.BasicForce), 2} }

// forceTable returns a force of a kind that visibly lifts the chains.
func forceTable(kind sim.ForceKind) param.Force {
	table := param.Force{
		Kind: new(kind.String()), Reach: param.WindOf(sim.DefaultWind(), nil).Reach,
		RandomForceScaleRange: &[2]float64{1, 1}, Seed: new(0), OneShot: new(false),
	}
	switch kind {
	case sim.BasicForce:
		table.Vector, table.Interval = &param.Vector{0, 15, 0}, new(0.0)
	case sim.CurveForce:
		table.CurveX, table.CurveY, table.CurveZ = &param.Curve{}, &param.Curve{{0, 0}, {0.5, 20}, {1, 0}}, &param.Curve{}
		table.TimeScale, table.CurveEvaluateType, table.SubstepCount = new(1.0), new("Single"), new(10)
	case sim.GravityForce:
		table.Vector, table.RandomForceScaleRange = &param.Vector{0, 1, 0}, &[2]float64{980, 980}
	}
	return table
}

func (d *forceDraft) draw(t target) {
	kind, _ := sim.ParseForceKind(*d.Kind)
	if clicked := kit.Segmented("kind", []string{kit.T("Basic"), kit.T("Curve"), kit.T("Gravity")}, int(kind)); clicked >= 0 &&
		clicked != int(kind) {
		kind = sim.ForceKind(clicked)
		d.Force = forceTable(kind)
	}
	f := form.Draft(t.Context, d)
	vector, scale := f.Row("Vector"), f.Row("RandomForceScaleRange")
	switch kind {
	case sim.BasicForce:
		f.Rows("Vector", "Interval")
	case sim.CurveForce:
		for _, key := range []string{"CurveX", "CurveY", "CurveZ"} {
			curve := f.Row(key)
			curve.Axes = form.Axes{End: 2, Unit: " s", Top: 30, Signed: true}
			curve.Draw()
		}
		f.Rows("TimeScale", "CurveEvaluateType")
	case sim.GravityForce:
		vector.Label, vector.Slider = kit.T("Pulls toward"), kit.Slider{Digits: 2}
		vector.Draw()
		scale.Label = kit.T("Pull (cm/s²)")
	}
	scale.Draw()
	if d.RandomForceScaleRange[0] != d.RandomForceScaleRange[1] {
		f.Rows("Seed")
	}
	drawReach(t, f)
	f.Rows("Lifetime", "OneShot")
	if kit.Toggle(kit.T("Start the force"), false, -1) {
		sent := d.Force
		if t.skeleton() == nil {
			sent.ApplyBoneFilter, sent.IgnoreBoneFilter = nil, nil
		}
		t.start("FORCE_START", kit.N("Force"), append(numbers(d.Lifetime), param.ValuesOf(sent).Assignments()...)...)
	}
}
