package reduce_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/app/clipping/reduce"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// thinLegs is the walking mascot with only her skirt swaying, in a head wind, on colliders that are 3 cm too thin.
func thinLegs(t *testing.T) reduce.Job {
	job := reduce.Job{Cache: capture.NewCache(), From: 30, To: 90, Least: 5, Detector: &clipping.Detector{}}
	job.Document = must(engine.Open(job.Cache, "../../../../assets/demos/mascot.pmd", "../../../../assets/demos/walk.vmd"))(t)
	job.Document.SetSolver(sim.Kawaii)
	skirt := param.Group{Tag: "Skirt", Enabled: new(true), SimpleExternalForce: &param.Vector{0, 0, -40}}
	for _, c := range must(must(engine.New(job.Cache, job.Document, engine.Options{}))(t).Groups("*:Skirt"))(t)[0].Describe().Colliders {
		skirt.Colliders = append(skirt.Colliders, param.Collider{Name: c.Name, Radius: new(max(*c.Radius-3, 0)), EndRadius: new(max(*c.EndRadius-3, 0))})
	}
	job.Document.Models[0].Groups = []param.Group{{Tag: "*", Enabled: new(false)}, skirt}
	return job
}

// hem returns where the skirt's tips are at each step, in centimetres and the frame of the hips.
func hem(t *testing.T, job reduce.Job, doc *document.Document) (steps [][]rig.Vec3) {
	s := must(engine.New(job.Cache, doc, engine.Options{}))(t)
	for step := job.From; step <= job.To; step++ {
		must(0, s.RunTo(step))(t)
		m := s.Models()[0]
		hips := m.Pose().World[m.Rig().Skeleton.Find("下半身")].Inverse()
		var tips []rig.Vec3
		particles := must(s.Groups("*:Skirt"))(t)[0].Sim().AppendParticles(nil)
		for _, p := range particles {
			if p.Rate > 0.95 {
				tips = append(tips, hips.Apply(p.Position.Scale(1.0/rig.CentimetresPerUnit)).Scale(rig.CentimetresPerUnit))
			}
		}
		steps = append(steps, tips)
	}
	return steps
}

// apart returns the root mean square of the distances between the tips of any two of the steps.
func apart(first, second [][]rig.Vec3) float64 {
	sum := 0.0
	for _, a := range first {
		for _, b := range second {
			for i := range a {
				sum += math.Pow(a[i].Sub(b[i]).Len(), 2)
			}
		}
	}
	return math.Sqrt(sum / float64(len(first)*len(second)*len(first[0])))
}

func TestSearchCuresThinCollidersWithoutFreezingOrInflating(t *testing.T) {
	job := thinLegs(t)
	fix := func() (*document.Document, reduce.Result) {
		result, doc := must(reduce.Search(t.Context(), job))(t), job.Document.Clone()
		reduce.Apply(doc, result.Changes)
		return doc, result
	}
	fixed, result := fix()
	scan := func(doc *document.Document) float64 {
		s := must(engine.New(job.Cache, doc, engine.Options{}))(t)
		samples := must(job.Detector.Scan(t.Context(), s, clipping.Scan{From: job.From + 3, To: job.To}))(t) // not the steps that it saw
		for i := range samples {
			samples[i].Crossings = slices.DeleteFunc(samples[i].Crossings, func(c clipping.Crossing) bool { return c.Group.Group != "Skirt" })
		}
		return clipping.Mean(samples)
	}
	if before, after := scan(job.Document), scan(fixed); before < 10 || after > before/2 {
		t.Errorf("from %.1f to %.1f cm with %v", before, after, result.Changes)
	}
	was, is := hem(t, job, job.Document), hem(t, job, fixed)
	if kept := apart(is, is) / apart(was, was); !(kept >= 0.8) {
		t.Errorf("%.0f%% of the movement is left", 100*kept)
	}
	standing := func(doc *document.Document) [][]rig.Vec3 {
		doc = doc.Clone()
		doc.Models[0].Motions, doc.Models[0].Groups[1].SimpleExternalForce = nil, nil
		return hem(t, job, doc)[job.To-job.From:]
	}
	if shift := apart(standing(job.Document), standing(fixed)); shift > 2 {
		t.Errorf("at rest the hem has moved by %.1f cm", shift)
	}

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	if again, _ := fix(); !bytes.Equal(must(again.Encode("a"))(t), must(fixed.Encode("a"))(t)) {
		t.Error("another number of cores gives another scene")
	}
}

func TestSearchChangesNothingWhereItCannotHelp(t *testing.T) {
	job := thinLegs(t)
	job.From, job.To = 30, 42
	job.Options.Cues = []message.Cue{{Step: 29, Message: message.New("GROUP_SET", "*:Skirt", "Enabled=false")}}
	job.Document.Models[0].Motions[0].Rate = new(2.5) // strides that a rigid skirt has no room for
	result := must(reduce.Search(t.Context(), job))(t)
	if clipping.Mean(result.Before) < 5 || len(result.Changes) > 0 || clipping.Mean(result.After) != clipping.Mean(result.Before) {
		t.Errorf("from %.1f to %.1f cm with %v", clipping.Mean(result.Before), clipping.Mean(result.After), result.Changes)
	}
}

func TestSearchStops(t *testing.T) {
	job := thinLegs(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	job.Progress = func(share float64) {
		if share > 0.05 {
			stop()
		}
	}
	if result, err := reduce.Search(ctx, job); !errors.Is(err, context.Canceled) || len(result.Changes) > 0 {
		t.Errorf("%v, %v", result.Changes, err)
	}
}
