package scene_test

import (
	"fmt"
	"testing"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
)

func TestCharactersStandSideBySideUnlessTheirDancesPlaceThem(t *testing.T) {
	for _, c := range []struct {
		inputs []string
		want   string
	}{
		{[]string{mascot, mascot, mascot, mascot}, "[0 15 -15 30]"},
		{[]string{mascot, walk, mascot}, "[0 15]"},
		{[]string{mascot, walk, mascot, walk}, "[0 15]"},
		{[]string{mascot, walk, mascot, "demo:/idle.vmd"}, "[0 0]"},
		{[]string{mascot, "demo:/ik-claw.pmd"}, "[0 0]"},
		{[]string{"demo:wind", mascot}, "[0 0 15]"},
	} {
		doc, err := scene.Open(demos(), c.inputs...)
		must(t, err)
		var places []float64
		for _, m := range doc.Models {
			places = append(places, param.Or(m.Position, param.Vector{})[0])
		}
		if got := fmt.Sprint(places); got != c.want {
			t.Errorf("%v stand at %s, want %s", c.inputs, got, c.want)
		}
	}
}
