package ik_test

import (
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/loaders"
)

func TestASolversWeightIsItsOwn(t *testing.T) {
	model, _, err := loaders.Model(assets.Demos().(loaders.Files), "mascot.pmd")
	if err != nil {
		t.Fatal(err)
	}
	solvers := []*ik.Solver{ik.NewSolver(model)}
	name := solvers[0].Controllers()[0].Name
	weights := []float64{0.25, 0.5, 0.75}
	for i := range weights {
		if err := solvers[i].SetWeight(name, weights[i]); err != nil || solvers[i].SetWeight(name, 2) == nil {
			t.Fatal(err)
		}
		solvers = append(solvers, solvers[i].Clone())
	}
	_ = solvers[3].SetWeight(name, 0)
	for i, want := range weights {
		if got := solvers[i].Controllers()[0].Weight; got != want {
			t.Errorf("solver %d has the weight %v, want %v", i, got, want)
		}
	}
}
