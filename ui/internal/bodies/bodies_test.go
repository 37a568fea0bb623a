package bodies_test

import (
	"math"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/bodies"
)

type fixture struct {
	*testing.T
	*editor.Session
}

// open gives the mascot a pad on her left thigh: twice in the skirt, at two sizes, and once in the hair.
func open(t *testing.T) fixture {
	session, err := capture.Source{Inputs: []string{"../../../assets/demos/mascot.pmd"}}.OpenSession(capture.NewCache(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	f := fixture{t, session}
	for _, pad := range [][3]string{{"Skirt", "左pad", "6"}, {"Skirt", "左pad (2)", "4"}, {"Hair.Back", "左pad", "5"}} {
		f.edit(message.DecodeEdit(message.New("COLLIDER_SET", "*:="+pad[0], pad[1], "Shape=Box", "DrivingBone=左足", "OffsetLocation=14,-3,2", "OffsetRotation=10,20,30", "Extent=1,2,"+pad[2])))
	}
	return f
}

func (f fixture) edit(edits ...*message.Edit) {
	f.Helper()
	if err := f.Apply(edits...); err != nil {
		f.Fatal(err)
	}
	f.EndEdit()
}

func (f fixture) group(tag string) *engine.Group {
	groups, _ := f.Scene().Groups("*:=" + tag)
	return groups[0]
}

func (f fixture) pad() bodies.Body {
	body, _ := bodies.Find(f.group("Skirt"), "左pad (2)")
	return body
}

func (f fixture) collider(tag, name string) sim.Collider {
	for _, c := range f.group(tag).Sim().Def().Colliders {
		if c.Name == name {
			return c
		}
	}
	return sim.Collider{}
}

func TestOneEditReachesEveryCopyAndKeepsTheirDifferences(t *testing.T) {
	f := open(t)
	if pad := f.pad(); len(pad.Copies) != 2 || pad.Label() != "左pad" || pad.Extent[2] != 6 {
		t.Fatalf("the body is %q with %v", pad.Copies, *pad.Extent)
	}
	f.edit(f.pad().Reshape(param.Collider{Extent: &param.Vector{1, 2, 8}, OffsetLocation: &param.Vector{15, 0, 0}})...)
	for at, want := range map[[2]string]float64{{"Skirt", "左pad"}: 8, {"Skirt", "左pad (2)"}: 6, {"Hair.Back", "左pad"}: 7} {
		if got := f.collider(at[0], at[1]); got.Extent.Z != want || got.Offset.Pos != rig.V(15, 0, 0) {
			t.Errorf("%v is %v at %v", at, got.Extent, got.Offset.Pos)
		}
	}
	f.edit(append(f.pad().Meet(f.group("Hair.Front"), true), f.pad().Meet(f.group("Hair.Back"), false)...)...)
	if f.collider("Hair.Front", "左pad").Extent.Z != 8 || f.collider("Hair.Back", "左pad").Name != "" {
		t.Error("the groups that meet it have not changed places")
	}
	f.edit(f.pad().Revert()...)
	if _, left := bodies.Find(f.group("Hair.Back"), "左pad"); left || f.collider("Skirt", "左pad (2)").Name != "" {
		t.Error("a copy is left")
	}
}

func TestTheOtherSideIsAMirrorImage(t *testing.T) {
	f := open(t)
	check := func() {
		t.Helper()
		bones := f.group("Skirt").Model().Rig().Skeleton.Bones()
		left, right := f.collider("Hair.Back", "左pad"), f.collider("Hair.Back", "右pad")
		a := left.Offset.Apply(left.Extent).Add(bones[left.Bone].Position.Scale(rig.CentimetresPerUnit))
		b := right.Offset.Apply(rig.V(-right.Extent.X, right.Extent.Y, right.Extent.Z)).Add(bones[right.Bone].Position.Scale(rig.CentimetresPerUnit))
		if bones[right.Bone].Name != "右足" || math.Abs(a.X+b.X)+math.Abs(a.Y-b.Y)+math.Abs(a.Z-b.Z) > 1e-4 {
			t.Errorf("a corner is at %v on the left and at %v on %s", a, b, bones[right.Bone].Name)
		}
	}
	f.edit(f.pad().CopyAcross()...)
	check()
	f.edit(f.pad().ReshapeBoth(param.Collider{OffsetLocation: &param.Vector{30, 1, 1}, OffsetRotation: &param.Vector{50, -5, 70}, Extent: &param.Vector{3, 3, 9}})...)
	check()
}
