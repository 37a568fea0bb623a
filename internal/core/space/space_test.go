package space

import (
	"math/rand/v2"
	"testing"
)

func TestTreeFindsWhatTryingEveryPairFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(size float32) Vec { return Vec{random.Float32(), random.Float32(), random.Float32()}.Scale(size) }
	const count = 301
	points, ids := make([]Vec, 6*count), make([]int32, 2*count)
	scatter := func() {
		for i := range ids {
			at := point(20)
			ids[i], points[3*i], points[3*i+1], points[3*i+2] = int32(i), at.Add(point(4)), at.Add(point(4)), at.Add(point(4))
		}
	}
	triangle := func(id int32) *Triangle { return (*Triangle)(points[3*id:]) }
	corners := func(id int32) [3]int32 { return [3]int32{3 * id, 3*id + 1, 3*id + 2} }
	scatter()
	first, second := NewTree(ids[:count], corners, points), NewTree(ids[count:], corners, points)
	scatter()
	first.Refit(points)
	second.Refit(points)

	found, crossings := map[[2]int32]bool{}, 0
	first.Pairs(second, func(a, b int32) { found[[2]int32{a, b}] = true })
	for _, a := range ids[:count] {
		for _, b := range ids[count:] {
			from, to, ok := Crossing(triangle(a), triangle(b))
			if !ok {
				continue
			}
			if crossings++; !found[[2]int32{a, b}] {
				t.Errorf("the tree misses %d and %d", a, b)
			}
			for _, own := range []*Triangle{triangle(a), triangle(b)} {
				for _, end := range []Vec{from, to} {
					u, v := own.Weights(end)
					on := own[0].Add(own[1].Sub(own[0]).Scale(u)).Add(own[2].Sub(own[0]).Scale(v))
					if min(u, v, 1-u-v) < -0.01 || on.Sub(end).Len() > 0.01 {
						t.Errorf("%v is not on %v", end, own)
					}
				}
			}
		}
	}
	if crossings < 20 {
		t.Fatalf("only %d crossings", crossings)
	}
	for range 20 {
		from := point(24)
		_, at, _ := first.Nearest(from, 100, points, func(int32) bool { return true })
		least := float32(100)
		for _, id := range ids[:count] {
			for step := range 21 * 21 {
				if u, v, own := float32(step%21)/20, float32(step/21)/20, triangle(id); u+v <= 1 {
					least = min(least, own[0].Add(own[1].Sub(own[0]).Scale(u)).Add(own[2].Sub(own[0]).Scale(v)).Sub(from).Len())
				}
			}
		}
		if got := at.Sub(from).Len(); got > least+1e-4 || got < least-0.2 {
			t.Errorf("the nearest face is %v from %v, and the nearest sample %v", got, from, least)
		}
	}
	for _, id := range ids[:count] {
		own, origin := triangle(id), point(20)
		ray := NewRay(origin, own[0].Add(own[1]).Add(own[2]).Scale(1.0/3).Sub(origin))
		away := NewRay(origin, ray.Direction.Scale(-1))
		_, _, hit := ray.Hit(own)
		if _, _, behind := away.Hit(own); !hit || behind || !first.Along(&ray, func(offered int32) bool { return offered == id }) {
			t.Errorf("a ray at the middle of %d: hit %v, backward %v", id, hit, behind)
		}
	}
}
