package document

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/param"
)

// elbowRoom, in model units, is the distance between two characters that stand side by side: 1.2 m.
const elbowRoom = 15

// standApart gives each character that was added from a model file the nearest free place in a row. One that
// came with a motion of its own stays at the origin, since a group's dance holds each dancer's place.
func (o *opener) standApart() {
	for _, alias := range o.added {
		def := o.doc.Model(alias)
		others := slices.DeleteFunc(slices.Clone(o.doc.Models), func(m ModelDef) bool {
			return m.Alias == alias || m.Scenery || m.Parent != "" || m.File == "" || slices.Index(o.added, m.Alias) > slices.Index(o.added, alias)
		})
		if len(others) == 0 || def.Scenery || !o.outlineOf(alias).Figure {
			continue
		}
		others = slices.DeleteFunc(others, func(m ModelDef) bool {
			ownDance := len(m.Motions) > 0 && len(def.Motions) > 0 && m.Motions[0].File != def.Motions[0].File
			return ownDance || !o.outlineOf(m.Alias).Figure
		})
		x := 0.0
		for slices.ContainsFunc(others, func(m ModelDef) bool {
			at := param.Or(m.Position, param.Vector{})
			return math.Hypot(at[0]-x, at[2]) < 0.7*elbowRoom
		}) {
			if x = -x; x >= 0 {
				x += elbowRoom
			}
		}
		if x != 0 {
			def.Position = &param.Vector{x, 0, 0}
		}
	}
}

// findTempo gives a song that has just been added the pulse that is heard in it, if any.
func (o *opener) findTempo(before *Document) error {
	if o.hasScene || o.doc.Music.File == before.Music.File {
		return nil
	}
	beats, err := o.loader.Beats(o.doc.Music.File)
	if beats.Tempo > 0 {
		o.doc.Music = o.doc.Music.At(beats)
	}
	return err
}
