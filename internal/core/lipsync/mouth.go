package lipsync

import (
	"slices"

	"github.com/kazami/kazami/rig"
)

// Mouth is a table bound to the morphs of one model.
type Mouth struct {
	morphs  []int // as the table's; negative where the model has none
	weights map[string][]float64
	muted   []int
}

// NewMouth uses the .lip table if it names a morph of the model; else the built-in table, on the
// shape map's vowels or the usual ones. Either file may be nil.
func NewMouth(lip *Table, shapes *ShapeMap, model *rig.Model) *Mouth {
	if shapes == nil {
		shapes = &ShapeMap{}
	}
	m := &Mouth{}
	if lip != nil {
		m.weights = lip.Weights
		for _, name := range lip.Morphs {
			m.morphs = append(m.morphs, model.FindMorph(name))
		}
	}
	if !m.Moves() {
		usual := model.Face().Vowels
		m.weights, m.morphs = builtInWeights, []int{usual[rig.VowelA], usual[rig.VowelI], usual[rig.VowelU], usual[rig.VowelO]}
		for i, name := range shapes.Vowels {
			if morph := model.FindMorph(name); name != "" && morph != rig.None {
				m.morphs[i] = morph
			}
		}
	}
	for _, name := range shapes.Muted {
		if morph := model.FindMorph(name); name != "" && morph != rig.None && !slices.Contains(m.morphs, morph) {
			m.muted = append(m.muted, morph)
		}
	}
	return m
}

// Moves reports whether the model has any of the table's morphs.
func (m *Mouth) Moves() bool {
	return slices.ContainsFunc(m.morphs, func(morph int) bool { return morph >= 0 })
}

// Apply lays the mouth's shape, that many seconds into an utterance, over a pose's morph weights.
func (m *Mouth) Apply(weights []float64, u *Utterance, seconds float64) {
	hold := u.hold(seconds)
	if hold <= 0 {
		return
	}
	from, to, share := u.around(seconds)
	fromShape, toShape := m.weights[from.phoneme], m.weights[to.phoneme]
	for i, morph := range m.morphs {
		if morph < 0 {
			continue
		}
		weight := 0.0
		if fromShape != nil {
			weight += fromShape[i] * from.level * (1 - share)
		}
		if toShape != nil {
			weight += toShape[i] * to.level * share
		}
		weights[morph] += (weight - weights[morph]) * hold
	}
	for _, morph := range m.muted {
		weights[morph] *= 1 - hold
	}
}
