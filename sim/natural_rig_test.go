package sim

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// hanging returns points 8 cm apart, down from one.
func hanging(from rig.Vec3, count int) []rig.Vec3 {
	return path(count, func(i int) rig.Vec3 { return from.Add(rig.Vec3{Y: -8 * float64(i)}) })
}

// rigged returns a dancer that nothing collides with, after an edit.
func rigged(edit func(f *figure)) *rig.Model {
	f := dancer()
	edit(f)
	for i := range f.Bodies {
		f.Bodies[i].Mask = 0
	}
	return f.finish()
}

func unsupported(d *GroupDef) { d.Support, d.Settings.Stiffness = 0, 0 }

func TestSingleLinkSwingsWithThePeriodOfARigidPendulum(t *testing.T) {
	const length, radius = 20.0, 3.0
	model := rigged(func(f *figure) {
		f.strand("飾り", chestBone, 170, rig.V(0, 120, 30), rig.V(0, 120-length, 30))
		body := &f.Bodies[len(f.Bodies)-1]
		body.Shape, body.Size, body.AngularDamping = rig.Sphere, units(rig.Vec3{X: radius}), 0
	})
	w := wearNatural(model, unsupported, func(d *GroupDef) { d.Bending, d.Settings.Damping, d.Framerate, d.MaxSubsteps = 0, 0, 600, 10 }).run(1)
	w.local("センター").Pos = units(rig.Vec3{X: 0.5})
	var crossings []float64
	for step, last := 0, 0.0; step < 150; step++ {
		out := w.run(1).end("飾り1").X - w.bone("飾り0").Pos.X
		if out > 0 && last < 0 {
			crossings = append(crossings, (float64(step)-out/(out-last))*tick)
		}
		last = out
	}
	want := 2 * math.Pi * math.Sqrt((length*length/4+0.4*radius*radius)/(784*length/2))
	near(t, "period", crossings[2]-crossings[1], want, 0.03*want)
}

func TestLockedJointsHoldAnOrnamentUp(t *testing.T) {
	model := rigged(func(f *figure) {
		f.strand("後髪", headBone, 0, slices.Concat([]rig.Vec3{rig.V(8, 152, 0), rig.V(11, 152, 0)}, hanging(rig.V(14, 148, 0), 8))...)
	})
	near(t, "turn", wearNatural(model).run(300).bone("後髪0").Rot.Angle()/spec.Degree, 0, 5)
}

func TestLongHairHangsWhereItsJointsLetIt(t *testing.T) {
	model := rigged(func(f *figure) {
		f.strand("後髪", headBone, 60, path(9, func(i int) rig.Vec3 { return rig.V(0, 150-9*float64(i), 10+5*float64(i)) })...)
	})
	w := wearNatural(model).run(120)
	if slope := angleBetween(w.end("後髪8").Sub(w.bone("後髪4").Pos), rig.Vec3{Y: -1}); slope > 8 {
		t.Errorf("hair that was modelled at 29° ends at %.0f°", slope)
	}
}

// A panel whose limit is -90 to 0 lifts to the front in MMD, and cannot swing back.
func TestOneSidedLimitOpensTheWayThatItDoesInBullet(t *testing.T) {
	model := rigged(func(f *figure) {
		f.strand("飾り", hipsBone, 0, hanging(rig.V(0, 90, -20), 2)...)
		f.Joints[0].TurnMin.X = -90 * spec.Degree
	})
	swing := func(z float64) float64 {
		return wearNatural(model, func(d *GroupDef) { d.SimpleForce.Z = z }).run(60).end("飾り1").Z + 20
	}
	if front, back := swing(-10), swing(10); front > -3 || back > 0.5 {
		t.Errorf("it swings %.1f cm to the front and %.1f cm to the back", -front, back)
	}
}

func TestSpringsAndMassesShapeTheSwing(t *testing.T) {
	lean := func(spring, mass float64) float64 {
		model := rigged(func(f *figure) {
			f.strand("飾り", hipsBone, 80, hanging(rig.V(0, 90, -20), 2)...)
			f.Joints[0].TurnSpring, f.Bodies[len(f.Bodies)-1].Mass = rig.V(spring, spring, spring), mass
		})
		return wearNatural(model, func(d *GroupDef) { d.SimpleForce.X = 4 }).run(60).end("飾り1").X
	}
	if free, sprung, heavy := lean(0, 1), lean(200, 1), lean(200, 10); sprung > free/2 || heavy < 1.5*sprung {
		t.Errorf("it leans %.2f cm, %.2f with a spring, and %.2f with a spring and ten times the mass", free, sprung, heavy)
	}
}

func TestBodyHangsFromItsJointAndNotFromItsParent(t *testing.T) {
	build := func(turnsOnly bool) *wearer {
		w := wearNatural(rigged(func(f *figure) {
			elbow := f.body(f.bone("左ひじ", chestBone, rig.V(30, 112, 0)), rig.V(34, 112, 0), false, rig.Sphere, rig.Vec3{X: 2})
			f.strand("袖", chestBone, 60, hanging(rig.V(30, 112, 0), 4)...)
			f.Joints[0].A, f.Bodies[elbow+1].TurnsOnly = elbow, turnsOnly
		}))
		for range 60 {
			w.run(1).local("左ひじ").Pos.Y += 0.05
		}
		return w.run(1)
	}
	free, kept := build(false), build(true)
	nearPoint(t, "the sleeve", free.bone("袖0").Pos, free.bone("左ひじ").Pos, 1e-6)
	nearPoint(t, "a sleeve that only turns", kept.bone("袖0").Pos, rig.V(30, 112, 0), 1e-6)
}

func TestChainThatIsJointedAtBothEndsStaysOnBoth(t *testing.T) {
	w := wearNatural(rigged(func(f *figure) {
		hand := f.body(f.bone("左手", chestBone, rig.V(24, 96, -8)), rig.V(26, 96, -8), false, rig.Sphere, rig.Vec3{X: 2})
		f.strand("紐", chestBone, 60, path(7, func(i int) rig.Vec3 { return rig.V(8*float64(i-3), 73.5+2.5*float64((i-3)*(i-3)), -8) })...)
		f.join(len(f.Bodies)-1, hand, rig.V(24, 96, -8), 60)
	}), stormy)
	for step := range 240 {
		w.local("左手").Pos = units(rig.V(-10, 20, 0)).Scale(math.Sin(float64(step) / 40))
		nearPoint(t, "the end", w.run(1).end("紐6"), w.bone("左手").Pos, 0.5)
	}
}

func TestTwoChainsThatAreJointedAtTheirEndsStayARing(t *testing.T) {
	meeting := rig.V(0, 100, -20)
	w := wearNatural(rigged(func(f *figure) {
		var lasts [2]int
		for i, x := range []float64{-1, 1} {
			f.strand(fmt.Sprint("紐", i), chestBone, 60, rig.V(12*x, 124, -20), rig.V(10*x, 114, -20), rig.V(6*x, 105, -20), meeting)
			lasts[i] = len(f.Bodies) - 1
		}
		f.join(lasts[0], lasts[1], meeting, 60)
	}), stormy)
	for range 240 {
		nearPoint(t, "the ends", w.run(1).end("紐03"), w.end("紐13"), 1.5)
	}
}

func TestSlidingJointUsesItsTravelAndNoMore(t *testing.T) {
	w := wearNatural(rigged(func(f *figure) {
		bone := f.bone("胸", chestBone, rig.V(0, 120, -8))
		joint := f.join(f.bodyOn(chestBone), f.body(bone, rig.V(0, 120, -8), true, rig.Sphere, rig.Vec3{X: 4}), rig.V(0, 120, -8), 0)
		joint.MoveMin, joint.MoveMax, joint.MoveSpring = units(rig.V(-2, -2, -2)), units(rig.V(2, 2, 2)), rig.V(100, 100, 100)
	}))
	near(t, "at rest", w.run(1).bone("胸").Pos.Y, 120, 0.05)
	low, high := 0.0, 0.0
	for step := range 180 {
		w.local("センター").Pos.Y = math.Sin(6 * math.Pi * float64(step) * tick)
		offset := w.run(1).bone("胸").Pos.Y - w.bone("上半身").Pos.Y - 20
		low, high = min(low, offset), max(high, offset)
	}
	if travel := high - low; travel < 3 || travel > 5.5 {
		t.Errorf("it bounces by %.1f cm on a joint of 4 cm", travel)
	}
}

func TestJumpOverTwoStepsIsOneCutForBothSolvers(t *testing.T) {
	model := rigged(func(f *figure) { f.strand("後髪", headBone, 60, hanging(rig.V(0, 144, 12), 9)...) })
	for _, solver := range []Solver{Kawaii, Natural} {
		w, swing := wear(model, Derivation{Solver: solver}.Groups(model)).run(5), 0.0
		for step := range 90 {
			w.local("センター").Pos.X = 15 * float64(min(step, 2))
			swing = max(swing, math.Abs(w.run(1).end("後髪8").X-w.bone("後髪0").Pos.X))
		}
		near(t, solver.String(), swing, 0, 0.1)
	}
}

func TestSheetOfChainsThatIsJointedToTheHeadIsHair(t *testing.T) {
	model := rigged(func(f *figure) {
		for column := range 5 {
			first := len(f.Joints)
			bones := f.strand(fmt.Sprint("hf", column), chestBone, 10, hanging(rig.V(4*float64(column), 150, 10), 7)...)
			if f.Joints[first].A = f.bodyOn(headBone); column > 0 {
				f.join(f.bodyOn(bones[2]), f.bodyOn(bones[2]-7), rig.V(4*float64(column)-2, 130, 10), 10)
			}
		}
	})
	for derivation, want := range map[Derivation]string{{Solver: Natural}: "Hair.Back", {}: "Hair.Back"} {
		if defs := derivation.Groups(model); len(defs) != 1 || defs[0].Tag != want {
			t.Errorf("%+v gives %d groups, the first being %s", derivation, len(defs), defs[0].Tag)
		}
	}
}

// absurd draws values that editors let through.
func absurd(t *rapid.T, label string) float64 {
	return rapid.SampledFrom([]float64{0, 0, 1e-9, 0.01, 0.3, 1, -1, 3, 50, 1e5, -1e5, 1e12}).Draw(t, label)
}

func absurdVector(t *rapid.T, label string) rig.Vec3 {
	return rig.V(absurd(t, label), absurd(t, label), absurd(t, label))
}

func TestAnyJointGraphStaysFiniteAndBounded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, place := dancer(), rapid.Float64Range(-20, 20)
		for i := range rapid.IntRange(1, 14).Draw(t, "bodies") {
			at := rig.V(place.Draw(t, "x"), 110+place.Draw(t, "y"), place.Draw(t, "z"))
			bone := f.bone(fmt.Sprint("b", i), rapid.IntRange(rig.None, len(f.bones)-1).Draw(t, "parent"), at)
			body := &f.Bodies[f.body(bone, at.Add(rig.Vec3{Y: place.Draw(t, "length")}), true, rig.Shape(rapid.IntRange(0, 2).Draw(t, "shape")), absurdVector(t, "size"))]
			body.Mass, body.LinearDamping, body.AngularDamping = absurd(t, "mass"), absurd(t, "damping"), absurd(t, "damping")
			if body.TurnsOnly = rapid.Bool().Draw(t, "turns only"); i%5 == 4 {
				body.Bone = rig.None
			}
		}
		body := rapid.IntRange(0, len(f.Bodies)-1)
		for range rapid.IntRange(0, 25).Draw(t, "joints") {
			if a, b := body.Draw(t, "a"), body.Draw(t, "b"); a != b {
				j := f.join(a, b, f.Bodies[b].Rest.Pos.Scale(rig.CentimetresPerUnit).Add(rig.Vec3{X: absurd(t, "at")}), 0)
				j.TurnMin, j.TurnMax, j.TurnSpring = absurdVector(t, "turn"), absurdVector(t, "turn"), absurdVector(t, "spring")
				j.MoveMin, j.MoveMax, j.MoveSpring = absurdVector(t, "move"), absurdVector(t, "move"), absurdVector(t, "spring")
			}
		}
		w := wearNatural(f.finish(), stormy, func(d *GroupDef) { d.WarmUp = 10 })
		for step := range 90 {
			w.dance(4 * step)
			w.run(1)
			for _, g := range w.groups {
				for _, bone := range g.Bones() {
					// No chain of 14 such bones, each slid as far as it can, is longer.
					at := spec.InCentimetres(w.pose.World[bone])
					if !g.solver.Common().Started || !(at.Pos.Len() < 1600) || !(math.Abs(at.Rot.Dot(at.Rot)-1) < 1e-6) {
						t.Fatalf("at step %d %s is at %v; still running: %v", step, f.bones[bone].Name, at, g.solver.Common().Started)
					}
				}
			}
		}
	})
}
