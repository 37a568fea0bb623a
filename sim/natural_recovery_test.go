package sim

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kazami/kazami/rig"
)

// stance is a pose of the centre and the legs: a travel in centimetres, and turns in degrees.
type stance struct {
	travel    rig.Vec3
	lean, yaw float64
	legs      [2]struct{ lift, spread, knee float64 }
}

func drawStance(t *rapid.T) (s stance) {
	within := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "value")) }
	s.travel, s.lean, s.yaw = rig.V(within(-40, 40), within(-50, 20), within(-40, 40)), within(-40, 90), within(-170, 170)
	for i := range s.legs {
		s.legs[i].lift, s.legs[i].spread, s.legs[i].knee = within(-40, 120), within(-15, 50), within(0, 140)
	}
	return s
}

// move goes smoothly from the present pose to a stance.
func (w *wearer) move(to stance, steps int) {
	x, y, z := rig.Vec3{X: 1}, rig.Vec3{Y: 1}, rig.Vec3{Z: 1}
	from, goal := slices.Clone(w.pose.Local), rig.NewPose(w.model).Local
	goal[centreBone] = rig.Transform{Pos: units(to.travel), Rot: turnAbout(y, to.yaw).Mul(turnAbout(x, to.lean))}
	for i, side := range []string{"左", "右"} {
		leg := to.legs[i]
		goal[w.model.Skeleton.Find(side+"足")].Rot = turnAbout(x, leg.lift).Mul(turnAbout(z, leg.spread*float64(1-2*i)))
		goal[w.model.Skeleton.Find(side+"ひざ")].Rot = turnAbout(x, -leg.knee)
	}
	for step := range steps {
		for bone := range goal {
			w.pose.Local[bone] = from[bone].Lerp(goal[bone], swell(step+1, 2*steps))
		}
		w.run(1)
	}
}

func (w *wearer) fork() *wearer {
	twin := *w
	twin.pose, twin.groups = w.pose.Clone(), nil
	for _, g := range w.groups {
		twin.groups = append(twin.groups, g.Clone())
	}
	return &twin
}

func TestCostumeReturnsToItsRestShapeAfterAnyMotionAndWind(t *testing.T) {
	costumes := map[string]*costume{
		"mini": miniSkirt(), "flared": flaredSkirt(), "slit": slitDress(), "narrow": narrowDress(10), "sashed": sashedDress(),
	}
	for name, c := range costumes {
		t.Run(name, func(t *testing.T) {
			start := wearNatural(&c.Model)
			start.world = []Collider{DefaultCollider(Plane)}
			rest := start.run(1).skin()
			random := rapid.Custom(func(t *rapid.T) []stance { return []stance{drawStance(t), drawStance(t), drawStance(t)} })
			for seed := 14; seed < 30; seed++ { // among these, each kind of tangle forms
				w := start.fork()
				must(w.groups.SetWind(Filter{}, 0, update(ConstantForce, float64(seed%3*15))))
				for i, s := range random.Example(seed) {
					w.move(s, 12+10*i)
				}
				must(w.groups.SetWind(Filter{}, 0, update(ConstantForce, 0)))
				w.move(stance{}, 30)
				if off := farthest(w.run(240).skin(), rest); off > 1 {
					t.Errorf("%s, seed %d: a vertex ends %.1f cm off", name, seed, off)
				}
			}
		})
	}
}

func TestSkirtThatIsBlownInsideOutFallsWhileItsWearerWalksOn(t *testing.T) {
	w := wearNatural(&miniSkirt().Model, func(d *GroupDef) { d.Settings.LimitAngle = 140 }).run(1)
	for _, g := range w.groups {
		accept(t, g.AddForce(1, shove(rig.Vec3{Y: 80}), 0.6))
	}
	walk := func(steps int) (least, most float64) {
		for range steps {
			w.run(1).local("センター").Pos.Z -= 60 * tick / rig.CentimetresPerUnit
		}
		least = 180
		for panel := range 4 {
			slant := w.slant(fmt.Sprint("スカート", panel, "_0"), fmt.Sprint("スカート", panel, "_1"))
			least, most = min(least, slant), max(most, slant)
		}
		return least, most
	}
	if least, _ := walk(35); least < 110 {
		t.Fatalf("a panel only rose to %.0f°", least)
	}
	if _, most := walk(150); most > 35 {
		t.Errorf("a panel stays at %.0f°", most)
	}
}

// A second joint holds nothing that the first does not, so it must change nothing.
func TestJointsThatDoubleAChainChangeNothing(t *testing.T) {
	for name, extra := range map[string]func(joints []rig.Joint, i int) rig.Joint{
		"from B to A": func(joints []rig.Joint, i int) rig.Joint {
			twin := joints[i]
			twin.A, twin.B = twin.B, twin.A
			return twin
		},
		"to the next but one": func(joints []rig.Joint, i int) rig.Joint {
			twin := joints[i]
			twin.A = joints[i-1].A
			return twin
		},
	} {
		for _, build := range []func() *costume{longDress, twinTails} {
			plain, doubled := build(), build()
			for i, joint := range plain.Joints {
				if i > 0 && plain.Joints[i-1].B == joint.A && plain.Bodies[plain.Joints[i-1].A].Moving && joint.MoveMax == (rig.Vec3{}) {
					doubled.Joints = append(doubled.Joints, extra(plain.Joints, i))
				}
			}
			a, b := wearNatural(&plain.Model), wearNatural(&doubled.Model)
			for step := range 120 {
				a.dance(step)
				b.dance(step)
				a.run(1)
				b.run(1)
			}
			if len(doubled.Joints) == len(plain.Joints) || farthest(a.skin(), b.skin()) > 1e-6 {
				t.Errorf("%s: %d more joints move a vertex by %.1f cm", name, len(doubled.Joints)-len(plain.Joints), farthest(a.skin(), b.skin()))
			}
		}
	}
}

func TestChainsThatAreJointedSideBySideAtTheirEndsAreASheet(t *testing.T) {
	model := rigged(func(f *figure) {
		left := f.strand("後髪L", headBone, 60, hanging(rig.V(-1, 144, 12), 7)...)
		right := f.strand("後髪R", headBone, 60, hanging(rig.V(1, 144, 12), 7)...)
		for row := range 6 {
			f.join(f.bodyOn(left[row]), f.bodyOn(right[row]), rig.V(0, 144-8*float64(row), 12), 60)
		}
	})
	near(t, "links", float64(len(Derivation{Solver: Natural}.Groups(model)[0].Links)), 6, 0)
}

func TestChainThatIsJointedToItsOwnStartStaysALoop(t *testing.T) {
	points := path(9, func(i int) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 8)
		return rig.V(10*sin, 110+10*cos, -25)
	})
	w := wearNatural(rigged(func(f *figure) {
		bones := f.strand("紐", chestBone, 60, points...)
		f.join(f.bodyOn(bones[0]), f.bodyOn(bones[7]), points[0], 60)
	}), unsupported)
	nearPoint(t, "the end", w.run(120).end("紐8"), points[0], 1.5)
}

func TestLinkThatGivesClothItsShapeHoldsAtRest(t *testing.T) {
	b := hung(2, 4, heavy, func(d *GroupDef) { d.Solver, d.Support, d.Links = Natural, 1, []Link{{A: 3, B: 7, Length: 4}} }).run(300)
	near(t, "cm between the ends", b.solved.World[3].Pos.Sub(b.solved.World[7].Pos).Len()*rig.CentimetresPerUnit, 4, 0.5)
}

func TestColliderThatGrowsIntoCalmClothPushesItOutGently(t *testing.T) {
	w := wearNatural(&flaredSkirt().Model).run(60)
	def := w.groups[0].Def()
	for i := range def.Colliders {
		def.Colliders[i].Radius, def.Colliders[i].EndRadius = def.Colliders[i].Radius+8, def.Colliders[i].EndRadius+8
	}
	accept(t, w.groups[0].Retune(def))
	start := w.end("スカート3_2")
	first, whole := w.run(1).end("スカート3_2").Sub(start).Len(), w.run(120).end("スカート3_2").Sub(start).Len()
	if first > 0.8 || whole < 6 {
		t.Errorf("it moves by %.1f cm in the first step, and by %.1f cm in all", first, whole)
	}
}
