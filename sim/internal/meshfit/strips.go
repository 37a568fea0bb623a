package meshfit

import (
	"cmp"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
)

// Patch is the piece of hair or cloth that one bone moves.
type Patch struct {
	Strips []Strip
	Normal rig.Vec3 // of unit length, across the bone; the way in which it is thinnest
	Flat   float64  // 0 for a round strand, 1 for a sheet
}

// Strip is a capsule that runs along a patch.
type Strip struct {
	From, To rig.Vec3
	Radius   float64
}

// FewestPoints is how many points a patch needs.
const FewestPoints = 6

func byHeight(axis rig.Vec3) func(a, b rig.Vec3) int {
	return func(a, b rig.Vec3) int { return cmp.Compare(a.Dot(axis), b.Dot(axis)) }
}

// PatchOf covers points with strips that run along a unit axis, about that far apart. It reorders the points.
func PatchOf(points []rig.Vec3, axis rig.Vec3, spacing float64) Patch {
	const most, round = 6, 0.55
	slices.SortStableFunc(points, byHeight(axis))
	near, far := points[:len(points)/2], points[len(points)/2:]
	_, section := stripThrough(near, far, axis)
	width, thickness := section.deviation[0], section.deviation[1]
	across := section.axes[0].Sub(axis.Scale(section.axes[0].Dot(axis))).Unit()
	if across == (rig.Vec3{}) {
		across = axis.Perpendicular()
	}
	patch := Patch{Normal: axis.Cross(across), Flat: min(max(1.4-2*thickness/(width+1e-9), 0), 1)}
	count := 1
	if thickness < round*width {
		count = min(max(int(math.Sqrt(12)*width/spacing+0.6), 1), most, len(points)/FewestPoints)
	}
	slices.SortStableFunc(near, byHeight(across))
	slices.SortStableFunc(far, byHeight(across))
	part := func(points []rig.Vec3, k int) []rig.Vec3 {
		return points[k*len(points)/count : (k+1)*len(points)/count]
	}
	for k := range count {
		strip, _ := stripThrough(part(near, k), part(far, k), axis)
		patch.Strips = append(patch.Strips, strip)
	}
	return patch
}

// stripThrough returns the strip through the middles of two sets of points, and how they spread about its line.
func stripThrough(near, far []rig.Vec3, axis rig.Vec3) (Strip, spread) {
	from := mean(near)
	way := mean(far).Sub(from).Unit()
	if way.Dot(axis) < 0.6 { // too short a patch to have a way of its own
		way = axis
	}
	points := slices.Concat(near, far)
	centre := mean(points)
	low, high := extent(points, centre, way)
	squares := 0.0
	for i, p := range points {
		along := p.Sub(centre).Dot(way)
		points[i], squares = p.Sub(way.Scale(along)), squares+along*along
	}
	half := 2 * math.Sqrt(squares/float64(len(points)))
	section := spreadOf(points)
	// This is a little over the radius of a round strand. A flat one is thicker than its cloth, to cover its edges.
	radius := math.Hypot(1.5*section.deviation[1], 1.1*section.deviation[0])
	inset := min(radius/2, half/2)
	return Strip{centre.Add(way.Scale(max(low, -half) + inset)), centre.Add(way.Scale(min(high, half) - inset)), radius}, section
}
