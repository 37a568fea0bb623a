package scene_test

import (
	"fmt"
	"testing"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
)

func TestAnAddedCharacterStandsBesideTheOthersUnlessItsDancePlacesIt(t *testing.T) {
	for _, c := range []struct {
		open, added []string
		want        string
	}{
		{[]string{mascot, mascot}, nil, "[0 0]"},
		{[]string{mascot}, []string{mascot, mascot, mascot}, "[0 15 -15 30]"},
		{[]string{mascot, walk}, []string{mascot}, "[0 15]"},
		{[]string{mascot, walk}, []string{mascot, walk}, "[0 15]"},
		{[]string{mascot, walk}, []string{mascot, "demo:/idle.vmd"}, "[0 0]"},
		{[]string{mascot}, []string{"demo:/ik-claw.pmd"}, "[0 0]"},
		{[]string{"demo:wind"}, []string{mascot}, "[0 0 15]"},
	} {
		var doc document.Document
		must(t, doc.Add(engine.Opening(demos(), ""), c.open...))
		must(t, doc.Add(engine.Opening(demos(), ""), c.added...))
		var places []float64
		for _, m := range doc.Models {
			places = append(places, param.Or(m.Position, param.Vector{})[0])
		}
		if got := fmt.Sprint(places); got != c.want {
			t.Errorf("%v and then %v stand at %s, want %s", c.open, c.added, got, c.want)
		}
	}
}
