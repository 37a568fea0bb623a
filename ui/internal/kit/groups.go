//go:build !headless

package kit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

// GroupsID is that of the Groups panel, which others show.
const GroupsID = "groups"

// GroupsByTag returns a model's groups in the order of their tags.
func GroupsByTag(model *engine.Model) []*engine.Group {
	return slices.SortedFunc(slices.Values(model.Groups()), func(a, b *engine.Group) int { return strings.Compare(a.Tag(), b.Tag()) })
}

// FamilyOf returns the first part of a group's tag, such as Hair for Hair.Front.
func FamilyOf(g *engine.Group) string {
	family, _, _ := strings.Cut(g.Tag(), ".")
	return family
}

// AllBones lists a skeleton's bones for a picker.
func AllBones(skeleton *rig.Skeleton) func() []string {
	return func() (names []string) {
		for _, bone := range skeleton.Bones() {
			names = append(names, bone.Name)
		}
		return names
	}
}

// BonesOf lists the bones of some groups for a picker.
func BonesOf(groups ...*engine.Group) func() []string {
	return func() (names []string) {
		for _, g := range groups {
			for _, bone := range g.Sim().Bones() {
				names = append(names, g.Model().Rig().Skeleton.Bones()[bone].Name)
			}
		}
		return names
	}
}

// TagFrom makes a tag of any name.
func TagFrom(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '.' })
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`,|:"()*=`, r) {
			return '_'
		}
		return r
	}, strings.Join(words, "."))
}
