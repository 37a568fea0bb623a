// Package state records what shapes a picture, and says in words how two records differ.
package state

import "slices"

// State is what a baseline keeps beside its pixels, to say why a later picture differs.
type State struct {
	Renderer string  `json:"renderer"`
	Samples  int     `json:"samples"` // for anti-aliasing
	Models   []Model `json:"models"`
	Values   []Value `json:"values"`

	Suite   string   `json:"suite,omitempty"` // the name of the file that the shot is in
	Files   []File   `json:"files,omitempty"`
	Earlier []*State `json:"earlier,omitempty"` // a filmstrip's frames before the last
	Step    int      `json:"step,omitempty"`
	Kazami  string   `json:"kazami,omitempty"` // the version that drew it
	Cues    []string `json:"cues"`             // so far; nil in a baseline that keeps neither these nor exact values
}

// File is one that the scene was made from.
type File struct {
	Name   string `json:"name"` // from the suite's folder
	Digest string `json:"digest"`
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

	// These are not stored: those of the newer state serve.
	Parent int  `json:"-"` // or rig.None
	Sways  bool `json:"-"`
}

// Value is anything else that shapes the picture, such as a wind parameter or a layer.
// One that only the baseline or only the picture has is passed over, unless it is Optional,
// so that recording more does not make old baselines report changes.
type Value struct {
	Owner    string `json:"owner,omitempty"` // the model or group, where several can have a value of this name
	Name     string `json:"name"`
	Text     string `json:"text"`
	Exact    string `json:"exact,omitempty"`    // where Text is rounded
	Digest   bool   `json:"digest,omitempty"`   // Text is a checksum, which means nothing to a reader
	Optional bool   `json:"optional,omitempty"` // it can come and go, as a layer does
}

func (s *State) model(alias string) *Model {
	if at := slices.IndexFunc(s.Models, func(m Model) bool { return m.Alias == alias }); at >= 0 {
		return &s.Models[at]
	}
	return nil
}
