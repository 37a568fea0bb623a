package scene

import (
	"reflect"
	"slices"
)

// carry returns a copy of into that has every piece of tuning in which after differs from before.
// It moves an edit between the document and a running scene, which cues may have tuned as well.
func carry(before, after, into *Document) *Document {
	out := into.Clone()
	if !reflect.DeepEqual(before.Stage, after.Stage) {
		out.Stage = after.Stage
	}
	if !slices.Equal(before.PresetFiles, after.PresetFiles) {
		out.PresetFiles = after.PresetFiles
	}
	carryEntries(before.SharedWinds, after.SharedWinds, &out.SharedWinds, replaceEntry)
	carryEntries(before.Colliders, after.Colliders, &out.Colliders, replaceEntry)
	carryEntries(before.Presets, after.Presets, &out.Presets, replaceEntry)
	carryEntries(before.Keys, after.Keys, &out.Keys, replaceEntry)
	if reflect.DeepEqual(before.Keys, into.Keys) {
		out.Keys = slices.Clone(after.Keys) // in their order, which the key sheet shows
	}
	for _, alias := range slices.Concat(idsOf(before.Models), idsOf(after.Models)) {
		was, is := or(before.Model(alias), ModelDef{}).Tuning, or(after.Model(alias), ModelDef{}).Tuning
		if !reflect.DeepEqual(was, is) {
			carryTuning(was, is, &ensure(&out.Models, alias).Tuning)
		}
	}
	out.dropEmptyTunings()
	return out
}

func carryTuning(before, after Tuning, into *Tuning) {
	carryEntries(before.Groups, after.Groups, &into.Groups, carryGroup)
	carryEntries(before.IK, after.IK, &into.IK, replaceEntry)
	carryEntries(before.Notifies, after.Notifies, &into.Notifies, replaceEntry)
	carryEntries(before.Morphs, after.Morphs, &into.Morphs, replaceEntry)
}

// carryGroup treats a group's winds apart from the rest, since keys often change only those.
func carryGroup(before, after Group, into *Group) {
	winds := into.Winds
	if !reflect.DeepEqual(before.Winds, after.Winds) {
		winds = after.Winds
	}
	if before.Winds, after.Winds = nil, nil; !reflect.DeepEqual(before, after) {
		*into = after
	}
	into.Winds = winds
}

func replaceEntry[T any](_, after T, into *T) { *into = after }

func carryEntries[T entry[T]](before, after []T, into *[]T, merge func(before, after T, into *T)) {
	for _, was := range before {
		if lookup(after, was.id()) == nil {
			discard(into, was.id())
		}
	}
	for _, is := range after {
		if was := lookup(before, is.id()); was == nil || !reflect.DeepEqual(*was, is) {
			merge(or(was, is.withID(is.id())), is, ensure(into, is.id()))
		}
	}
}

func (d *Document) dropEmptyTunings() {
	for _, alias := range idsOf(d.Models) {
		if reflect.DeepEqual(*d.Model(alias), ModelDef{Alias: alias}) {
			discard(&d.Models, alias)
		}
	}
}

// sameStructure reports that two documents differ at most in what a running scene can take over.
func sameStructure(a, b *Document) bool {
	structure := func(d *Document) *Document {
		d = d.Clone()
		d.SharedWinds, d.Colliders, d.Presets, d.PresetFiles, d.Keys = nil, nil, nil, nil, nil
		for i := range d.Models {
			d.Models[i].Tuning = Tuning{}
		}
		d.dropEmptyTunings()
		return d
	}
	return reflect.DeepEqual(structure(a), structure(b))
}
