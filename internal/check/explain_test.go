package check

import (
	"math"
	"strings"
	"testing"
)

func TestExplain(t *testing.T) {
	state := func() *State {
		still := [4]float64{3: 1}
		return &State{
			Renderer: "A",
			Models:   []Model{{Alias: "hero", Bones: []Bone{{Name: "eye", Rotation: still}, {Name: "hair", Rotation: still}, {Name: "hair", Position: [3]float64{9}, Rotation: still}}}},
			Values: []Value{
				{Owner: "Hair", Name: "ConstantForce", Text: "8"}, {Owner: "Skirt", Name: "ConstantForce", Text: "8"},
				{Name: "layer base", Text: "FULL", Optional: true}, {Name: "textures", Text: "1f", Digest: true},
			},
		}
	}
	for want, edit := range map[string]func(*State, *Model){
		"pose identical, shading differs": func(_ *State, m *Model) { m.Bones[0].Rotation[3] = -1 },
		"pose identical, shading differs; the baseline came from another renderer (A, now B)": func(s *State, _ *Model) {
			s.Renderer, s.Values = "B", append(s.Values, Value{Name: "newly recorded"})
		},
		"hair moved 4.1 cm (and 1 more bone); ConstantForce 8 → 9": func(s *State, m *Model) {
			m.Bones[0].Position[0], m.Bones[2].Position[1], s.Values[0].Text, s.Values[1].Text = 1, 4.1, "9", "9"
		},
		"pose identical; ConstantForce 8 → 9 (Skirt); textures changed": func(s *State, _ *Model) { s.Values[1].Text, s.Values[3].Text = "9", "20" },
		"pose identical; layer wave is new; layer base is gone":         func(s *State, _ *Model) { s.Values[2].Name = "layer wave" },
		"eye turned 10.0°":                   func(_ *State, m *Model) { m.Bones[0].Rotation[0], m.Bones[0].Rotation[3] = math.Sincos(math.Pi / 36) },
		"morph smile 0 → 0.4":                func(_ *State, m *Model) { m.Morphs = map[string]float64{"smile": 0.4} },
		"bone ear is new; bone eye is gone":  func(_ *State, m *Model) { m.Bones[0].Name = "ear" },
		"model hero is gone; model x is new": func(_ *State, m *Model) { m.Alias = "x" },
	} {
		was, is := state(), state()
		edit(is, &is.Models[0])
		if got := strings.Join(findCauses(was, is).explain(was, is, false), "; "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
