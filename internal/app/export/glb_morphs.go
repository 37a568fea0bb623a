package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/gltf"
	"github.com/kazami/kazami/internal/core/portable"
	"github.com/kazami/kazami/rig"
)

// morphTarget is a vertex morph, or a group of them flattened into one.
type morphTarget struct {
	name    string
	offsets map[uint32]rig.Vec3 // by vertex
	weights []float64           // by frame
}

// morphTargets also warns of the morphs in use that glTF has no form for. Bone morphs are in the bones' keys.
func (g *glbBake) morphTargets() (targets []morphTarget) {
	morphs, weights, names := g.model.Morphs, g.linearWeights(), portable.Names{}
	alone, shares := make([]float64, len(morphs)), make([]float64, len(morphs))
	var lost []string
	for i := range morphs {
		if g.flips(i) {
			continue
		}
		alone[i] = 1
		g.model.ExpandMorphs(alone, shares)
		alone[i] = 0
		offsets, shades, slides := map[uint32]rig.Vec3{}, false, false
		for member, share := range shares {
			if share == 0 {
				continue
			}
			for _, o := range morphs[member].Vertices {
				offsets[o.Vertex] = offsets[o.Vertex].Add(rig.Widen(o.Offset).Scale(share))
			}
			shades, slides = shades || len(morphs[member].Materials) > 0, slides || len(morphs[member].UVs) > 0
		}
		if len(offsets) > 0 {
			targets = append(targets, morphTarget{names.Add(morphs[i].Name, "morph"), offsets, weights[i]})
		}
		if shades && slices.Min(weights[i]) != slices.Max(weights[i]) || slides && isUsed(weights[i]) {
			lost = append(lost, `"`+rig.Printable(morphs[i].Name)+`"`)
		}
	}
	if len(lost) > 0 {
		g.warnings = append(g.warnings, fmt.Sprintf("a GLB cannot play what these morphs do to materials or UVs: %s", strings.Join(lost, ", ")))
	}
	return targets
}

// flips reports a morph whose effect is not in proportion to its weight.
func (g *glbBake) flips(morph int) bool {
	morphs := g.model.Morphs
	return morphs[morph].Flip || slices.ContainsFunc(morphs[morph].Members, func(m rig.Member) bool { return morphs[m.Morph].Flip })
}

// linearWeights returns the take's weights, with those of flip morphs passed on to what they choose.
func (g *glbBake) linearWeights() [][]float64 {
	morphs := g.model.Morphs
	weights, flipping, passed := grid[float64](len(morphs), g.take.frames()), make([]float64, len(morphs)), make([]float64, len(morphs))
	for frame := range g.take.frames() {
		for i := range morphs {
			if g.flips(i) {
				flipping[i] = g.take.morphs[i][frame]
			}
		}
		g.model.ExpandMorphs(flipping, passed)
		for i := range morphs {
			if weights[i][frame] = g.take.morphs[i][frame]; len(morphs[i].Members) == 0 {
				weights[i][frame] += passed[i]
			}
		}
	}
	return weights
}

// addTargets returns what each target does to some vertices, or nil if none moves any.
func (g *glbBake) addTargets(targets []morphTarget, vertices []uint32) []map[string]int {
	moved, anyMoved := make([][]uint32, len(targets)), false
	for t, target := range targets {
		for vertex := range target.offsets {
			if at, found := slices.BinarySearch(vertices, vertex); found {
				moved[t], anyMoved = append(moved[t], uint32(at)), true
			}
		}
		slices.Sort(moved[t])
	}
	if !anyMoved {
		return nil
	}
	accessors, none := make([]map[string]int, len(targets)), rig.None
	for t, target := range targets {
		var offsets []float32
		for _, at := range moved[t] {
			offset := inMetres(target.offsets[vertices[at]])
			offsets = append(offsets, offset[:]...)
		}
		if len(offsets) > 0 {
			accessors[t] = map[string]int{"POSITION": g.AddSparse(len(vertices), moved[t], offsets)}
			continue
		}
		if none == rig.None {
			none = g.AddSparse(len(vertices), []uint32{0}, []float32{0, 0, 0})
		}
		accessors[t] = map[string]int{"POSITION": none}
	}
	return accessors
}

// animateTargets adds the one channel that holds every target's weight.
func (g *glbBake) animateTargets(node int, targets []morphTarget) {
	used := slices.DeleteFunc(slices.Clone(targets), func(t morphTarget) bool { return !isUsed(t.weights) })
	if len(used) == 0 {
		return
	}
	frames := keptFrames(g.take.frames(), func(from, to int) bool {
		return !slices.ContainsFunc(used, func(t morphTarget) bool { return !weightsSpan(t.weights, from, to, g.MorphTolerance) })
	})
	var weights []float32
	for _, frame := range frames {
		for _, target := range targets {
			weights = append(weights, float32(target.weights[frame]))
		}
	}
	g.Animations[0].Add(node, "weights", g.addTimes(frames), g.AddFloats(weights, 1, gltf.Plain))
}
