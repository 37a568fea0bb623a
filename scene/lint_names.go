package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
)

// unknownPart marks what is only known while a script runs.
const unknownPart = "${"

// lintName finds a morph, a bone or a preset that a message names in vain. others may bring further models.
func (s *Scene) lintName(m Message, others []Message) error {
	data, _ := message.Decode(m) // a malformed message has been reported
	switch d := data.(type) {
	case message.BindFace:
		return s.lintPart(d.Model, d.Morph, others, lookupMorph)
	case message.BindBone:
		return s.lintPart(d.Model, d.Bone, others, func(model *rig.Model, name string) (int, error) { return model.Skeleton.Lookup(name) })
	case *message.Edit:
		if d.Is(param.Morphs) {
			return s.lintPart(d.Target, d.Names[0], others, lookupMorph)
		}
		definesPresets := slices.ContainsFunc(others, func(other Message) bool { return strings.HasPrefix(other.Type, "PRESET_") })
		if d.Preset != "" && !strings.Contains(d.Preset, unknownPart) && !definesPresets {
			_, err := param.FindPreset(s.Presets(), d.Preset)
			return err
		}
	}
	return nil
}

// lintPart fails if the alias stands for some models and none of them has the name.
func (s *Scene) lintPart(alias, name string, others []Message, lookup func(*rig.Model, string) (int, error)) (failure error) {
	if strings.Contains(name, unknownPart) {
		return nil
	}
	reaches := func(model string) bool { return alias == model || alias == message.Every }
	var models []*rig.Model
	for _, m := range s.models {
		if reaches(m.alias) {
			models = append(models, m.Rig())
		}
	}
	for _, other := range others {
		if (other.Type == "MODEL_ADD" || strings.HasPrefix(other.Type, "MODEL_CHANGE")) && len(other.Args) > 1 && reaches(other.Args[0]) {
			file, err := s.loader().Model(asset.Join("", other.Args[1]), false, derivationOf(s.doc.defaultsFor(alias), nil))
			if err != nil {
				return nil
			}
			models = append(models, file.Rig)
		}
	}
	for _, model := range models {
		_, err := lookup(model, name)
		if err == nil {
			return nil
		}
		failure = cmp.Or(failure, fmt.Errorf("model %q: %w", alias, err))
	}
	return failure
}
