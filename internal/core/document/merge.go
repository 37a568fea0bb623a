package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
)

// merge adds another document. Where both set the same thing, the added one wins.
func (d *Document) merge(added *Document) error {
	if d.Script != "" && added.Script != "" && d.Script != added.Script {
		return fmt.Errorf("the scene has a script already, %s", d.Script)
	}
	for _, m := range added.Models {
		existing := param.Ensure(&d.Models, m.Alias)
		switch {
		case m.File == "":
			existing.Tuning, existing.Defaults = m.Tuning, m.Defaults
			existing.Position, existing.Rotation = cmp.Or(m.Position, existing.Position), cmp.Or(m.Rotation, existing.Rotation)
			existing.Scale = cmp.Or(m.Scale, existing.Scale)
			mergeEntries(&existing.Motions, m.Motions)
		case existing.File != "":
			return fmt.Errorf("the alias %q is in use", m.Alias)
		default:
			*existing = m
		}
	}
	d.Script, d.Seed, d.Camera = cmp.Or(added.Script, d.Script), cmp.Or(added.Seed, d.Seed), cmp.Or(added.Camera, d.Camera)
	d.Stage, d.Look, d.Export = cmp.Or(added.Stage, d.Stage), cmp.Or(added.Look, d.Look), cmp.Or(added.Export, d.Export)
	d.Folder, d.Comments = cmp.Or(d.Folder, added.Folder), slices.Concat(d.Comments, added.Comments)
	d.PresetFiles, d.Start = slices.Concat(d.PresetFiles, added.PresetFiles), slices.Concat(d.Start, added.Start)
	d.Presets, d.Cues = slices.Concat(added.Presets, d.Presets), timeline.Sorted(slices.Concat(d.Cues, added.Cues))
	timed := arrange.Timeline{Tracks: d.Tracks, Markers: d.Markers}.Replaced(nil, arrange.Timeline{Tracks: added.Tracks, Markers: added.Markers})
	d.Tracks, d.Markers, d.Music, d.Length = timed.Tracks, timed.Markers, cmp.Or(added.Music, d.Music), cmp.Or(added.Length, d.Length)
	mergeEntries(&d.SharedWinds, added.SharedWinds)
	mergeEntries(&d.Fans, added.Fans)
	d.Particles = cmp.Or(added.Particles, d.Particles)
	mergeEntries(&d.Colliders, added.Colliders)
	mergeEntries(&d.Keys, added.Keys)
	d.CueList = slices.Concat(d.CueList, added.CueList)
	return nil
}

func mergeEntries[T any](into *[]T, added []T) {
	for _, entry := range added {
		*param.Ensure(into, param.NameOf(&entry)) = entry
	}
}
