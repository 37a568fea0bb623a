package sim

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// ball adds a sphere of radius 2 to a group whose particles have the radius 1.
func ball(at rig.Vec3, only ...int) func(*GroupDef) {
	return func(d *GroupDef) {
		d.Settings.Radius = 1
		d.Colliders = []Collider{{Shape: Sphere, Bone: rig.None, Radius: 2, Offset: rig.Transform{Pos: at, Rot: rig.NoRotation()}, Only: only}}
	}
}

func subdivided(s Subdivision) func(*GroupDef) { return func(d *GroupDef) { d.Subdivision = s } }

func TestInsertedParticlesCatchWhatPassesBetweenJoints(t *testing.T) {
	midBone := ball(rig.V(0, -15, 1))
	nearPoint(t, "the tip without them", chain(3, midBone).run(30).tipOffset(), rig.Vec3{}, 0)
	for _, simulated := range []bool{false, true} {
		b := chain(3, midBone, subdivided(Subdivision{Bones: 1, Simulated: simulated})).run(200)
		particles := b.AppendParticles(nil)
		if gap := particles[3].Position.Sub(rig.V(0, -15, 1)).Len(); len(particles) != 5 || gap < 2.9 || b.tipOffset().Z > -0.5 {
			t.Errorf("%d particles, the fourth %v cm from the ball; the tip is at %v", len(particles), gap, b.tipOffset())
		}
		for i, p := range particles[1:] {
			near(t, "a piece's length", p.Position.Sub(particles[i].Position).Len(), 5, 1e-9)
			near(t, "its rate", p.Rate, float64(i+1)/4, 1e-9)
		}
	}
}

func TestInsertedParticlesFeelForcesOnlyIfSimulated(t *testing.T) {
	for simulated, want := range map[bool]float64{false: 0, true: 0.1} {
		b := chain(2, steady(6), subdivided(Subdivision{Bones: 1, Simulated: simulated}), func(d *GroupDef) {
			d.Settings.Stiffness, d.Winds[0].Rate = 0, Curve{{Time: 0.5, Value: 1}, {Time: 1, Value: 0}}
		}).run(1)
		near(t, "the middle", b.AppendParticles(nil)[1].Position.X, want, 1e-4)
	}
}

func TestByRadiusInsertsUntilTheSpheresTouch(t *testing.T) {
	b := chain(2, func(d *GroupDef) {
		d.Settings.Radius, d.TipLength, d.Subdivision = 1, 3, Subdivision{Bones: 2, ByRadius: true}
	})
	near(t, "particles", float64(len(b.run(1).AppendParticles(nil))), 3+4+2, 0)
	b.edit(t, func(d *GroupDef) { d.Settings.Radius = 0.5 })
	near(t, "thinner particles", float64(len(b.run(1).AppendParticles(nil))), 3+9+2, 0)
}

func TestAProxyHandsItsPushToTheEndsOfItsLink(t *testing.T) {
	// The one proxy, at (5, -10, 0), is pushed 2 cm along -Z. Each end takes half of that, times the feedback.
	linked := func(d *GroupDef) { d.Links, d.PassesAfter = []Link{{A: 1, B: 3}}, 0 }
	for _, feedback := range []float64{0, 1, 2} {
		b := hung(2, 2, linked, ball(rig.V(5, -10, 1)), subdivided(Subdivision{Links: 1, Feedback: feedback})).run(1)
		for _, bone := range []int{1, 3} {
			near(t, "the end", b.offset(bone).Z, -10*math.Sin(math.Atan(feedback/10)), 1e-9)
		}
		if allocations := testing.AllocsPerRun(3, func() { b.run(1) }); allocations > 0 {
			t.Errorf("%v allocations in a step", allocations)
		}
	}
	touching := func(d *GroupDef) { d.Settings.Radius = 5 }
	near(t, "proxies between ends that touch", float64(len(hung(2, 2, linked, touching, subdivided(Subdivision{Links: 3})).plan.Proxies)), 0, 0)
}

func TestSubdivisionLeavesTheShapeAtRestOfADerivedCollider(t *testing.T) {
	b := hung(2, 2, ball(rig.V(5, -10, 1), 1, 3), subdivided(Subdivision{Bones: 2, Links: 1, Feedback: 1}), func(d *GroupDef) { d.Links = []Link{{A: 1, B: 3}} })
	def, _ := ForUnreal(b.Def(), b.model.Skeleton)
	nearPoint(t, "the tip", b.run(9).tipOffset(), rig.Vec3{}, 1e-9)
	nearPoint(t, "the tip in Unreal", newBench(b.model, def).run(9).tipOffset(), rig.Vec3{}, 0.05)
}

func TestLinkTipsTiesTheInsertedParticles(t *testing.T) {
	b := hung(2, 2, subdivided(Subdivision{Bones: 2}), func(d *GroupDef) { d.TipLength, d.Links = 6, []Link{{A: 1, B: 3}} }).run(1)
	links := b.AppendLinks(nil)
	for i, y := range []float64{-10, -16, -12, -14} {
		nearPoint(t, "a link's end", links[i].To, rig.V(10, y, 0), 1e-9)
	}
}

func TestASyncBoneMovesThePoseThatChainsAimFor(t *testing.T) {
	// The second chain's root is the source, and travels 10 cm along X and Z. The first is stiff, so it shows its pose.
	tip := func(edit func(*SyncBone), edits ...func(*GroupDef)) rig.Vec3 {
		b := hung(2, 2, append(edits, func(d *GroupDef) {
			d.Roots, d.Settings.Stiffness, d.SyncBones = d.Roots[:1], 1, []SyncBone{DefaultSyncBone(2)}
			edit(&d.SyncBones[0])
		})...)
		b.animated.World[2].Pos = b.animated.World[2].Pos.Add(units(rig.V(10, 0, 10)))
		return b.run(1).solved.World[1].Pos.Scale(rig.CentimetresPerUnit)
	}
	distance := math.Sqrt(600) // from the source to the particle
	for name, test := range map[string]struct {
		edit   func(*SyncBone)
		travel rig.Vec3
	}{
		"all":    {func(*SyncBone) {}, rig.V(10, 0, 10)},
		"scaled": {func(s *SyncBone) { s.Scale = rig.V(0.5, 1, -1) }, rig.V(5, 0, -10)},
		"one way": {func(s *SyncBone) {
			s.Directions = [3]spec.SyncDirection{SyncNegative, spec.SyncNone, spec.SyncPositive}
		}, rig.V(0, 0, 10)},
		"by distance": {func(s *SyncBone) { s.ByDistance = Curve{{Time: 0, Value: 0}, {Time: math.Sqrt(800), Value: 1}} }, rig.V(5, 0, 5)},
		"by rate":     {func(s *SyncBone) { s.Rate = Curve{{Time: 0, Value: 1}, {Time: 1, Value: 0.2}} }, rig.V(2, 0, 2)},
		"root alone":  {func(s *SyncBone) { s.Children = false }, rig.Vec3{}},
		"attenuated":  {func(s *SyncBone) { s.Attenuate, s.Inner, s.Outer, s.Attenuation = true, distance-1, distance+1, 0.8 }, rig.V(6, 0, 6)},
	} {
		want := test.travel.Add(rig.V(0, -10, 0)).Unit().Scale(10)
		nearPoint(t, name, tip(test.edit), want, 1e-9)
		nearPoint(t, name+", subdivided", tip(test.edit, subdivided(Subdivision{Bones: 2})), want, 1e-9)
	}
}
