package meshfit

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
)

// surface returns points over the unit square of two parameters.
func surface(point func(u, v float64) rig.Vec3) (points []rig.Vec3) {
	for i := range 600 {
		points = append(points, point(fraction(float64(i)*0.7548776662), fraction(float64(i)*0.5698402910)))
	}
	return points
}

func tube(width, depth, taper float64) []rig.Vec3 {
	return surface(func(u, v float64) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * u)
		return rig.V(width*sin*(1-taper*v), -40*v, depth*cos*(1-taper*v))
	})
}

func TestCapsulesRunThroughTheSurface(t *testing.T) {
	for name, c := range map[string]struct {
		points []rig.Vec3
		count  int
	}{"a thigh": {tube(8, 8, 0.4), 1}, "a flat trunk": {tube(15, 8, 0), 2}} {
		capsules, miss := Capsules(c.points, 1), 0.0
		for _, p := range c.points {
			_, distance, _, _ := nearest(capsules, p)
			miss += math.Abs(distance) / float64(len(c.points))
		}
		if len(capsules) < c.count || len(capsules) > c.count+1 || miss > 1 {
			t.Errorf("%s: %d capsules miss by %.2f cm", name, len(capsules), miss)
		}
	}
}

func TestPatchIsStripsForASheetAndOneCapsuleForAStrand(t *testing.T) {
	down := rig.Vec3{Y: -1}
	sheet := PatchOf(surface(func(u, v float64) rig.Vec3 { return rig.V(20*u, -10*v, 0) }), down, 5)
	if len(sheet.Strips) != 4 || sheet.Flat != 1 || math.Abs(sheet.Normal.Z) < 0.999 {
		t.Errorf("a sheet 20 cm wide is %+v", sheet)
	}
	strand := PatchOf(tube(4, 4, 0), down, 5)
	if len(strand.Strips) != 1 || strand.Flat != 0 || strand.Strips[0].Radius < 4 || strand.Strips[0].Radius > 5.5 {
		t.Errorf("a strand of radius 4 is %+v", strand)
	}
}
