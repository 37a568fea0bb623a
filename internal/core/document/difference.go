package document

import (
	"slices"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
)

// SameBase reports that two documents differ at most in their timelines.
func SameBase(a, b *Document) bool {
	for f := range param.Differences(a, b) { // the schema has no row for the cues
		if !slices.Contains([]string{"track", "marker", "music", "length", "export"}, f.Key) {
			return false
		}
	}
	return true
}

// Same reports that two documents would be saved alike.
func Same(a, b *Document) bool {
	return a == b || SameBase(a, b) && slices.EqualFunc(a.Cues, b.Cues, timeline.SameCue) && SameAnnotations(a, b) && param.Equal(&a.Tracks, &b.Tracks)
}

// WithTuningOf returns d with all that a running scene can take over, but the cues, from another document.
func (d *Document) WithTuningOf(other *Document) *Document {
	c := *d
	c.SharedWinds, c.Colliders, c.Presets, c.PresetFiles, c.Keys = other.SharedWinds, other.Colliders, other.Presets, other.PresetFiles, other.Keys
	c.CueList, c.Fans, c.Particles = other.CueList, other.Fans, other.Particles
	param.Put(&c.Stage, param.ValuesOf(d.Stage).Reset())
	param.Put(&c.Stage, param.ValuesOf(other.Stage))
	c.Look, c.Camera.HeightOffset, c.Camera.DistanceOffset = other.Look, other.Camera.HeightOffset, other.Camera.DistanceOffset
	c.Models = slices.Clone(d.Models)
	for _, m := range other.Models {
		if m.File == "" {
			param.Ensure(&c.Models, m.Alias)
		}
	}
	for i, m := range c.Models {
		if other.Model(m.Alias) != nil || m.File == "" {
			c.Models[i].Tuning = other.ModelOrNone(m.Alias).Tuning
		}
	}
	c.Models = slices.DeleteFunc(c.Models, func(m ModelDef) bool { return param.Equal(&m, &ModelDef{Alias: m.Alias}) })
	return &c
}

// SameStructure reports that two documents differ at most in their tuning and their cues.
func SameStructure(a, b *Document) bool { return SameBase(a.WithTuningOf(b), b.WithTuningOf(b)) }

// WithTimelineOf returns a document that shares its base with d, and all that has a time with another.
func (d *Document) WithTimelineOf(other *Document) *Document {
	c := *d
	c.Cues, c.Tracks, c.Markers, c.Music, c.Length = other.Cues, other.Tracks, other.Markers, other.Music, other.Length
	c.Export = other.Export
	return &c
}

// SameAnnotations compares what no step depends on.
func SameAnnotations(a, b *Document) bool {
	return a.Length == b.Length && a.Export == b.Export && param.Equal(&a.Music, &b.Music) && slices.Equal(a.Markers, b.Markers)
}
