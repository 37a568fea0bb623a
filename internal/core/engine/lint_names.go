package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// unknownPart marks what is only known while a script runs.
const unknownPart = "${"

// lintName finds a morph, a bone or a preset that a message names in vain. others may bring further models.
func lintName(s *Scene, m message.Message, others []message.Message) error {
	data, _ := message.Decode(m) // a malformed message has been reported
	switch d := data.(type) {
	case message.BindFace:
		return lintPart(s, d.Model, d.Morph, others, lookupMorph)
	case message.BindBone:
		return lintPart(s, d.Model, d.Bone, others, lookupBone)
	case *message.Edit:
		if d.Is(param.Morphs) {
			return lintPart(s, d.Target, d.Names[0], others, lookupMorph)
		}
		if d.Is(param.Bones) {
			return lintPart(s, d.Target, d.Names[0], others, lookupBone)
		}
		definesPresets := slices.ContainsFunc(others, func(other message.Message) bool { return strings.HasPrefix(other.Type, "PRESET_") })
		if d.Preset != "" && !strings.Contains(d.Preset, unknownPart) && !definesPresets {
			_, err := param.FindPreset(s.Presets(), d.Preset)
			return err
		}
	}
	return nil
}

func lookupBone(model *rig.Model, name string) (int, error) { return model.Skeleton.Lookup(name) }

// lintPart fails if the alias stands for some models and none of them has the name.
func lintPart(s *Scene, alias, name string, others []message.Message, lookup func(*rig.Model, string) (int, error)) (failure error) {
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
			file, err := s.loader().Model(asset.Join("", other.Args[1]), false, sim.Derivation{Solver: s.doc.SolverOf(alias)})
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
