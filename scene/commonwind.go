package scene

import (
	"reflect"
	"slices"
)

// What all of a model's groups have alike in their first wind is stored once, under the tag "*".
// That keeps a scene file short, and gives the wind to groups that are added later. An edit spreads
// those values over the groups' own tables, changes these, and gathers again.

const everyGroup = "*"

func modelsOf(groups []*Chains) (models []*Model) {
	for _, g := range groups {
		models = append(models, g.model)
	}
	return slices.Compact(models)
}

func (t *Tuning) firstWind(tag string) Wind {
	if table := lookup(t.Groups, tag); table != nil && len(table.Winds) > 0 {
		return table.Winds[0]
	}
	return Wind{}
}

func (t *Tuning) changeFirstWind(tag string, set change[Wind]) {
	_ = t.editGroup(tag, func(table *Group) error { table.setWind(0, set); return nil })
}

// cleared returns the change that unsets what c names.
func (c change[T]) cleared() change[T] { return change[T]{given: c.given} }

// hasNarrowerWind reports a wind under a pattern such as "Hair.*", which stands between "*" and a group's own.
func (t *Tuning) hasNarrowerWind() bool {
	return slices.ContainsFunc(t.Groups, func(g Group) bool { return isPattern(g.Tag) && g.Tag != everyGroup && len(g.Winds) > 0 })
}

func (d *Document) spreadCommonWind(m *Model) {
	t := d.tuningOf(m)
	if t.hasNarrowerWind() {
		return
	}
	common := changeOf(t.firstWind(everyGroup))
	for _, g := range m.groups {
		own := changeOf(t.firstWind(g.Tag()))
		t.changeFirstWind(g.Tag(), common)
		t.changeFirstWind(g.Tag(), own)
	}
	t.changeFirstWind(everyGroup, common.cleared())
}

func (d *Document) gatherCommonWind(m *Model) {
	t := d.tuningOf(m)
	if t.hasNarrowerWind() {
		return
	}
	common := changeOf(t.firstWind(m.groups[0].Tag()))
	first := fieldsOf(reflect.ValueOf(common.values))
	for _, g := range m.groups[1:] {
		other := fieldsOf(reflect.ValueOf(t.firstWind(g.Tag())))
		common.given = slices.DeleteFunc(common.given, func(i int) bool {
			return !reflect.DeepEqual(first[i].value.Interface(), other[i].value.Interface())
		})
	}
	t.changeFirstWind(everyGroup, common)
	for _, g := range m.groups {
		t.changeFirstWind(g.Tag(), common.cleared())
	}
}
