package ik_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

func TestOwnLegIK(t *testing.T) {
	for name, knee := range map[string]rig.Link{"PMD": pmdKnee, "PMX": pmxKnee, "PMX, loose": looseKnee} {
		for _, kneeZ := range []float64{-0.2, 0} {
			for _, method := range []ik.Method{ik.MMD, ik.CCD, ik.FABRIK} {
				p := newPuppet(t, legModel(knee, kneeZ))
				p.edit("leg IK", func(c *ik.Controller) { c.Method = method })
				for _, goal := range []rig.Vec3{xy(1, 4), rig.V(2, 3, -3), rig.V(1, 5, 4)} {
					p.place("leg IK", goal)
					p.step()
					p.checkSound()
					what := name + " by " + method.String()
					near(t, what+": the ankle", p.at("ankle"), goal, 0.02)
					near(t, what+": the toe", p.at("toe"), p.at("toe IK"), 0.03)
					near(t, what+": the ankle's copy", p.at("ankle D"), p.at("ankle"), 1e-9)
					if bend := p.solved.Local[2].Rot.AnglesZYX(); bend.X > -0.5 || math.Abs(bend.Y)+math.Abs(bend.Z) > 1e-9 {
						t.Errorf("%s: the knee turns by %v", what, bend)
					}
				}
				if p.solved.Local[p.bone("knee D")] != rig.Identity() || p.animated.Local[2] != rig.Identity() {
					t.Error("the solution has leaked into the copy's own value, or into the animated pose")
				}
			}
		}
	}
}

func TestOwnIKWithOddLinks(t *testing.T) {
	b := bones{}.line("Arm", "", zigzagArm...).add("IK", "", 1, 4, 1)
	b[5].Layer = 2
	box := rig.Link{Bone: 0, Limited: true, Min: rig.V(1, 1, 1), Max: rig.V(-1, -1, -1)}
	odd := rig.IKChain{Goal: 5, Tip: 4, Links: []rig.Link{{Bone: 4}, box, {Bone: 5}, {Bone: 2}, {Bone: 2}}, Iterations: math.MaxInt32, StepAngle: 1}
	p := newPuppet(t, b.model(odd, rig.IKChain{Goal: 5, Tip: 5}))
	p.animated.Local[1].Rot = aboutZ(0.3)
	p.step()
	p.checkSound()
	near(t, "the tip", p.at("Arm End"), p.at("IK"), 0.02)
	sameTurn(t, "a bone between the links", p.solved.Local[1].Rot, aboutZ(0.3))
	if c := p.Controllers(); c[0].Name != "IK" || c[1].Name != "IK (2)" || c[0].Depth != 2 || c[0].Head != "Arm 1" {
		t.Errorf("the controllers are %+v", c)
	}
}

// On a coarse grid, joints coincide and line up with goals all the time.
func TestAwkwardRigsStaySound(t *testing.T) {
	for seed := range 1500 {
		r := seeded(seed)
		grid := func(step float64) rig.Vec3 {
			return rig.V(float64(r.IntN(3)-1), float64(r.IntN(3)-1), float64(r.IntN(3)/2)).Scale(step)
		}
		b := randomTree(r, 8)
		for i := range b {
			b[i].Position = grid(1)
		}
		own := rig.IKChain{Goal: r.IntN(8), Tip: r.IntN(8), Iterations: r.IntN(20), StepAngle: float64(r.IntN(5))}
		for bone := range b {
			own.Links = append(own.Links, rig.Link{Bone: bone, Knee: r.IntN(3) == 0, Limited: r.IntN(3) == 0, Min: grid(math.Pi), Max: grid(math.Pi / 2)})
		}
		controllers := randomControllers(r, b, 4, 1)
		for i := range controllers {
			c, x, y := &controllers[i], grid(math.Pi/2), grid(math.Pi)
			c.Name, c.Kind, c.Method = "added "+c.Name, ik.Kind(r.IntN(2)), ik.Method(r.IntN(2))
			c.Weight, c.Iterations, c.AfterPhysics = float64(1+r.IntN(2))/2, 1+r.IntN(16), r.IntN(4) == 0
			c.Joints = []ik.Joint{{Bone: b[b[b.index(c.Tip)].Parent].Name, Limited: r.IntN(2) == 0, Min: x.Min(y), Max: x.Max(y), Bend: grid(1)}}
		}
		p := newPuppet(t, b.model(own), controllers...)
		p.SetPhysicsBones(r.Perm(8)[:r.IntN(3)])
		p.animated.Local[r.IntN(8)].Rot = rig.EulerYXZ(grid(math.Pi / 2))
		p.step()
		p.checkSound()
		for _, status := range p.Statuses(p.solved) {
			if math.IsNaN(status.Distance) || slices.ContainsFunc(status.Ranges, func(r ik.Range) bool { return !r.Start.Finite() }) {
				t.Fatalf("seed %d: %+v", seed, status)
			}
		}
	}
}

func TestWhoSwitchedItOff(t *testing.T) {
	p := newPuppet(t, legModel(pmdKnee, -0.2))
	p.place("leg IK", xy(1, 4))
	expect := func(want ik.State) {
		t.Helper()
		p.step()
		if got := p.Statuses(p.solved)[0]; got.State != want || (got.Distance < 0.02) != (want == ik.On) {
			t.Errorf("the leg is %q and %v from its goal, want %q", got.State, got.Distance, want)
		}
	}
	flag := func(bone string) []bool {
		flags := make([]bool, p.model.Skeleton.Len())
		flags[p.bone(bone)] = true
		return flags
	}
	p.SetPhysicsBones([]int{p.bone("knee")})
	expect(ik.OffByPhysics)
	p.inputs.Keyed = flag("knee")
	expect(ik.On)
	p.edit("leg IK", func(c *ik.Controller) { c.Weight = 0 })
	expect(ik.OffByWeight)
	p.inputs.Off = flag("leg IK")
	expect(ik.OffByMotion)
	p.edit("leg IK", func(c *ik.Controller) { c.Enabled = false })
	expect(ik.OffByUser)
}

func TestInheritance(t *testing.T) {
	source := rig.Transform{Pos: xy(1, 0), Rot: aboutZ(0.4)}
	cases := map[string]struct {
		inherit rig.Inherit
		want    rig.Transform
	}{
		"half a turn":     {rig.Inherit{Source: 1, Ratio: 0.5, Rotation: true}, rig.Transform{Rot: aboutZ(0.2)}},
		"the other way":   {rig.Inherit{Source: 1, Ratio: -2, Rotation: true, Translation: true}, rig.Transform{Pos: xy(-2, 0), Rot: aboutZ(-0.8)}},
		"not chained":     {rig.Inherit{Source: 2, Ratio: 1, Rotation: true}, rig.Identity()},
		"chained":         {rig.Inherit{Source: 2, Ratio: 1, Rotation: true, Chained: true}, rig.Transform{Rot: aboutZ(0.4)}},
		"in model space":  {rig.Inherit{Source: 3, Ratio: 1, Rotation: true, Translation: true, Local: true}, source},
		"from itself":     {rig.Inherit{Source: 0, Ratio: 1, Rotation: true, Chained: true}, rig.Identity()},
		"from its child":  {rig.Inherit{Source: 4, Ratio: 1, Rotation: true, Local: true}, rig.Transform{Rot: aboutZ(0.1)}},
		"a shift, halved": {rig.Inherit{Source: 1, Ratio: 0.5, Translation: true}, rig.Transform{Pos: xy(0.5, 0), Rot: rig.NoRotation()}},
	}
	for name, c := range cases {
		b := bones{}.add("heir", "", 0, 0, 0).add("source", "", 0, 0, 0).add("middle", "", 0, 0, 0).
			add("source's child", "source", 0, 0, 0).add("heir's child", "heir", 0, 0, 0)
		b[0].Inherit, b[2].Inherit = c.inherit, rig.Inherit{Source: 1, Ratio: 1, Rotation: true}
		p := newPuppet(t, b.model())
		p.animated.Local[1], p.animated.Local[4].Rot = source, aboutZ(0.1)
		p.step()
		near(t, name, p.at("heir"), c.want.Pos, 1e-12)
		sameTurn(t, name, p.turn("heir"), c.want.Rot)
	}
}

// Smoothing starts from solved.Local, so solving that again, with IK off, must give the same pose.
func TestSolvedLocalCountsNothingTwice(t *testing.T) {
	for seed := range 100 {
		r := seeded(seed)
		b := randomTree(r, 25)
		for range 8 {
			b[r.IntN(25)].Inherit = rig.Inherit{
				Source: r.IntN(25), Ratio: 2*r.Float64() - 1,
				Rotation: true, Translation: r.IntN(2) == 0, Chained: r.IntN(2) == 0, Local: r.IntN(4) == 0,
			}
		}
		model := b.model()
		model.Morphs = []rig.Morph{{Bones: []rig.BoneOffset{{Bone: r.IntN(25), Offset: rig.Transform{Pos: xy(1, 0), Rot: aboutZ(1)}}}}}
		p, plain := newPuppet(t, model, randomControllers(r, b, 6, 1)...), newPuppet(t, model)
		p.animated.Morphs[0] = 0.7
		p.step()
		plain.animated = p.solved
		plain.step()
		if diff := cmp.Diff(p.solved, plain.solved); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

func TestBoneMorphsComeBeforeIK(t *testing.T) {
	model := legModel(pmxKnee, -0.2)
	model.Morphs = []rig.Morph{{Bones: []rig.BoneOffset{
		{Bone: 5, Offset: rig.Transform{Pos: xy(0, 4), Rot: rig.NoRotation()}}, {Bone: 1, Offset: rig.Transform{Rot: aboutZ(0.4)}},
	}}}
	p := newPuppet(t, model)
	p.inputs.Morphs = []float64{0.5}
	p.step()
	near(t, "the ankle", p.at("ankle"), xy(1, 3), 0.02)
	near(t, "its copy", p.at("ankle D"), p.at("ankle"), 1e-9)
	if p.solved.Local[5] != rig.Identity() {
		t.Errorf("the morph is in Local: %v", p.solved.Local[5])
	}
}

func TestAfterPhysics(t *testing.T) {
	b := bones{}.add("head", "", 0, 0, 0).line("hair", "head", xy(0, 0), xy(0, -2), xy(0, -4)).
		add("charm", "head", 3, 0, 0).line("Arm", "", xy(4, -4), xy(3, -6), xy(1, -5))
	b[4].Inherit = rig.Inherit{Source: 2, Ratio: 0.5, Rotation: true}
	p := newPuppet(t, b.model(), ik.Default("Arm 1", "Arm End", "hair End"))
	p.SetPhysicsBones([]int{2, 1})
	sway := func() {
		p.Solve(p.animated, p.solved, p.inputs)
		before := slices.Clone(p.solved.Local)
		p.solved.World[1].Rot, p.solved.World[2] = aboutZ(math.Pi/2), rig.Transform{Pos: xy(2, 0), Rot: aboutZ(0)}
		p.AfterPhysics(p.solved)
		if !slices.Equal(before, p.solved.Local) {
			t.Error("Local has changed")
		}
		p.checkSound()
	}
	sway()
	near(t, "the hair's end", p.at("hair End"), xy(2, -2), 1e-12)
	sameTurn(t, "an heir of the hair", p.turn("charm"), aboutZ(-math.Pi/4))
	near(t, "a hand solved before physics", p.at("Arm End"), xy(0, -4), 1e-4)

	p.edit("Arm End", func(c *ik.Controller) { c.AfterPhysics = true })
	sway()
	near(t, "a hand solved after physics", p.at("Arm End"), xy(2, -2), 1e-4)

	look := ik.Default("", "head", "")
	look.Kind, look.Aim, look.GoalOffset, look.AfterPhysics = ik.LookAt, xy(1, 0), xy(0, 9), true
	if err := p.Add(look); err != nil {
		t.Fatal(err)
	}
	sway()
	near(t, "swayed hair on a head that then turns", p.at("hair End"), xy(2, 2), 1e-9)

	if err := p.Remove("head"); err != nil {
		t.Fatal(err)
	}
	p.inputs.Keyed = []bool{2: true}
	sway()
	near(t, "the end of hair that is keyed half way", p.at("hair End"), xy(4, 0), 1e-12)
}

func TestRefusals(t *testing.T) {
	cases := []struct {
		change      func(*ik.Controller)
		field, text string
	}{
		{func(c *ik.Controller) { c.Tip = "ancle" }, "Tip", `tip: unknown bone "ancle"; the nearest is "ankle"`},
		{func(c *ik.Controller) { c.Head = "Thig" }, "Head", `the nearest is "thigh"`},
		{func(c *ik.Controller) { c.Head = "knee D" }, "Head", `head "knee D" is not an ancestor of tip "ankle"; the nearest that is one is "knee"`},
		{func(c *ik.Controller) { c.Head = "ankle" }, "Head", "not an ancestor"},
		{func(c *ik.Controller) { c.Tip = "centre" }, "Tip", "has no parent"},
		{func(c *ik.Controller) { c.Goal = "leg ik" }, "Goal", `the nearest is "leg IK"`},
		{func(c *ik.Controller) { c.Name = "toe IK" }, "Name", "another controller"},
		{func(c *ik.Controller) { c.Weight = math.NaN() }, "Weight", "between 0 and 1"},
		{func(c *ik.Controller) { c.Iterations = 0 }, "Iterations", "between 1 and"},
		{func(c *ik.Controller) { c.Method = ik.MMD }, "Method", "model's own"},
		{func(c *ik.Controller) { c.GoalOffset.X = math.Inf(1) }, "GoalOffset", "offset"},
		{func(c *ik.Controller) { c.WeightMorph = "grip" }, "WeightMorph", `unknown morph "grip"`},
		{func(c *ik.Controller) { c.Joints = []ik.Joint{{Bone: "kne"}} }, "Joints", `the nearest is "knee"`},
		{func(c *ik.Controller) { c.Joints = []ik.Joint{{Bone: "knee"}, {Bone: "knee"}} }, "Joints", "twice"},
		{func(c *ik.Controller) { c.Joints = []ik.Joint{hingeZ("knee", 1, -1)} }, "Joints", "lower limit"},
	}
	p := newPuppet(t, legModel(pmdKnee, -0.2))
	for _, c := range cases {
		def := ik.Default("thigh", "ankle", "leg IK")
		c.change(&def)
		var fault *ik.FieldError
		if err := p.Add(def); !errors.As(err, &fault) || fault.Field != c.field || !strings.Contains(err.Error(), c.text) {
			t.Errorf("got %v, want a fault in %s that says %s", err, c.field, c.text)
		}
	}
	if p.Remove("leg IK") == nil || p.Update("leg IK", ik.Default("centre", "ankle", "leg IK")) == nil {
		t.Error("the model's own IK could be removed or rebuilt")
	}
	if err := p.SetWeight("leg Ik", 1); err == nil || !strings.Contains(err.Error(), `"leg IK"`) {
		t.Errorf("a misspelt controller gives %v", err)
	}
	if got := len(p.Controllers()); got != 2 {
		t.Errorf("refusals have left %d controllers", got)
	}
}

func TestCloneIsIndependent(t *testing.T) {
	p := twoArmRig(t, ik.CCD, 1)
	p.step()
	want, statuses, clone := p.solved.Clone(), p.Statuses(p.solved), p.Clone()
	p.edit("Sub Arm End", func(c *ik.Controller) { c.Depth, c.Weight = -1, 0.5 })
	if err := p.Remove("Main Arm End"); err != nil {
		t.Fatal(err)
	}
	p.step()
	if diff := cmp.Diff(statuses, clone.Statuses(want)); diff != "" {
		t.Error(diff)
	}
	p.Solver = clone
	p.step()
	if diff := cmp.Diff(want, p.solved); diff != "" {
		t.Error(diff)
	}
}

func TestRangesShowTheLimits(t *testing.T) {
	p := arm(t, ik.CCD, straightArm, hingeZ("Arm 2", -0.5, 2))
	p.reachFor(xy(0, 4))
	ranges := p.Statuses(p.solved)[0].Ranges
	if len(ranges) != 1 || ranges[0].Angle != 2.5 {
		t.Fatalf("the ranges are %+v", ranges)
	}
	near(t, "the centre", ranges[0].Centre, p.at("Arm 2"), 0)
	near(t, "the start", ranges[0].Start, aboutZ(-0.5).Rotate(p.at("Arm 2").Unit()), 1e-9)
}

func TestMirrorDescribesTheMirroredRig(t *testing.T) {
	c := ik.Default("Arm 1", "Arm End", "")
	c.GoalOffset = rig.V(1, 2, 3)
	c.Joints = []ik.Joint{{Bone: "Arm 2", Limited: true, Min: rig.V(0.1, -0.2, 0), Max: rig.V(1, 0.5, 0.3), Bend: rig.V(0.2, 0.1, 0.1)}}
	model := bones{}.line("Arm", "", bentArm...).model()
	p, mirrored := newPuppet(t, model, c), newPuppet(t, model, c.Mirror())
	p.step()
	mirrored.step()
	near(t, "the mirrored elbow", mirrored.at("Arm 2"), p.at("Arm 2").Mirror(), 1e-9)
}

func TestAStepAllocatesNothing(t *testing.T) {
	leg := newPuppet(t, legModel(pmxKnee, -0.2), with(ik.Default("thigh D", "ankle D", "toe"), ik.CCD, hingeZ("knee D", 0, 1)))
	leg.place("leg IK", xy(1, 4))
	leg.SetPhysicsBones([]int{3})
	for _, p := range []*puppet{leg, clawRig(t, ik.FABRIK)} {
		if allocations := testing.AllocsPerRun(10, p.step); allocations != 0 {
			t.Errorf("a step allocates %v times", allocations)
		}
	}
}

func TestAChainStaysOnAParentThatPhysicsMoves(t *testing.T) {
	b := bones{}.line("hair", "", xy(0, 0), xy(0, -2)).line("tassel", "hair End", xy(0, -3), xy(0, -4)).
		add("heir", "", 5, 0, 0).line("bell", "heir", xy(5, -1), xy(5, -2))
	b[4].Inherit = rig.Inherit{Source: 0, Ratio: 1, Rotation: true}
	p := newPuppet(t, b.model())
	p.SetPhysicsBones([]int{2, 3}, []int{0, 1, 5, 6})
	p.Solve(p.animated, p.solved, p.inputs)
	world, quarter := p.solved.World, aboutZ(math.Pi/2)
	for root, at := range map[int]rig.Vec3{0: xy(2, 0), 2: xy(1, -3), 5: xy(6, -1)} {
		world[root].Rot, world[root+1] = quarter, rig.Transform{Pos: at, Rot: quarter}
	}
	p.AfterPhysics(p.solved)
	for bone, want := range map[string]rig.Vec3{
		"hair End": xy(2, 0), "tassel 1": xy(3, 0), "tassel End": xy(3, 1), "bell 1": xy(6, 0), "bell End": xy(6, 1),
	} {
		near(t, bone, p.at(bone), want, 1e-12)
	}
}
