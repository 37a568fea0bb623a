package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/life"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// mostCloths bounds the copies of its mesh that one model takes.
const mostCloths = 32

// Cloths returns the cloth that has been made for the model, in the order of its tables.
func (m *Model) Cloths() []*cloth.Cloth { return m.asset.Cloths }

// BareRig returns the model as its file has it, without that cloth.
func (m *Model) BareRig() *rig.Model { return m.asset.Bare().Rig }

// clothed returns a file's model with the cloth of some tables.
func clothed(file *asset.Model, tables []param.Cloth) (*asset.Model, error) {
	file = file.Bare()
	for i := range tables {
		next, err := withCloth(file, &tables[i])
		if err != nil {
			return nil, param.AtItem(fmt.Errorf("cloth %q: %w", tables[i].Name, err), param.Cloths, i)
		}
		file = next
	}
	return file, nil
}

func withCloth(file *asset.Model, table *param.Cloth) (*asset.Model, error) {
	if len(file.Cloths) == mostCloths {
		return nil, fmt.Errorf("a model has %d at most: give one of them more materials", mostCloths)
	}
	named := sim.DefaultGroupDef()
	named.Tag = table.Name
	if message.IsPattern(table.Name) || table.Name == "" || named.Validate(file.Rig.Skeleton) != nil {
		return nil, param.AtKey(errors.New("its name is a tag, so it must be words joined by dots, such as Coat.Tails"), "name")
	}
	choice, err := choiceOf(table, file.Rig)
	if err != nil {
		return nil, err
	}
	next, err := file.WithCloth(choice)
	if err != nil {
		return nil, fmt.Errorf("material %s of %s cannot sway: %w", rig.Printable(strings.Join(*table.Materials, ", ")), file.File, err)
	}
	groups := next.Groups(sim.Derivation{Solver: sim.Natural})
	for _, made := range next.Rig.Cloths[len(file.Rig.Cloths):] {
		own := slices.IndexFunc(groups, func(def sim.GroupDef) bool { return def.Tag == made.Name })
		if own < 0 {
			return nil, errors.New("it is too large to simulate")
		} else if hasTag(groups[own+1:], made.Name) {
			return nil, param.AtKey(fmt.Errorf("the model has a group %q already", made.Name), "name")
		}
	}
	return next, nil
}

func choiceOf(table *param.Cloth, model *rig.Model) (cloth.Choice, error) {
	choice := cloth.Choice{Name: table.Name, Hold: param.Or(table.Hold, 0), Divisions: param.Or(table.Divisions, cloth.DefaultDivisions)}
	for _, name := range param.Or(table.Materials, nil) {
		found, err := cloth.FindMaterials(model, name)
		if err != nil {
			return choice, param.AtKey(err, "materials")
		}
		choice.Materials = append(choice.Materials, found...)
	}
	if len(choice.Materials) == 0 {
		return choice, errors.New("it names no materials")
	}
	for _, at := range param.Or(table.Pieces, nil) {
		choice.Pieces = append(choice.Pieces, at.File())
	}
	for _, dab := range param.Or(table.Paint, nil) {
		if dab[3] <= 0 || dab[4] != 0 && dab[4] != 1 {
			return choice, param.AtKey(fmt.Errorf("paint: %v needs a radius above 0, and then 1 or 0", dab), "paint")
		}
		choice.Paint = append(choice.Paint, cloth.Dab{At: param.Vector(dab[:3]).File(), Radius: dab[3], Held: dab[4] == 1})
	}
	return choice, nil
}

// isCloth reports whether a group of a model was generated.
func isCloth(model *rig.Model, tag string) bool {
	return slices.ContainsFunc(model.Cloths, func(c rig.Cloth) bool { return c.Name == tag })
}

// changeCloth gives a running model the same file with other cloth. Its own bones keep their places, so all that
// refers to them goes on.
func changeCloth(m *Model, file *asset.Model) {
	before := *m
	own, was, solved := file.Bare().Rig.Skeleton.Len(), m.Rig().Skeleton, rig.NewPose(file.Rig)
	copy(solved.Local, m.solved.Local[:own])
	copy(solved.World, m.solved.World[:own])
	copy(solved.Morphs, m.solved.Morphs)
	m.asset, m.solved, m.living.State = file, solved, life.State{}
	m.mixer.Resize(file.Rig, own)
	m.boundBones = slices.DeleteFunc(m.boundBones, func(b boundBone) bool { return b.bone >= own })
	m.groups = slices.DeleteFunc(slices.Clone(m.groups), func(g *Group) bool {
		if slices.ContainsFunc(g.sim.Bones(), func(bone int) bool { return bone >= own }) {
			g.model = &before // whoever still holds it can go on reading its bones
		}
		return g.model == &before
	})
	for _, rider := range m.riders {
		// One that rides on cloth stays with the bone of that name, or with the nearest above it.
		bone := rider.parentBone
		for bone >= own && file.Rig.Skeleton.Find(was.Bones()[bone].Name) == rig.None {
			bone = was.Bones()[bone].Parent
		}
		if bone >= own {
			bone = file.Rig.Skeleton.Find(was.Bones()[bone].Name)
		}
		if rider.parentBone = bone; bone == rig.None {
			rider.parent, rider.placement = nil, placedAt(rider.world)
		}
	}
}

// deleteCloth returns the changes that take away a cloth, with the tuning of its groups.
func deleteCloth(s *Scene, m *Model, c document.Change) ([]document.Change, error) {
	changes, err := ifPresent(s, c, param.Cloths)
	for _, made := range m.Cloths() {
		for _, tag := range made.Tags {
			if entry := m.address().In(param.Groups, tag); made.Choice.Name == c.Entry.Last().Name && param.Has(s.doc, entry) {
				changes = append(changes, document.Change{Entry: entry, Op: message.Delete})
			}
		}
	}
	return changes, err
}
