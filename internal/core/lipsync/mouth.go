package lipsync

import "slices"

// Mouth is a table bound to the morphs of one model.
type Mouth struct {
	morphs  []int // as the table's; negative where the model has none
	weights map[string][]float64
	muted   []int
}

// usualNames are tried in turn for each vowel of the built-in table.
var usualNames = [len(vowels)][]string{{"あ", "a", "A"}, {"い", "i", "I"}, {"う", "u", "U"}, {"お", "o", "O"}}

// NewMouth uses the .lip table if it names a morph of the model; else the built-in table, on the
// shape map's vowels or the usual ones. Either file may be nil. find returns a morph's index, or a negative number.
func NewMouth(lip *Table, shapes *ShapeMap, find func(name string) int) *Mouth {
	if shapes == nil {
		shapes = &ShapeMap{}
	}
	m := &Mouth{}
	if lip != nil {
		m.weights = lip.Weights
		for _, name := range lip.Morphs {
			m.morphs = append(m.morphs, find(name))
		}
	}
	if !m.Moves() {
		m.weights, m.morphs = builtInWeights, make([]int, len(vowels))
		for i, names := range usualNames {
			m.morphs[i] = firstFound(find, append([]string{shapes.Vowels[i]}, names...))
		}
	}
	for _, name := range shapes.Muted {
		if morph := firstFound(find, []string{name}); morph >= 0 && !slices.Contains(m.morphs, morph) {
			m.muted = append(m.muted, morph)
		}
	}
	return m
}

func firstFound(find func(string) int, names []string) int {
	for _, name := range names {
		if morph := find(name); name != "" && morph >= 0 {
			return morph
		}
	}
	return -1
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
