package clipping

import (
	"math"
	"slices"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/skin"
	"github.com/kazami/kazami/internal/core/space"
	"github.com/kazami/kazami/rig"
)

// Lines returns where a pair is seen to clip from an eye, in the world and the files' units.
func (d *Detector) Lines(m *Moment, pair Pair, eye rig.Vec3) (lines [][2]rig.Vec3) {
	p := d.probe(m)
	defer d.release(p)
	if pair.Fault != Passes {
		return p.displacements(m, pair.Group)
	}
	p.look(m)
	for i := range p.spots {
		s := &p.spots[i]
		s.seen = p.pair(s) == pair && !p.blocked(s.at, toward(widen(s.at).Add(p.origin), eye))
	}
	for _, piece := range p.pieces {
		if p.spots[piece.spot].seen {
			lines = append(lines, [2]rig.Vec3{widen(piece.from).Add(p.origin), widen(piece.to).Add(p.origin)})
		}
	}
	return lines
}

func toward(from, to rig.Vec3) space.Vec {
	return skin.Centimetres(to.Sub(from).Unit().Scale(1.0 / rig.CentimetresPerUnit))
}

// Camera returns a close view of the largest place where a pair clips, from the side that shows most of it.
func (d *Detector) Camera(m *Moment, pair Pair) (camera engine.Camera, found bool) {
	p := d.probe(m)
	defer d.release(p)
	if pair.Fault != Passes {
		return viewOf(p.displacements(m, pair.Group))
	}
	p.look(m)
	best := float32(0)
	for _, direction := range &sightLines {
		seen := slices.DeleteFunc(slices.Clone(p.spots), func(s spot) bool { return p.pair(&s) != pair || p.blocked(s.at, direction) })
		if centre, size := densest(seen, 15*p.scale); size > best {
			const degrees, distance = 180 / math.Pi, 26
			way := param.VectorOf(widen(direction).Unit())
			best, camera = size, engine.Camera{
				Target: param.VectorOf(widen(centre).Add(p.origin)), Distance: distance * float64(p.scale), FieldOfView: 27,
				Rotation: param.Vector{math.Asin(way[1]) * degrees, -math.Atan2(way[0], way[2]) * degrees, 0},
			}
		}
	}
	return camera, best > 0
}

// viewOf returns a view from the front that holds some lines, and as much again round them.
func viewOf(lines [][2]rig.Vec3) (camera engine.Camera, found bool) {
	if len(lines) == 0 {
		return camera, false
	}
	low, high := lines[0][0], lines[0][0]
	for _, line := range lines {
		low, high = low.Min(line[0]).Min(line[1]), high.Max(line[0]).Max(line[1])
	}
	const distance = 4 // in their size, at this field of view
	return engine.Camera{Target: param.VectorOf(low.Lerp(high, 0.5)), Distance: distance * high.Sub(low).Len(), FieldOfView: 27}, true
}

// densest returns the middle of the spots in the ball of a radius that holds the most line, and that length.
func densest(spots []spot, radius float32) (centre space.Vec, most float32) {
	for i := 0; i < len(spots); i += len(spots)/64 + 1 {
		var sum space.Vec
		var size float32
		for _, s := range spots {
			if s.at.Sub(spots[i].at).Len() < radius {
				sum, size = sum.Add(s.at.Scale(s.length)), size+s.length
			}
		}
		if size > most {
			centre, most = sum.Scale(1/size), size
		}
	}
	return centre, most
}
