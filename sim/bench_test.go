package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// curtain returns 500 particles among 30 colliders, tied by 400 links.
func curtain() *bench {
	const columns, rows = 25, 20
	return hung(columns, rows, stormy, heavy, func(d *GroupDef) {
		for i := range 30 {
			collider := DefaultCollider([]Shape{Sphere, Capsule, Capsule, TaperedCapsule, Box}[i%5])
			collider.Offset.Pos = rig.V(float64(i*37%240), float64(-20-i*53%160), 4)
			d.Colliders = append(d.Colliders, collider)
		}
		for i := range 400 {
			at := i%(columns-1)*rows + rows - 1 - i/(columns-1)
			d.Links = append(d.Links, Link{A: at, B: at + rows})
		}
	})
}

func TestStepAllocatesNothing(t *testing.T) {
	p, b, notify := publishing(5), curtain(), rangeNotify()
	b.edit(t, func(d *GroupDef) { d.Winds[0].Source, d.WorldCollision, d.Support = Auto, true, 1 })
	b.world = []Collider{DefaultCollider(Plane)}
	accept(t, b.AddForce(1, shove(rig.Vec3{Z: 1}), 100))
	track, target := must(NewNotifyTrack([]Notify{notify})), NotifyTarget{Groups: Component{b.Group}, Handles: &Handles{}}
	keyed := []bool{true}
	var particles []Particle
	var effects []Effect
	// Two runs, since the runtime may allocate once by itself.
	allocations := testing.AllocsPerRun(2, func() {
		for i := range 50 {
			b.Subscribe(p)
			b.Pin(keyed)
			track.Advance(Playback{From: float64(i), To: float64(i + 1), Seconds: tick}, target)
			if i%10 == 0 {
				must(target.Groups.StartGust(Filter{}, 2, puff))
				must(target.Groups.SetWind(Filter{}, 0, update(spec.RippleTipPhaseDelay, float64(i))))
			}
			b.follow(p, 1)
			particles, effects = b.AppendParticles(particles[:0]), b.AppendEffects(slices.Grow(effects[:0], 32))
		}
	})
	if allocations != 0 {
		t.Errorf("50 steps allocate %v times", allocations)
	}
}

func measure(b *testing.B, bench *bench) {
	particles := len(bench.run(60).AppendParticles(nil))
	b.ReportAllocs()
	for b.Loop() {
		bench.pass(tick)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*particles), "ns/particle")
}

func BenchmarkChains(b *testing.B) {
	for _, particles := range []int{200, 1000, 10000} {
		b.Run(fmt.Sprint(particles), func(b *testing.B) { measure(b, hung(particles/10, 10, stormy, heavy)) })
	}
}

func BenchmarkOneLongChain(b *testing.B) { measure(b, chain(200, stormy, heavy)) }

func BenchmarkCurtain(b *testing.B) { measure(b, curtain()) }
