package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// FitTuning returns as much of a tuning as suits another model, and says what was left out. A derived
// group takes the table with its tag, or else one whose tag starts with the same word.
func FitTuning(t document.Tuning, m *Model) (fitted document.Tuning, leftOut []string) {
	try := func(add func(*document.Tuning)) bool {
		trial := fitted.Clone()
		add(&trial)
		_, err := m.compileFresh(trial)
		if err == nil {
			fitted = trial
		} else {
			leftOut = append(leftOut, err.Error())
		}
		return err == nil
	}
	for _, c := range t.Cloths {
		try(func(t *document.Tuning) { t.Cloths = append(t.Cloths, c) })
	}
	file, _ := clothed(m.asset, fitted.Cloths) // they have just been tried
	derived := file.Groups(m.derivation(nil))
	groups, unmatched := groupsFor(t, derived, file.Rig.Skeleton)
	if len(unmatched) > 0 {
		leftOut = append(leftOut, "the model has no group like "+strings.Join(unmatched, ", "))
	}
	for _, g := range groups {
		if !try(func(t *document.Tuning) { t.Groups = append(t.Groups, g) }) && (message.IsPattern(g.Tag) || hasTag(derived, g.Tag)) {
			try(func(t *document.Tuning) { t.Groups = append(t.Groups, withoutBones(g)) })
		}
	}
	for _, c := range t.IK {
		try(func(t *document.Tuning) { t.IK = append(t.IK, c) })
	}
	for _, morph := range t.Morphs {
		try(func(t *document.Tuning) { t.Morphs = append(t.Morphs, morph) })
	}
	for _, bone := range t.Bones {
		try(func(t *document.Tuning) { t.Bones = append(t.Bones, bone) })
	}
	for _, name := range param.Or(t.Hidden, nil) {
		if !strings.HasPrefix(name, "#") { // on another model a number is another material
			try(func(t *document.Tuning) { t.Hidden = new(append(slices.Clone(param.Or(t.Hidden, nil)), name)) })
		}
	}
	fitted.Life, fitted.Notifies = t.Life, slices.Clone(t.Notifies)
	return fitted, leftOut
}

func groupsFor(t document.Tuning, derived []sim.GroupDef, skeleton *rig.Skeleton) (groups []param.Group, unmatched []string) {
	family := func(tag string) string { word, _, _ := strings.Cut(tag, "."); return word }
	used := map[string]bool{}
	for _, def := range derived {
		at := slices.IndexFunc(t.Groups, func(g param.Group) bool { return g.Tag == def.Tag })
		if at >= 0 {
			groups = append(groups, forColliders(t.Groups[at], def.Colliders))
		} else if at = slices.IndexFunc(t.Groups, func(g param.Group) bool { return !message.IsPattern(g.Tag) && family(g.Tag) == family(def.Tag) }); at >= 0 {
			groups = append(groups, withoutBones(t.Groups[at]))
			groups[len(groups)-1].Tag = def.Tag
		}
		if at >= 0 {
			used[t.Groups[at].Tag] = true
		}
	}
	foreign := func(bone string) bool { _, err := skeleton.Lookup(bone); return err != nil }
	for _, g := range t.Groups {
		switch {
		case param.Lookup(groups, g.Tag) != nil:
		case message.IsPattern(g.Tag) || g.Roots != nil && !slices.ContainsFunc(*g.Roots, foreign):
			groups = append(groups, g)
		case !used[g.Tag]:
			unmatched = append(unmatched, strconv.Quote(g.Tag))
		}
	}
	return groups, unmatched
}

// forColliders drops the changes to derived colliders that are not among these.
func forColliders(g param.Group, derived []sim.Collider) param.Group {
	for _, c := range g.Colliders {
		if c.Shape == nil && !slices.ContainsFunc(derived, func(d sim.Collider) bool { return d.Name == c.Name }) {
			g.Colliders = param.Without(g.Colliders, c.Name)
		}
	}
	return g
}

// withoutBones keeps only the values that mean the same on any model.
func withoutBones(g param.Group) param.Group {
	g.Roots, g.Exclude, g.FollowBone, g.Colliders, g.Links, g.SyncBones = nil, nil, nil, nil, nil, nil
	g.Winds, g.Forces = slices.Clone(g.Winds), slices.Clone(g.Forces)
	for i := range g.Winds {
		g.Winds[i].ApplyBoneFilter, g.Winds[i].IgnoreBoneFilter = nil, nil
	}
	for i := range g.Forces {
		g.Forces[i].ApplyBoneFilter, g.Forces[i].IgnoreBoneFilter = nil, nil
	}
	return g
}
