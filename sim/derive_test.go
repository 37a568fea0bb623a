package sim

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kazami/kazami/rig"
)

// lock adds a chain of moving bones, 5 cm apart, and returns them.
func (f *figure) lock(name string, parent int, at rig.Vec3, count int) (bones []int) {
	for i := range count {
		parent = f.bone(fmt.Sprint(name, i), parent, at)
		at.Y -= 5
		f.body(parent, at, true, rig.Capsule, rig.V(1, 4, 0))
		bones = append(bones, parent)
	}
	return bones
}

func tagsOf(defs []GroupDef) (tags []string) {
	for _, def := range defs {
		tags = append(tags, def.Tag)
	}
	return tags
}

func TestChainsAreTaggedByNameOrByPlace(t *testing.T) {
	for _, c := range []struct {
		name, tag string
		parent    int
	}{
		{"前髪", "Hair.Front", headBone}, {"刘海", "Hair.Front", headBone}, {"Hair_Front", "Hair.Front", headBone},
		{"ＰｏｎｙＴａｉｌ", "Hair.Back", headBone}, {"もみあげ", "Hair.Side", headBone}, {"アホ毛", "Hair.Top", headBone},
		{"髪リボン", "Accessory", headBone}, {"ｽｶｰﾄ", "Skirt", hipsBone}, {"裙", "Skirt", hipsBone}, {"左袖", "Sleeve", chestBone},
		{"Cape", "Cloak", chestBone}, {"しっぽ", "Tail", hipsBone}, {"左胸", "Bust", chestBone},
		{"swing", "Hair.Back", headBone}, {"x", "Accessory", chestBone}, {"x", "Accessory", hipsBone}, {"x", "Hair.Back", rig.None},
	} {
		f := dancer()
		f.lock(c.name, c.parent, rig.V(0, 150, 12), 2)
		if got := tagsOf(Derive(f.finish())); !slices.Equal(got, []string{c.tag}) {
			t.Errorf("%s is tagged %v, want %s", c.name, got, c.tag)
		}
	}
}

func TestASheetOfLinkedChainsOnTheUpperBodyIsAGarment(t *testing.T) {
	for _, c := range []struct {
		name, tag string
		height    float64
		panels    int
	}{{"qz", "Skirt", 104, 4}, {"wt", "Cloak", 130, 4}, {"wt", "Accessory", 130, 3}, {"リボン", "Accessory", 130, 4}} {
		f := dancer()
		f.Vertices = []rig.Vertex{{Position: [3]float32{0, 20, 0}}}
		for i := range c.panels {
			f.lock(fmt.Sprint(c.name, i, "_"), chestBone, rig.V(5*float64(i), c.height, 14), 2)
			if last := len(f.Bodies) - 1; i > 0 {
				f.Joints = append(f.Joints, rig.Joint{A: last, B: last - 2, Rest: rig.Identity()})
			}
		}
		if got := tagsOf(Derive(f.finish())); !slices.Equal(got, []string{c.tag}) {
			t.Errorf("%d chains named %s at %v cm are tagged %v, want %s", c.panels, c.name, c.height, got, c.tag)
		}
	}
}

func TestLongAndShortChainsOfOneKindGetGroupsOfTheirOwn(t *testing.T) {
	f := dancer()
	f.lock("後髪a", headBone, rig.V(-3, 150, 12), 12)
	f.lock("後髪b", headBone, rig.V(3, 150, 12), 2)
	defs := Derive(f.finish())
	if got := tagsOf(defs); !slices.Equal(got, []string{"Hair.Back.Long", "Hair.Back.Short"}) || defs[0].Support != 0 || defs[1].Support != 1 {
		t.Fatalf("the groups are %v", got)
	}
	for _, def := range defs {
		if len(def.Winds) != 1 || def.Winds[0].WindParams != DefaultWindParams() || def.Winds[0].Space != WorldSpace {
			t.Errorf("%s has the winds %+v", def.Tag, def.Winds)
		}
	}
}

func TestBonesWithoutBodiesJoinAChainOnlyBetweenMovingOnes(t *testing.T) {
	f := dancer()
	top := f.lock("髪", headBone, rig.V(0, 150, 12), 1)[0]
	between := f.bone("between", top, rig.V(0, 145, 12))
	bottom := f.lock("髪b", between, rig.V(0, 140, 12), 1)[0]
	f.bone("end", bottom, rig.V(0, 133, 12))
	weight := f.lock("錘", bottom, rig.V(0, 100, 12), 1)[0]
	f.Bodies[len(f.Bodies)-1].Mask = 0
	f.Vertices = []rig.Vertex{{Bones: [4]int32{int32(bottom)}, Weights: [4]float32{1}, Position: [3]float32{0, 20, 0}}}
	model := f.finish()
	def := Derive(model)[0]
	if got := must(NewGroup(model.Skeleton, def)).Bones(); !slices.Equal(got, []int{top, between, bottom}) || !slices.Contains(def.Exclude, weight) {
		t.Errorf("the bones are %v", got)
	}
	nearPoint(t, "tip", def.Tips[0].Offset, rig.Vec3{Y: -7}, 1e-9)
}

func TestCollidersFollowMasksAndShrinkToClearTheRestPose(t *testing.T) {
	f := dancer()
	touching := f.lock("髪a", headBone, rig.V(0, 155, 9.5), 2)
	f.lock("髪b", headBone, rig.V(0, 155, 14), 2)
	f.Bodies[len(f.Bodies)-1].Mask = 0xFFFC
	arm := f.bone("arm", chestBone, rig.V(8, 150, 14))
	f.body(arm, rig.V(8, 140, 14), false, rig.Sphere, rig.V(2, 0, 0))
	only := map[string][]int{}
	for _, c := range Derive(f.finish())[0].Colliders {
		only[fmt.Sprintf("%s %.1f", c.Name, c.Radius)] = c.Only
	}
	if !slices.Contains(only["頭 8.5"], touching[1]) || !slices.Contains(only["頭 9.0"], arm-1) || !slices.Equal(only["arm 2.0"], touching[1:]) || only["左ひざ 5.0"] != nil {
		t.Errorf("the colliders are %v", only)
	}
}

func TestLinksTakeTheirSlackFromTheJoint(t *testing.T) {
	for name, c := range map[string]struct {
		low, high float64
		slack     []float64
	}{"locked": {0, 0, []float64{1.2}}, "loose": {-0.5, 0.25, []float64{4}}, "very loose": {-56, 56, nil}, "free": {1, -1, nil}} {
		f := dancer()
		f.lock("髪a", headBone, rig.V(-3, 150, 12), 3)
		f.lock("髪b", headBone, rig.V(3, 150, 12), 3)
		last := len(f.Bodies) - 1
		across := rig.Joint{A: last, B: last - 3, Rest: rig.Identity(), MoveMin: rig.Vec3{X: c.low}, MoveMax: rig.Vec3{X: c.high}}
		again := across
		again.A, again.B = across.B, across.A
		f.Joints = []rig.Joint{across, again, {A: last, B: last - 1, Rest: rig.Identity()}, {A: 2, B: last - 2, Rest: rig.Identity()}}
		var got []float64
		for _, link := range Derive(f.finish())[0].Links {
			got = append(got, link.Slack)
		}
		if !slices.Equal(got, c.slack) {
			t.Errorf("%s: the slacks are %v, want %v", name, got, c.slack)
		}
	}
}

func TestModelWithoutBodiesGetsChainsFromARootAndCollidersFromItsMesh(t *testing.T) {
	f := dancer()
	bones := f.lock("x", headBone, rig.V(0, 150, 14), 4)
	for i := range 200 { // a torso 10 cm in radius
		sin, cos := math.Sincos(float64(i))
		at := units(rig.V(10*sin, 100+float64(i)/5, 10*cos))
		f.Vertices = append(f.Vertices, rig.Vertex{Position: at.Narrow(), Bones: [4]int32{chestBone}, Weights: [4]float32{1}})
	}
	f.Bodies = nil
	model := f.finish()
	if defs := Derive(model); defs != nil {
		t.Errorf("derived %v", tagsOf(defs))
	}
	def := DefFromRoots(model, "Hair", bones[:1])
	if len(def.Colliders) != 1 || def.Colliders[0].Bone != chestBone {
		t.Fatalf("the colliders are %+v", def.Colliders)
	}
	near(t, "radius", def.Colliders[0].Radius, 9, 0.5)
	def.Winds[0].ConstantForce = 15
	if moved := newBench(model, def).run(60).offset(bones[2]); moved.X < 2 {
		t.Errorf("the chain moved by %v", moved)
	}
	refusedBy(t, "Roots", DefFromRoots(model, "Hair", []int{999}).Validate(model.Skeleton))
}

// oddModel draws a model with every oddity that a file may have.
func oddModel(t *rapid.T) *rig.Model {
	number := rapid.SampledFrom([]float64{0, 0, 1e-9, 0.3, -1, 2, 15, 3e38})
	vector := func() rig.Vec3 { return rig.V(number.Draw(t, "x"), number.Draw(t, "y"), number.Draw(t, "z")) }
	f := &figure{}
	for i := range rapid.IntRange(1, 12).Draw(t, "bones") {
		name := rapid.SampledFrom([]string{"", "頭", "髪", "スカート", "マント"}).Draw(t, "name")
		f.bones = append(f.bones, rig.Bone{Name: name, Parent: rapid.IntRange(-1, i-1).Draw(t, "parent"), Position: vector(), Tail: vector()})
	}
	for i := range rapid.IntRange(0, 12).Draw(t, "bodies") {
		f.Bodies = append(f.Bodies, rig.Body{
			Bone: rapid.IntRange(-1, len(f.bones)-1).Draw(t, "bone"), Moving: rapid.Bool().Draw(t, "moving"), Mask: rapid.Uint16().Draw(t, "mask"),
			Shape: rig.Shape(i % 3), Size: vector(), Rest: rig.Transform{Pos: vector(), Rot: rig.NoRotation()},
		})
		if i > 0 {
			f.Joints = append(f.Joints, rig.Joint{A: i, B: rapid.IntRange(0, i-1).Draw(t, "other"), Rest: rig.Identity(), MoveMin: vector(), MoveMax: vector()})
		}
	}
	return f.finish()
}

func TestAnyModelDerivesValidStableGroupsThatShareNoBone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		model := oddModel(t)
		defs := Derive(model)
		if tags := tagsOf(defs); len(slices.Compact(tags)) != len(defs) || !cmp.Equal(defs, Derive(model)) {
			t.Fatalf("the tags are %v", tags)
		}
		driven := map[int]bool{}
		for _, def := range defs {
			b := newBench(model, def).run(3)
			for _, bone := range b.Bones() {
				if at := b.solved.World[bone]; driven[bone] || !at.Pos.Finite() || math.IsNaN(at.Rot.W) {
					t.Fatalf("bone %d is driven twice, or is at %v", bone, at)
				}
				driven[bone] = true
			}
		}
		roots := rapid.SliceOf(rapid.IntRange(0, model.Skeleton.Len()-1)).Draw(t, "roots")
		if def := DefFromRoots(model, "Any", roots); len(roots) > 0 && len(def.Roots) == 0 {
			t.Fatalf("the roots %v gave no chain", roots)
		}
	})
}
