package shape

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
)

// volume is positive for a closed mesh whose faces point outward.
func volume(m Mesh) float64 {
	sum := 0.0
	for _, t := range m.Triangles {
		sum += m.Vertices[t[0]].Pos.Dot(m.area(t)) / 6
	}
	return sum
}

func TestSolidsAreClosedAndFaceOutward(t *testing.T) {
	spindle := Sweep{Path: Line(Up, Up.Scale(-1)), Width: func(t float64) float64 { return 1 - math.Abs(2*t-1) }, Sides: 64, Steps: 2}
	for name, c := range map[string]struct {
		mesh Mesh
		want float64
	}{
		"ball":          {Ball(1, 64), 4 * math.Pi / 3},
		"mirrored ball": {Ball(1, 64).Mirror(), 4 * math.Pi / 3},
		"ring":          {Ring(2, 0.5, 64, 64), math.Pi * math.Pi},
		"sweep":         {spindle.Mesh(), 2 * math.Pi / 3},
		"concave slab":  {Polygon(0, 0, 0, 2, 1, 2, 1, 1, 2, 1, 2, 0).Slab(1, 0.001), 3},
	} {
		// Only a closed mesh has the same volume wherever it stands.
		if got := volume(c.mesh.Move(rig.V(3, 5, 7))); math.Abs(got/c.want-1) > 0.01 {
			t.Errorf("%s: volume %g, want %g", name, got, c.want)
		}
	}
}

func TestNormalsHaveNoSeam(t *testing.T) {
	for _, v := range Ball(1, 24).Vertices {
		if v.Normal.Dot(v.Pos) < 0.999 {
			t.Fatalf("the normal at %v is %v", v.Pos, v.Normal)
		}
	}
}

func TestProfilePassesItsPointsWithoutOvershoot(t *testing.T) {
	profile := Through(0, 0, 0.1, 1, 0.9, 1, 1, 0.5)
	for x, want := range map[float64]float64{-1: 0, 0: 0, 0.1: 1, 0.3: 1, 0.9: 1, 1: 0.5, 2: 0.5} {
		if got := profile(x); math.Abs(got-want) > 1e-12 {
			t.Errorf("at %g: %g, want %g", x, got, want)
		}
	}
}

func TestSplineIsTravelledEvenly(t *testing.T) {
	path := Spline(rig.V(0, 0, 0), rig.V(1, 0, 0), rig.V(4, 0, 0))
	for _, at := range []float64{0, 0.2, 0.5, 0.9, 1} {
		if got := path(at).X; math.Abs(got-4*at) > 0.01 {
			t.Errorf("at %g: x = %g, want %g", at, got, 4*at)
		}
	}
}

func TestBlendHandsOverBoneByBone(t *testing.T) {
	for place, want := range map[float64]Skin{0: {"a", "a", 0}, 2: {"a", "b", 0.5}, 4: {"a", "b", 1}, 6: {"b", "c", 0.5}} {
		if got := Blend(place, "a", Handover{"b", 1, 3}, Handover{"c", 5, 7}); got != want {
			t.Errorf("at %g: %v, want %v", place, got, want)
		}
	}
}
