package param

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/sim"
)

// rebinds describes a definition, applies that to an empty one, and wants the same description again.
func rebinds[T, D any](t *testing.T, def D) {
	t.Helper()
	var table, again T
	var empty D
	Describe(&table, &def, nil)
	err := Apply(&table, &empty, nil)
	if Describe(&again, &empty, nil); err != nil || !Equal(&table, &again) || Check(&table) != nil {
		t.Errorf("%T: %v, %v: %s", table, err, Check(&table), cmp.Diff(table, again))
	}
}

func TestEveryRowReachesItsSolver(t *testing.T) {
	rebinds[Group](t, sim.DefaultGroupDef())
	rebinds[Wind](t, sim.DefaultWind())
	rebinds[Force](t, sim.DefaultForce(sim.GravityForce))
	rebinds[Collider](t, sim.DefaultCollider(sim.Box))
	rebinds[Link](t, sim.Link{Compliance: sim.Fat, Slack: 2})
	rebinds[Notify](t, sim.Notify{Publisher: "Sea", Frame: 3})
	rebinds[Controller](t, ik.Default("a", "b", "c"))
	for _, f := range SchemaOf[WindValues]().Fields {
		if _, err := sim.ParseWindParam(f.Key); err != nil {
			t.Error(err)
		}
	}
}

// hasTheSolversRanges holds each row of T, at its bounds and beyond, against the solver's own check.
func hasTheSolversRanges[T, D any](t *testing.T, initial D, validate func(D) error) {
	t.Helper()
	schema := SchemaOf[T]()
	for _, f := range schema.Fields {
		if kind := f.Type.Kind(); f.def == "" || kind != reflect.Int && kind != reflect.Float64 {
			continue
		}
		for _, number := range []float64{f.Min - 1, f.Min, f.Max, f.Max + 1} {
			value, err := schema.Parse(f.Key, FormatNumber(number))
			if err != nil {
				continue // beyond any number's range
			}
			table, def := TableOf[T](Values{value}), initial
			err = Apply(&table, &def, nil)
			if ours, theirs := Check(&table), validate(def); err != nil || (ours == nil) != (theirs == nil) {
				t.Errorf("%s = %v: the schema says %v, and the solver %v", f.Key, number, ours, theirs)
			}
		}
	}
}

// The schema's ranges give an error its line, so they must be the solver's own.
func TestTheRangesAreTheSolvers(t *testing.T) {
	hasTheSolversRanges[Group](t, sim.DefaultGroupDef(), func(def sim.GroupDef) error { return def.Validate(nil) })
	hasTheSolversRanges[WindValues](t, sim.DefaultWindParams(), sim.WindParams.Validate)
}

func TestADraftLeavesItsOriginalAndNoEmptyTables(t *testing.T) {
	type document struct {
		Groups []Group `toml:"group"`
	}
	original := &document{[]Group{{Tag: "a", Winds: []Wind{{}, {WindValues: WindValues{Seed: new(1)}}}}}}
	draft, seed := NewDraft(original), ValuesOf(WindValues{Seed: new(2)})
	draft.Set(At(Groups, "a").Wind(1), seed...)
	draft.Set(At(Groups, "b").Wind(0), seed...)
	if *original.Groups[0].Winds[1].Seed != 1 || *draft.Doc.Groups[0].Winds[1].Seed != 2 || len(original.Groups) != 1 || !Has(draft.Doc, At(Groups, "b").Wind(0).Key("Seed")) {
		t.Errorf("the original is %+v, and the draft %+v", original, draft.Doc)
	}
	draft.Delete(At(Groups, "a").Wind(1))
	if draft.Set(At(Groups, "b").Wind(0), seed[0].Reset()); draft.Doc.Groups != nil {
		t.Errorf("left %+v", draft.Doc.Groups)
	}
}
