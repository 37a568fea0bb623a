package meshfit

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Bulges are the places where a surface sticks out of the capsule that was fitted to it.
type Bulges []bulge

type bulge struct {
	foot   rig.Vec3 // on the capsule
	height float64
}

// BulgesOf returns those of each capsule. What stands higher than highest is an ornament, and is cut to that.
func BulgesOf(capsules []Capsule, points []rig.Vec3, highest float64) []Bulges {
	all := make([]Bulges, len(capsules))
	for _, p := range points {
		k, height, _, normal := nearest(capsules, p)
		if height > highest/20 {
			all[k] = append(all[k], bulge{p.Sub(normal.Scale(height)), min(height, highest)})
		}
	}
	return all
}

// Near returns the height of the bulges within reach of a place on the capsule. The farther ones count for less.
func (b Bulges) Near(place rig.Vec3, reach float64) (height float64) {
	for i := range b {
		if away := b[i].foot.Sub(place); b[i].height > height && away.Dot(away) < reach*reach {
			height = max(height, b[i].height*math.Sqrt(1-away.Dot(away)/(reach*reach)))
		}
	}
	return height
}
