package linkage

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kazami/kazami/rig"
)

func TestSiftingFindsWhatTryingEveryPairFinds(t *testing.T) {
	compareWithEveryPair(t, fewLinks)
	compareWithEveryPair(t, 40)
}

func compareWithEveryPair(t *testing.T, links int) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(size float64) rig.Vec3 {
		return rig.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Scale(size)
	}
	turn := func() rig.Quat { return rig.AxisAngle(point(1).Unit(), 6*random.Float64()) }
	const obstacles = 150 // more than two words
	system := &System{Anchors: 1}
	for range links {
		system.Links = append(system.Links, Link{Parent: rig.None, Mass: 1, Ribs: []Rib{{}}})
	}
	var fittings []Fitting
	for k := range obstacles {
		o := Obstacle{Half: point(8), RadiusA: 6 * random.Float64(), RadiusB: 6 * random.Float64()}
		if k%10 == 0 {
			o = Obstacle{Form: []Form{Box, Box, Plane, Hollow}[k/10%4], RadiusA: 60, Rot: turn(), Extent: rig.V(3, 9, 5)}
		}
		fittings = append(fittings, Fitting{Obstacle: o, Meets: func(link int) bool { return (link+k)%5 > 0 }})
	}
	system.Finish()
	system.Fit(fittings, 0)
	s, found := NewSolver(system), 0
	s.Places = make([]rig.Transform, obstacles)
	for range 30 {
		for k := range s.Places {
			s.Places[k] = rig.Transform{Pos: point(30), Rot: turn()}
		}
		for i := range s.work {
			s.work[i].ahead = sphere{point(15), 1 + 6*random.Float64()}
		}
		s.findPairs()
		for i, of := range s.pairsOf {
			var want []int32
			for k := range fittings {
				var alone shape
				if alone.place(&fittings[k].Obstacle, &s.Places[k]); fittings[k].Meets(i) && alone.within(s.work[i].ahead) {
					want = append(want, int32(k))
				}
			}
			if found += len(want); !slices.Equal(s.pairs[of.from:of.to], want) {
				t.Fatalf("link %d is near %v, want %v", i, s.pairs[of.from:of.to], want)
			}
		}
	}
	if found < 25*links {
		t.Errorf("only %d pairs were near", found)
	}
}
