package sim

import (
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

const routineSteps = 420

// cutShare returns the share of a dance in which the meshes of two parts pass through each other.
func cutShare(c *costume, w *wearer, part, other string) float64 {
	const every = 3
	cut := 0.0
	for step := range routineSteps {
		w.dance(step)
		if w.run(1); step%every == 0 && c.cuts(w.skin(), part, other) {
			cut++
		}
	}
	return cut * every / routineSteps
}

func TestMeshesStayApartInADance(t *testing.T) {
	for name, c := range map[string]struct {
		costume     *costume
		part, other string
	}{
		"a tight slit dress and the legs": {slitDress(), "cloth", "legs"},
		"a flared skirt and the legs":     {flaredSkirt(), "cloth", "legs"},
		"twin tails and the body":         {twinTails(), "strands", "body"},
		"a scarf and a skirt":             {scarfOverSkirt(), "strands", "cloth"},
	} {
		t.Run(name, func(t *testing.T) {
			model := &c.costume.Model
			// Without what keeps them apart they do cut, so the dance is a test.
			careless := wearNatural(model, func(d *GroupDef) {
				bare := *d.Anatomy
				d.Colliders, d.Anatomy, bare.Garments = nil, &bare, nil
			})
			without, with := cutShare(c.costume, careless, c.part, c.other), cutShare(c.costume, wearNatural(model), c.part, c.other)
			if without < 0.1 || with > without/10 {
				t.Errorf("they cut in %.0f%% of the dance, and in %.0f%% without collisions", 100*with, 100*without)
			}
		})
	}
}

func TestLegsStayInsideInAStorm(t *testing.T) {
	c := flaredSkirt()
	w := wearNatural(&c.Model, stormy)
	for step := range 120 {
		if c.cuts(w.run(4).skin(), "cloth", "legs") {
			t.Fatalf("a leg is through the skirt at step %d", 4*step)
		}
	}
}

func TestScarfComesToRestOnTheSkirt(t *testing.T) {
	c := scarfOverSkirt()
	w := wearNatural(&c.Model, func(d *GroupDef) { d.Support = 1 }).run(120) // so that the skirt stays under it
	x, nearest := w.skin(), math.Inf(1)
	for _, a := range c.parts["strands"] {
		for _, b := range c.parts["cloth"] {
			nearest = min(nearest, x[a[0]].Sub(x[b[0]]).Len())
		}
	}
	if c.cuts(x, "strands", "cloth") || nearest > 5 {
		t.Errorf("the scarf cuts the skirt, or is %.1f cm off it", nearest)
	}
}

func TestSupportedGarmentsKeepTheirShapeAtRestAndAreStill(t *testing.T) {
	for name, c := range map[string]*costume{"dress": slitDress(), "skirt": flaredSkirt()} {
		modelled := wear(&c.Model, nil).run(1).skin()
		w := wearNatural(&c.Model, func(d *GroupDef) { d.Support = 1 })
		first, later := w.run(1).skin(), w.run(60).skin()
		for i := range modelled {
			nearPoint(t, name+" at rest", first[i], modelled[i], 1.5)
			nearPoint(t, name+" a second later", later[i], first[i], 0.1)
		}
	}
}

func TestClothIsStillAgainWhileABowIsHeld(t *testing.T) {
	for name, c := range map[string]*costume{"dress": slitDress(), "scarf": scarfOverSkirt(), "tails": twinTails()} {
		w := wearNatural(&c.Model)
		for step := range 60 {
			w.run(1).local("上半身").Rot = rig.AxisAngle(rig.Vec3{X: 1}, -float64(step)*spec.Degree)
		}
		first, later := w.run(420).skin(), w.run(7).skin()
		for i := range first {
			nearPoint(t, name, later[i], first[i], 0.2)
		}
	}
}

func TestTwinTailsBendSmoothlyAndSwingOutInATurn(t *testing.T) {
	w := wearNatural(&twinTails().Model)
	kink, flare := 0.0, 0.0
	for step := range routineSteps {
		w.dance(step)
		w.run(1)
		for _, pair := range [][2]string{{"1", "2"}, {"2", "3"}, {"3", "4"}, {"4", "5"}, {"5", "6"}} {
			kink = max(kink, w.bone("ツインテ1"+pair[0]).Rot.Inverse().Mul(w.bone("ツインテ1"+pair[1]).Rot).Angle()/spec.Degree)
		}
		if away := w.end("ツインテ17").Sub(w.bone("下半身").Pos); step > 180 && step < 260 {
			flare = max(flare, math.Hypot(away.X, away.Z))
		}
	}
	// The tip hangs 23 cm from the axis.
	if kink > 50 || flare < 33 {
		t.Errorf("the sharpest bend is %.0f°, and the tip swings %.0f cm out", kink, flare)
	}
}

func TestClothIsLedBackOutOfALeg(t *testing.T) {
	for name, c := range map[string]struct {
		costume *costume
		then    float64 // degrees that the thigh stays raised by
	}{"skirt": {flaredSkirt(), 70}, "dress": {slitDress(), 0}} {
		w := wearNatural(&c.costume.Model).run(1)
		raise := func(degrees float64) { w.local("左足").Rot = rig.AxisAngle(rig.Vec3{X: 1}, degrees*spec.Degree) }
		raise(70) // at once, so that the thigh lands beyond the cloth
		if !c.costume.cuts(w.run(1).skin(), "cloth", "legs") {
			t.Fatalf("%s: the leg did not get through", name)
		}
		for step := range 31 {
			w.run(1)
			raise(spec.Lerp(70, c.then, float64(step)/30))
		}
		if c.costume.cuts(w.run(150).skin(), "cloth", "legs") {
			t.Errorf("%s: the leg is still through it after three seconds", name)
		}
	}
}

func TestPickedChainWithoutBodiesSwaysAndStaysOutOfTheMesh(t *testing.T) {
	c := twinTails()
	c.Bodies, c.Joints = nil, nil
	def := Derivation{Solver: Natural}.FromRoots(&c.Model, "Hair", []int{c.find("ツインテ10"), c.find("ツインテ-10")})
	if share := cutShare(c, wear(&c.Model, []GroupDef{def}), "strands", "body"); share > 0.02 {
		t.Errorf("the tails cut the body in %.0f%% of the dance", 100*share)
	}
	still, blown := wear(&c.Model, []GroupDef{def}).run(120), wear(&c.Model, []GroupDef{def}, steady(8)).run(120)
	if lean := blown.end("ツインテ17").X - still.end("ツインテ17").X; lean < 15 {
		t.Errorf("the wind moves a tip by %.1f cm", lean)
	}
}

func TestColliderAddedToAnArmPressesASkirtInButCannotLiftIt(t *testing.T) {
	const hem = 29
	sweep := func(bone string, from, by float64) (inmost, outmost float64) {
		c := flaredSkirt()
		w := wearNatural(&c.Model, func(d *GroupDef) {
			ball := DefaultCollider(Sphere)
			ball.Name, ball.Bone, ball.Radius = "ball", c.find(bone), 4
			ball.Offset.Pos = rig.V(from, 64, 0).Sub(c.Skeleton.Bones()[ball.Bone].Position.Scale(rig.CentimetresPerUnit))
			d.Colliders = append(d.Colliders, ball)
		})
		for step := range 90 {
			w.local(bone).Pos.X = by * float64(step) / 90 / rig.CentimetresPerUnit
			moved := w.run(1).end("スカート3_5").X - hem
			inmost, outmost = min(inmost, moved), max(outmost, moved)
		}
		return inmost, outmost
	}
	if inmost, _ := sweep("左腕", 40, -16); inmost > -5 {
		t.Errorf("from outside an arm moves the hem by %.1f cm", inmost)
	}
	_, byArm := sweep("左腕", 18, 20)
	if _, byHead := sweep("頭", 18, 20); byHead < 8 || byArm > byHead/3 {
		t.Errorf("from inside an arm moves the hem by %.1f cm, and another bone by %.1f cm", byArm, byHead)
	}
}
