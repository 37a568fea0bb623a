package state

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
			Files:    []File{{"hero.pmx", "1"}, {"tex/hair.png", "2"}},
			Models:   []Model{{Alias: "hero", Bones: []Bone{{Name: "eye", Parent: -1, Rotation: still}, {Name: "hair", Parent: -1, Rotation: still}, {Name: "hair", Parent: -1, Position: [3]float64{9}, Rotation: still}}}},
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
		"pose identical; ConstantForce 8 → 9 (Skirt); textures changed":       func(s *State, _ *Model) { s.Values[1].Text, s.Values[3].Text = "9", "20" },
		"pose identical; layer wave is new; layer base is gone":               func(s *State, _ *Model) { s.Values[2].Name = "layer wave" },
		"pose identical; tex/hair.png changed":                                func(s *State, _ *Model) { s.Files[1].Digest = "3" },
		"pose identical; tex/red.png newly used; tex/hair.png no longer used": func(s *State, _ *Model) { s.Files[1].Name = "tex/red.png" },
		"eye turned 10.0°":                   func(_ *State, m *Model) { m.Bones[0].Rotation[0], m.Bones[0].Rotation[3] = math.Sincos(math.Pi / 36) },
		"morph smile 0 → 0.4":                func(_ *State, m *Model) { m.Morphs = map[string]float64{"smile": 0.4} },
		"bone ear is new; bone eye is gone":  func(_ *State, m *Model) { m.Bones[0].Name = "ear" },
		"model hero is gone; model x is new": func(_ *State, m *Model) { m.Alias = "x" },
	} {
		was, is := state(), state()
		edit(is, &is.Models[0])
		phrases, _ := Compare(was, is).Explain(false)
		if got := strings.Join(phrases, "; "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTheHighestBoneIsNamed(t *testing.T) {
	// An arm along x, a lock of hair, and a leg with its IK goal.
	rest := func() []Bone {
		bones := []Bone{
			{Name: "root", Parent: -1}, {Name: "shoulder"}, {Name: "elbow", Parent: 1}, {Name: "wrist", Parent: 2}, {Name: "finger", Parent: 3},
			{Name: "hair", Sways: true}, {Name: "hair tip", Parent: 5, Sways: true},
			{Name: "hip"}, {Name: "thigh", Parent: 7}, {Name: "toe", Parent: 8}, {Name: "leg IK"},
		}
		for i := range bones {
			bones[i].Rotation[3] = 1
		}
		return bones
	}
	turn := func(b *Bone) { b.Rotation[2], b.Rotation[3] = math.Sincos(math.Pi / 18) }
	bend := func(b []Bone) { turn(&b[2]); b[3].Position[1], b[4].Position[1] = 8, 12 }
	blow := func(b []Bone) { turn(&b[5]); b[6].Position[0] = 60 }
	for want, edit := range map[string]func([]Bone){
		"elbow turned 20.0°, and below it finger moved 12.0 cm (and 1 more bone)":  bend,
		"elbow turned 20.0°, and below it finger moved 12.0 cm (and 3 more bones)": func(b []Bone) { bend(b); blow(b) },
		"hair turned 20.0°, and below it hair tip moved 60.0 cm":                   blow,
		"leg IK moved 5.0 cm (and 2 more bones)":                                   func(b []Bone) { turn(&b[8]); b[9].Position[0], b[10].Position[0] = 6, 5 },
		"root moved 3.0 cm (and 10 more bones)": func(b []Bone) {
			for i := range b {
				b[i].Position[2] = 3
			}
		},
	} {
		is := rest()
		edit(is)
		if got := strings.Join(boneCauses(rest(), is), "; "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestABaselineWithoutFilesBlamesNone(t *testing.T) {
	if phrases, topic := Compare(&State{}, &State{Files: []File{{"hero.pmx", "1"}}}).Explain(false); len(phrases) != 1 || topic != "shading differs" {
		t.Error(phrases, topic)
	}
}
