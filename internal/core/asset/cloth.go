package asset

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/life"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// keptCloths is how many of a model's variants are kept, so that undo and seeks do not make them again.
const keptCloths = 8

// Bare returns the model as its file has it, without cloth.
func (m *Model) Bare() *Model { return cmp.Or(m.bare, m) }

// WithCloth returns the model with one more cloth.
func (m *Model) WithCloth(choice cloth.Choice) (*Model, error) {
	m.clothing.Lock()
	defer m.clothing.Unlock()
	if i := slices.IndexFunc(m.variants, func(v *Model) bool { return v.Cloths[len(m.Cloths)].Choice.Equal(&choice) }); i >= 0 {
		variant := m.variants[i]
		m.variants = append(slices.Delete(m.variants, i, i+1), variant)
		return variant, nil
	}
	made, err := cloth.Make(m.Rig, choice)
	if err != nil {
		return nil, err
	}
	variant := &Model{
		File: m.File, StandsFor: m.StandsFor, Accessory: m.Accessory, Textures: m.Textures, Warnings: m.Warnings, Bounds: m.Bounds,
		Mouth: m.Mouth, Body: life.NewBody(made.Model), OnLoad: m.OnLoad, OnDelete: m.OnDelete,
		Rig: made.Model, Rest: rig.NewPose(made.Model), IK: ik.NewSolver(made.Model), Cloths: append(slices.Clip(m.Cloths), made),
		bare: m.Bare(), derived: map[sim.Derivation]func() []sim.GroupDef{},
	}
	if m.variants = append(m.variants, variant); len(m.variants) > keptCloths {
		m.variants = slices.Delete(m.variants, 0, 1)
	}
	return variant, nil
}
