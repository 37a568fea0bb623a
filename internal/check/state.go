package check

import "slices"

// State is what a baseline keeps beside its pixels, to say why a later picture differs.
type State struct {
	Renderer string  `json:"renderer"`
	Samples  int     `json:"samples"` // for anti-aliasing
	Models   []Model `json:"models"`
	Values   []Value `json:"values"`
}

// Model is the pose of one model.
type Model struct {
	Alias  string             `json:"alias"`
	Bones  []Bone             `json:"bones"`
	Morphs map[string]float64 `json:"morphs,omitempty"` // those that are not 0
}

// Bone is a joint in world space.
type Bone struct {
	Name     string     `json:"name"`
	Position [3]float64 `json:"p"` // in cm
	Rotation [4]float64 `json:"q"`
}

// Value is anything else that shapes the picture, such as a wind parameter or a layer.
// One that only the baseline or only the picture has is passed over, unless it is Optional,
// so that recording more does not make old baselines report changes.
type Value struct {
	Owner    string `json:"owner,omitempty"` // the model or group, where several can have a value of this name
	Name     string `json:"name"`
	Text     string `json:"text"`
	Digest   bool   `json:"digest,omitempty"`   // Text is a checksum, which means nothing to a reader
	Optional bool   `json:"optional,omitempty"` // it can come and go, as a layer does
}

func (s *State) model(alias string) *Model {
	if at := slices.IndexFunc(s.Models, func(m Model) bool { return m.Alias == alias }); at >= 0 {
		return &s.Models[at]
	}
	return nil
}
