package sim

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

func forked() *rig.Model {
	return &rig.Model{Skeleton: must(rig.NewSkeleton([]rig.Bone{
		{Name: "root", Parent: rig.None},
		{Name: "long", Parent: 0, Position: units(rig.V(0, -10, 0))},
		{Name: "end", Parent: 1, Position: units(rig.V(0, -30, 0)), Tail: rig.Vec3{Z: 1}},
		{Name: "short", Parent: 0, Position: units(rig.V(0, 0, 10))},
	}))}
}

func forkedDef() GroupDef {
	def := DefaultGroupDef()
	def.Roots, def.Gravity = []int{0}, rig.Vec3{X: 980}
	return def
}

func TestLengthRateCountsTipsAndScalesSettingsByTheirCurves(t *testing.T) {
	def := forkedDef()
	def.TipLength, def.Tips, def.Curves[spec.Radius] = 10, []Tip{{Bone: 3}}, Curve{{Time: 0.25, Value: 1}, {Time: 0.75, Value: 3}}
	b := newBench(forked(), def)
	b.pass(0)
	var rates, radii []float64
	for _, p := range b.AppendParticles(nil) {
		rates, radii = append(rates, p.Rate), append(radii, p.Settings.Radius)
	}
	if !slices.Equal(rates, []float64{0, 0.25, 0.75, 1, 0.25}) || !slices.Equal(radii, []float64{3, 3, 9, 9, 3}) {
		t.Errorf("the rates are %v and the radii %v", rates, radii)
	}
	nearPoint(t, "the tip, along the tail", b.AppendParticles(nil)[3].Position, rig.V(0, -30, 10), 1e-9)
}

func TestOnlyABoneWithOneChildParticleTurns(t *testing.T) {
	def := forkedDef()
	def.Tips = []Tip{{Bone: 3, Offset: rig.Vec3{Y: -5}}}
	world := newBench(forked(), def).run(30).solved.World
	for bone, turns := range []bool{false, true, false, true} {
		if got := world[bone].Rot.Angle() > 0.01; got != turns {
			t.Errorf("bone %d: turns is %v", bone, got)
		}
	}
	nearPoint(t, "the child, from its parent", world[1].Apply(units(rig.Vec3{Y: -20})), world[2].Pos, 1e-9)
}

func TestExcludedSubtreesAndRepeatedRootsAreLeftOut(t *testing.T) {
	def := forkedDef()
	def.Roots, def.Exclude = []int{3, 0, 0}, []int{1}
	if got := newBench(forked(), def).Bones(); !slices.Equal(got, []int{0, 3}) {
		t.Errorf("the bones are %v", got)
	}
}

func TestSubsteppingChangesNothingAtTheTargetFramerate(t *testing.T) {
	b, plain := chain(5, stormy), chain(5, stormy, func(d *GroupDef) { d.Substepping = false })
	nearPoint(t, "tip", b.run(5000).tipOffset(), plain.run(5000).tipOffset(), 1e-3)
}

func TestSlowMotionIsShownSmoothlyAtFullLength(t *testing.T) {
	b := chain(3, steady(8), func(d *GroupDef) { d.TimeScale = 0.25 }).run(8)
	for range 20 {
		before := b.tipOffset().X
		if b.run(1).tipOffset().X <= before {
			t.Fatal("the tip stood still between steps")
		}
		near(t, "length", b.solved.World[2].Pos.Sub(b.solved.World[1].Pos).Len(), 10.0/8, 1e-9)
	}
}

func TestSubstepsBlendThePoseAndAreCapped(t *testing.T) {
	whole, split := chain(4).run(1), chain(4).run(1)
	for range 4 {
		whole.moveAll(rig.Transform{Pos: rig.Vec3{X: 1}, Rot: rig.NoRotation()})
		split.moveAll(rig.Transform{Pos: rig.Vec3{X: 1}, Rot: rig.NoRotation()})
		split.run(1)
	}
	whole.pass(1)
	nearPoint(t, "tip", whole.tipOffset(), split.tipOffset(), 1e-9)
}

func TestWorldDampingIsTheShareOfTheModelsTravelThatIsIgnored(t *testing.T) {
	for damping, want := range map[float64]float64{1: 0, 0.75: -0.25, 0: -1} {
		b := chain(2, func(d *GroupDef) { d.Settings = Settings{WorldDampingLocation: damping} }).run(1)
		b.place.Pos = units(rig.Vec3{X: 1})
		near(t, "lag", b.run(1).tipOffset().X, want, 0.01)
	}
}

func TestAngleLimitAndPlanarConstraintHold(t *testing.T) {
	limited := chain(2, steady(500), func(d *GroupDef) { d.Settings.LimitAngle = 25 }).run(30)
	near(t, "angle", limited.solved.World[0].Rot.Angle()/spec.Degree, 25, 1e-9)
	flat := chain(4, stormy, func(d *GroupDef) { d.Planar = spec.AxisZ }).run(30)
	if tip := flat.tipOffset(); tip.Z != 0 || tip.X < 1 {
		t.Errorf("the tip moved by %v", tip)
	}
}

func TestWarmUpSettlesBeforeTheFirstFrameAndAfterAReset(t *testing.T) {
	b := chain(3, steady(8), func(d *GroupDef) { d.WarmUp = 90 })
	samePose(t, "warm", b.run(1), chain(3, steady(8)).run(91))
	near(t, "clock", b.wind().Time, 91*tick, 1e-6)
	b.run(7).Reset()
	samePose(t, "reset", b.run(1), chain(3, steady(8)).run(91))
}

func TestCollidersRideTheirBoneAndTakeOnlyTheirParticles(t *testing.T) {
	ball := DefaultCollider(Sphere)
	ball.Bone, ball.Offset.Pos, ball.Radius, ball.Only = 0, rig.V(5, -10, 0), 4, []int{3}
	b := hung(2, 2, func(d *GroupDef) { d.Colliders = []Collider{ball} })
	b.moveAll(rig.Transform{Pos: rig.Vec3{Z: 50}, Rot: rig.NoRotation()})
	if b.run(60); b.offset(1).Len() != 0 || b.offset(3).X < 1.9 {
		t.Errorf("the tips moved by %v and %v", b.offset(1), b.offset(3))
	}
	nearPoint(t, "centre", b.AppendColliders(nil)[0].At.Pos, rig.V(5, -10, 50), 1e-9)
}

func TestFloorIsInWorldSpaceAndOnlyForGroupsThatAskForIt(t *testing.T) {
	for collides, want := range map[bool]float64{true: 3, false: -5} {
		b := chain(4, heavy, steady(1), func(d *GroupDef) { d.WorldCollision = collides })
		b.world, b.place.Pos = []Collider{DefaultCollider(Plane)}, units(rig.Vec3{Y: 40})
		for range 150 {
			b.run(1).place.Pos.Y -= 0.1 / 8
		}
		// The bone's length is restored after the collision, which takes back a little of gravity's 0.27 cm.
		near(t, "height", b.run(200).place.Apply(b.solved.World[3].Pos).Y*8, want, 980*tick*tick)
	}
}

func TestLinksHoldTheirDistanceWithinTheirSlackAndTieTips(t *testing.T) {
	for _, slack := range []float64{0, 3} {
		b := hung(2, 2, steady(40), func(d *GroupDef) {
			d.TipLength, d.Winds[0].Only, d.Links = 10, []int{3}, []Link{{A: 1, B: 3, Slack: slack}}
		}).run(400)
		links := b.AppendLinks(nil)
		if len(links) != 2 {
			t.Fatalf("the links are %v", links)
		}
		for _, link := range links {
			near(t, "distance", link.To.Sub(link.From).Len(), 10+slack, 0.3)
		}
	}
}

func TestSupportIsABasicForceInBoneSpace(t *testing.T) {
	curve, lift := Curve{{Time: 0, Value: 1}, {Time: 1, Value: 0.5}}, shove(rig.Vec3{Y: 0.8 * 980 / 60})
	lift.Reach = spec.Reach{Space: BoneSpace, Rate: curve}
	supported := chain(4, heavy, func(d *GroupDef) { d.Support, d.SupportCurve = 0.8, curve })
	forced := chain(4, heavy, func(d *GroupDef) { d.Forces = []Force{lift} })
	for _, b := range []*bench{supported, forced} {
		b.moveAll(rig.Transform{Rot: rig.AxisAngle(rig.Vec3{X: 1}, 1)})
	}
	nearPoint(t, "tip", supported.run(40).tipOffset(), forced.run(40).tipOffset(), 1e-5)
}

func TestCutTakesTheChainAlongWhereItWouldWhip(t *testing.T) {
	for _, jump := range []rig.Transform{{Pos: rig.Vec3{X: 25}, Rot: rig.NoRotation()}, {Rot: rig.AxisAngle(rig.Vec3{Z: 1}, 1)}} {
		plain, guarded := chain(5).run(1), chain(5, func(d *GroupDef) { d.CutDistance, d.CutAngle = 4, 12 }).run(1)
		plain.moveAll(jump)
		guarded.moveAll(jump)
		if whip, calm := plain.run(2).tipOffset().Len(), guarded.run(2).tipOffset().Len(); whip < 10 || calm > 1e-9 {
			t.Errorf("the tip strays by %v cm without the rule and %v cm with it", whip, calm)
		}
	}
}

func TestSkippedStepsKeepTheLastOffsetsAndResumeWithoutAJolt(t *testing.T) {
	b := chain(4, steady(8)).run(900)
	before, turn := b.tipOffset(), rig.AxisAngle(rig.Vec3{X: 1}, 1)
	b.Suspend(true)
	b.moveAll(rig.Transform{Pos: rig.Vec3{Z: 90}, Rot: turn})
	b.place.Pos.X = 20
	nearPoint(t, "suspended", b.run(50).tipOffset(), turn.Rotate(before), 1e-9)
	b.Suspend(false)
	nearPoint(t, "resumed", b.run(2).tipOffset(), turn.Rotate(before), 1e-6)

	sparse := chain(4, stormy)
	accept(t, sparse.SetInterval(3))
	nearPoint(t, "every third step", sparse.run(60).tipOffset(), chain(4, stormy).run(20).tipOffset(), 1e-9)
}

func TestPinnedBonesKeepTheirPosedRotation(t *testing.T) {
	b := chain(4, stormy).run(30)
	b.Pin([]bool{true, false, true})
	if world := b.run(1).solved.World; world[0].Rot.Angle() > 1e-7 || world[2].Rot.Angle() > 1e-7 || world[1].Rot.Angle() < 0.01 {
		t.Errorf("the bones are at %v", world)
	}
	if b.Pin(nil); b.run(5).solved.World[0].Rot.Angle() < 0.01 {
		t.Error("the root was not released")
	}
}

func TestRetuningKeepsTheMovementUnlessTheParticlesChange(t *testing.T) {
	b := chain(5, stormy).run(40)
	accept(t, b.StartGust(1, puff, FirstWind))
	twin := b.run(5).fork()
	b.edit(t, func(d *GroupDef) {
		far := DefaultCollider(Box)
		far.Offset.Pos.Z = 900
		d.Colliders, d.Winds, d.Settings.Radius = []Collider{far}, append(d.Winds, DefaultWind()), 1
	})
	samePose(t, "after edits of no effect", b.run(20), twin.run(20))
	b.edit(t, func(d *GroupDef) { d.Settings.Stiffness = 1 })
	nearPoint(t, "stiff at the next step", b.run(1).tipOffset(), rig.Vec3{}, 1e-9)
	twin.edit(t, func(d *GroupDef) { d.Roots = []int{3} })
	if twin.pass(0); len(twin.Bones()) != 2 || twin.tipOffset().Len() > 1e-9 {
		t.Errorf("with another root: bones %v and the tip at %v", twin.Bones(), twin.tipOffset())
	}
}

func TestBadDefinitionsAreRefusedByNameAndChangeNothing(t *testing.T) {
	nan := math.NaN()
	b, twin := chain(3, stormy), chain(3, stormy)
	for name, edit := range map[string]func(*GroupDef){
		"Tag":            tagged("Hair..Front"),
		"Roots":          func(d *GroupDef) { d.Roots = []int{3} },
		"Stiffness":      func(d *GroupDef) { d.Settings.Stiffness = -1 },
		"LimitAngle":     func(d *GroupDef) { d.Curves[spec.LimitAngle] = Curve{{Time: 1, Value: 1}, {Time: 0, Value: 1}} },
		"Gravity":        func(d *GroupDef) { d.Gravity.Y = 1e300 },
		"Framerate":      func(d *GroupDef) { d.Framerate = 0 },
		"WarmUp":         func(d *GroupDef) { d.WarmUp = 1 << 30 },
		"TimeScale":      func(d *GroupDef) { d.TimeScale = nan },
		"SwayPeriod":     func(d *GroupDef) { d.Winds[0].SwayPeriod = 0 },
		"collider 0: Of": func(d *GroupDef) { d.Colliders = []Collider{{Offset: rig.Transform{Rot: rig.Quat{W: nan}}}} },
		"link 0: Slack":  func(d *GroupDef) { d.Links = []Link{{Slack: -1}} },
		"force 0: Force": func(d *GroupDef) { d.Forces = []Force{shove(rig.Vec3{X: nan})} },
	} {
		def := b.Def()
		edit(&def)
		refusedBy(t, name, b.Retune(def))
	}
	samePose(t, "after refusals", b.run(10), twin.run(10))
}

func TestGroupRecoversFromABrokenPose(t *testing.T) {
	b := chain(3, stormy).run(10)
	b.animated.World[0].Pos.X = math.NaN()
	b.run(2).pass(math.NaN())
	b.animated = rig.NewPose(b.model)
	if tip := b.run(10).tipOffset(); !tip.Finite() || tip.X <= 0 {
		t.Errorf("the tip is at %v", tip)
	}
}

// request makes one random request of all the benches.
func request(t *rapid.T, benches ...*bench) {
	handle, size := Handle(rapid.IntRange(0, 3).Draw(t, "handle")), rapid.SampledFrom([]float64{0, 0.01, 0.3, 2, 1e6}).Draw(t, "size")
	kind := rapid.IntRange(0, 9).Draw(t, "kind")
	for _, b := range benches {
		force := shove(rig.Vec3{Z: size})
		force.ScaleMin = 0
		def := b.Def()
		def.Settings = Settings{Damping: size, Stiffness: size / 10, WorldDampingLocation: size, WorldDampingRotation: size, Radius: size, LimitAngle: size}
		err := []func() error{
			func() error { return b.StartGust(handle, Gust{size, 1, size, 0.2, rig.Vec3{}, true}, EveryWind) },
			func() error { return b.AddForce(handle, force, size) },
			func() error { return b.StopTransient(handle, size) },
			func() error { return b.StartMultiplier(handle, Multiplier{damped(size), size - 0.1, 0.1, size}) },
			func() error { return b.PushMultiplier(handle+1, Push{damped(size), 0.5, 3, size}) },
			func() error { return b.StopMultiplier(handle, size) },
			func() error { return b.SetWind(0, update(WindTimeScale, size)) },
			func() error { return b.StartWindGust(0, puff) },
			func() error { return b.SetInterval(int(handle) + 1) },
			func() error { return b.Retune(def) },
		}[kind]()
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestCloneCarriesOnExactlyAndBonesKeepTheirLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		benches := []*bench{hung(2, 4, stormy, heavy, func(d *GroupDef) { d.Colliders = []Collider{DefaultCollider(Capsule)} })}
		for i := range 40 {
			request(t, benches...)
			if i%10 == 5 {
				benches = append(benches, benches[0].fork())
			}
			dt := rapid.SampledFrom([]float64{-1, 0, tick, tick, 0.007, 0.5}).Draw(t, "dt")
			for _, b := range benches {
				if dt >= 0 {
					b.place.Pos.X++
					b.pass(dt)
				}
				world := b.solved.World
				if length := world[3].Pos.Sub(world[2].Pos).Len() * 8; !(math.Abs(length-10) < 1e-6) || !slices.Equal(world, benches[0].solved.World) {
					t.Fatalf("a bone is %v cm long, in %v against %v", length, world, benches[0].solved.World)
				}
			}
		}
	})
}
