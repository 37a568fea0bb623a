package sim

import (
	"fmt"
	"math"
	"testing"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// A fifth of its weight pulls straight down and the rest along the modelled direction.
func TestSkirtSagsByTheWeightThatIsNotSupported(t *testing.T) {
	modelled := math.Atan2(22, 70)
	want := math.Atan2(0.8*math.Sin(modelled), 0.2+0.8*math.Cos(modelled)) / spec.Degree
	near(t, "slant", wearNatural(&longDress().Model).run(1).slant("スカート0_2", "スカート0_7"), want, 1)
}

func TestRibbonOfASkirtHangsAndLiesOnIt(t *testing.T) {
	c := sashedDress()
	w := wearNatural(&c.Model).run(60)
	if len(w.groups) != 1 {
		t.Fatalf("the sash has a group of its own")
	}
	if slant := w.slant("スカート先3", "スカート先6"); slant > 22 || c.cuts(w.skin(), "strands", "cloth") {
		t.Errorf("a sash that was modelled at 55° hangs at %.0f°, or cuts the dress", slant)
	}
}

func TestRibbonThatIsLongerThanItsHeightStaysOffTheGround(t *testing.T) {
	w := wearNatural(&newCostume().ribbon("スカート裾", hipsBone, rig.V(0, 90, 15), 13, 55).finish().Model).run(60)
	if height := w.end("スカート裾13").Y; height < 0 || height > 12 {
		t.Errorf("its end, modelled 30 cm up, is at %.1f cm", height)
	}
}

// stride parts the legs twice by some degrees, and returns the sharpest fold along a chain, the mean turn between
// two neighbours, and the widest gap over its modelled width.
func stride(c *costume, degrees float64) (fold, crease, gap float64) {
	w, modelled := wearNatural(&c.Model).run(1), wear(&c.Model, nil).run(1)
	name := func(column, row int) string { return fmt.Sprint("スカート", column%12, "_", row) }
	for step := range 120 {
		lift := degrees * swell(step%60, 60)
		w.local("左足").Rot, w.local("右足").Rot = turnAbout(rig.Vec3{X: 1}, lift), turnAbout(rig.Vec3{X: 1}, -lift/2)
		w.run(1)
		for column := range 12 {
			for row := 1; row < 8; row++ {
				own, next := name(column, row), name(column+1, row)
				fold, crease = max(fold, w.turnBetween(own, name(column, row-1))), crease+w.turnBetween(own, next)/(120*12*7)
				gap = max(gap, w.end(own).Sub(w.end(next)).Len()/modelled.end(own).Sub(modelled.end(next)).Len())
			}
		}
	}
	return fold, crease, gap
}

func TestNarrowDressNeitherCrumplesNorTearsInAStride(t *testing.T) {
	_, tight, gap := stride(narrowDress(0), 45)
	_, free, _ := stride(narrowDress(180), 45)
	if gap > 2.2 || tight > 0.85*free {
		t.Errorf("it stretches %.1f times; neighbours differ by %.1f°, and by %.1f° on free joints", gap, tight, free)
	}
	if fold, _, _ := stride(narrowDress(0), 75); fold > 100 {
		t.Errorf("in a stride that it has no room for, it folds by %.0f°", fold)
	}
}

// Its joints would let the hem twist freely.
func TestClothAndRibbonsHardlyTwistInASlowTurn(t *testing.T) {
	for name, edit := range map[string]func(*GroupDef){"cloth": func(*GroupDef) {}, "ribbons": func(d *GroupDef) { d.Links = nil }} {
		w, most := wearNatural(&narrowDress(180).Model, edit, func(d *GroupDef) { d.Colliders = nil }), 0.0
		for step := range 160 {
			w.local("下半身").Rot = turnAbout(rig.Vec3{Y: 1}, 90*swell(step, 160))
			turn := w.run(1).bone("下半身").Rot.Inverse().Mul(w.bone("スカート0_7").Rot)
			most = max(most, 2*math.Atan(math.Abs(turn.Y/turn.W))/spec.Degree)
		}
		if most > 20 {
			t.Errorf("%s: the hem twists by %.0f°", name, most)
		}
	}
}

// flapOf returns the RMS of what a quarter of a second's mean leaves of a bone's movement, and how often that changes sign.
func flapOf(w *wearer, bone string) (size, rate float64) {
	const steps, window = 360, 7
	var places []rig.Vec3
	for range steps + 2*window {
		places = append(places, w.run(1).end(bone))
	}
	last := 0.0
	for i := range steps {
		quick := places[i+window]
		for _, place := range places[i : i+2*window+1] {
			quick = quick.Sub(place.Scale(1.0 / (2*window + 1)))
		}
		if quick.Z > 0 && last <= 0 {
			rate += 1 / (steps * tick)
		}
		size, last = size+quick.Dot(quick)/steps, quick.Z
	}
	return math.Sqrt(size), rate
}

func TestLongHemFlapsFasterAsTheWindRises(t *testing.T) {
	c := longDress()
	light, _ := flapOf(wearNatural(&c.Model, steady(3)), "スカート0_7")
	_, slow := flapOf(wearNatural(&c.Model, steady(10)), "スカート0_7")
	size, fast := flapOf(wearNatural(&c.Model, steady(20)), "スカート0_7")
	// A flag of this length flaps at up to 0.53·U/L, which is 5.2 Hz at the 7.2 m/s of the faster wind.
	if light > 0.5 || size < 2.5 || fast < 1.4*slow || fast < 3 || fast > 5.2 {
		t.Errorf("it flaps by %.1f cm in light air, and by %.1f cm at %.1f Hz in a wind that is twice one of %.1f Hz", light, size, fast, slow)
	}
}

func TestWindPressesALongDressOntoTheLegs(t *testing.T) {
	w := wearNatural(&longDress().Model, steady(15), func(d *GroupDef) { d.Winds[0].Direction = rig.Vec3{Z: -1} })
	// At the knees the cloth was modelled 30 cm behind the centre line, and the legs reach 4 cm.
	if behind, _ := meanOf(w, func() float64 { return w.end("スカート0_5").Z }); behind > 12 {
		t.Errorf("it stays %.0f cm behind", behind)
	}
}

func TestArmDoesNotPressASkirtIntoTheLegs(t *testing.T) {
	w := wearNatural(&flaredSkirt().Model).run(1)
	rest := w.end("スカート3_5")
	for step := range 60 {
		*w.local("左腕") = rig.Transform{Pos: units(rig.V(4, -14, 0)).Scale(swell(step, 120)), Rot: turnAbout(rig.Vec3{Z: 1}, -44*swell(step, 120))}
		w.run(1)
	}
	nearPoint(t, "the hem", w.end("スカート3_5"), rest, 0.2)
}

func TestSleeveLiesOnASkirtThatItReachesOnlyWithTheArmDown(t *testing.T) {
	c := newCostume().cone(10, 6, 35, 14, 34)
	hand := c.bone("左手首", c.find("左腕"), rig.V(60, 130, 0))
	c.body(hand, rig.V(62, 130, 0), false, rig.Sphere, rig.Vec3{X: 1})
	w := wearNatural(&c.ribbon("袖", hand, rig.V(60, 130, 0), 3, 0).finish().Model)
	for step := range 120 {
		w.local("左腕").Rot = turnAbout(rig.Vec3{Z: 1}, -80*swell(step, 240))
		w.local("左手首").Rot = w.local("左腕").Rot.Inverse()
		w.run(1)
	}
	// It hangs from 21 cm out, and at the height of its end the skirt is 32 cm out.
	if out := w.run(60).end("袖3").X; out < 27 {
		t.Errorf("its end hangs %.0f cm from the axis", out)
	}
}

// Each row of the table of traits shows in what one and the same chain does under another name.
func TestKindsOfChainDiffer(t *testing.T) {
	chainOf := func(name string, bones int, edits ...func(*GroupDef)) *wearer {
		return wearNatural(&newCostume().ribbon(name, chestBone, rig.V(0, 125, 40), bones, 40).finish().Model, edits...)
	}
	shift := func(name string, edit func(*GroupDef)) float64 {
		return chainOf(name, 2, edit).run(90).end(name + "2").Sub(chainOf(name, 2).run(1).end(name + "2")).Len()
	}
	facingWind := func(d *GroupDef) { d.Winds[0].ConstantForce, d.Winds[0].Direction = 6, rig.Vec3{Z: -1} }
	if bust, trinket := shift("胸", facingWind), shift("飾り", facingWind); bust > trinket/10 {
		t.Errorf("the wind moves a bust by %.2f cm and a trinket by %.2f cm", bust, trinket)
	}
	if flag, curtain := chainOf("旗布", 6).run(200).slant("旗布3", "旗布6"), chainOf("垂布", 6).run(1).slant("垂布3", "垂布6"); flag > 10 || curtain < 35 {
		t.Errorf("modelled at 40°, a flag hangs at %.0f° and a curtain at %.0f°", flag, curtain)
	}
	gale := func(d *GroupDef) { d.Winds[0].ConstantForce, d.Winds[0].Direction = 18, rig.Vec3{X: 1} }
	plain, _ := flapOf(chainOf("飾り", 6, gale), "飾り6")
	for _, name := range []string{"袖", "マント", "垂布"} {
		size, _ := flapOf(chainOf(name, 6, gale), name+"6")
		if size < 1.5*plain {
			t.Errorf("%s flaps by %.1f cm, and a trinket by %.1f cm", name, size, plain)
		}
	}
}

func TestShortChainIsDampedMoreThanALongOne(t *testing.T) {
	damping := func(bones int) float64 {
		c := newCostume().ribbon("飾り", chestBone, rig.V(0, 125, 40), bones, 80).finish()
		return Derivation{Solver: Natural}.Groups(&c.Model)[0].Settings.Damping
	}
	near(t, "at half the length", damping(3)/damping(6), 2, 0.1)
}

func TestSkirtFlaresInASpinAsWithShortSteps(t *testing.T) {
	flare := func(framerate int) (most float64) {
		w := wearNatural(&longDress().Model, func(d *GroupDef) {
			d.Settings.Damping, d.Framerate = d.Settings.Damping*60/float64(framerate), framerate
		})
		for step := range 80 {
			pirouette(w, step)
			hem := w.run(1).end("スカート0_7")
			most = max(most, math.Hypot(hem.X, hem.Z))
		}
		return most
	}
	near(t, "cm from the axis", flare(60), flare(120), 3)
}

func TestBreezeShowsOnAShortSkirt(t *testing.T) {
	w := wearNatural(&miniSkirt().Model, func(d *GroupDef) { d.Winds[0].WindParams = d.Winds[0].With(must(Presets{}.Find(Breeze)).Update()) })
	_, sway := meanOf(w, func() float64 { return w.end("スカート0_1").X })
	if sway < 1.5 {
		t.Errorf("the hem moves by %.2f cm", sway)
	}
}

func TestTieLiesOnTheBust(t *testing.T) {
	c := newCostume()
	bust := c.strand("胸", chestBone, 5, rig.V(0, 118, 8), rig.V(0, 118, 20))
	c.tube("body", bust[0], rig.V(-8, 118, 15), rig.V(8, 118, 15), 6, 6)
	w := wearNatural(&c.ribbon("ネクタイ", chestBone, rig.V(0, 134, 14), 5, 35).finish().Model).run(120)
	if c.cuts(w.skin(), "strands", "body") {
		t.Errorf("it hangs through the bust, down to %v", w.end("ネクタイ5"))
	}
}

func TestCuffStaysRoundItsArm(t *testing.T) {
	c := newCostume().ribbon("c", chestBone, rig.V(0, 125, 40), 2, 0).finish()
	c.Cloths = []rig.Cloth{{Name: "Cuff", Kind: rig.Cuff, Roots: []int{c.find("c0")}}}
	near(t, "degrees", wearNatural(&c.Model, func(d *GroupDef) { d.SimpleForce.X = 30 }).run(30).slant("c0", "c2"), 12, 0.5)
}

func TestTightDressRisesByItsMargin(t *testing.T) {
	c := newCostume().cone(12, 6, 30, 13.7, 13.7).finish()
	w := wearNatural(&c.Model, func(d *GroupDef) { d.Support = 1 }).run(1)
	near(t, "the side", w.end("スカート3_3").X, 14.2, 0.3)
}

func TestSkirtKeepsAheadOfAQuickKick(t *testing.T) {
	c, cut := narrowDress(10), 0
	for _, steps := range []int{20, 24, 30} {
		w := wearNatural(&c.Model).run(1)
		for step := range steps {
			w.local("左足").Rot = turnAbout(rig.Vec3{X: 1}, 50*swell(step, steps))
			if c.cuts(w.run(1).skin(), "cloth", "legs") {
				cut++
			}
		}
	}
	if cut > 15 {
		t.Errorf("the leg cuts the dress in %d of 74 steps", cut)
	}
}

func TestWidePanelSwingsInOnItsWaistband(t *testing.T) {
	rest := wearNatural(&miniSkirt().Model).run(1).end("スカート0_1")
	pushed := wearNatural(&miniSkirt().Model, func(d *GroupDef) { d.SimpleForce = rig.V(-1, 0, -1) }).run(60)
	// A push of a tenth of its weight would move the end of a free panel of 24 cm by 2.5.
	if swing := pushed.end("スカート0_1").Sub(rest).Len(); swing < 1.25 {
		t.Errorf("it swings in by %.1f cm", swing)
	}
}

// Drag alone would fold the sides in behind the legs, to 70% of their width.
func TestAirThatPassesASkirtHoldsItsSidesOut(t *testing.T) {
	width := func(wind float64) float64 {
		w := wearNatural(&flaredSkirt().Model, steady(wind), func(d *GroupDef) { d.Links = nil })
		mean, _ := meanOf(w, func() float64 { return w.end("スカート0_5").Z - w.end("スカート6_5").Z })
		return mean
	}
	if blown, still := width(4), width(0); blown < 0.78*still {
		t.Errorf("across the wind it is %.1f cm wide, and %.1f cm in still air", blown, still)
	}
}
