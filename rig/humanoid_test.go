package rig_test

import (
	"slices"
	"testing"

	"github.com/kazami/kazami/rig"
)

// chainOf makes each bone the child of the one before.
func chainOf(t *testing.T, names ...string) *rig.Skeleton {
	t.Helper()
	var bones []rig.Bone
	for i, name := range names {
		bones = append(bones, rig.Bone{Name: name, Parent: i - 1})
	}
	skeleton, err := rig.NewSkeleton(bones)
	if err != nil {
		t.Fatal(err)
	}
	return skeleton
}

func TestHumanoidReadsEachNamingConvention(t *testing.T) {
	for _, names := range [][]string{
		{"上半身", "上半身２", "頭", "左ひじ", "右足"},
		{"upper body", "upper body 2", "Head", "elbow_L", "leg_R"},
		{"Spine", "Chest", "head", "lower_arm.L", "upper_leg.R"},
		{"mixamorig:Spine", "mixamorig:Spine1", "mixamorig:Head", "mixamorig:LeftForeArm", "mixamorig:RightUpLeg"},
		{"J_Bip_C_Spine", "J_Bip_C_Chest", "J_Bip_C_Head", "J_Bip_L_LowerArm", "J_Bip_R_UpperLeg"},
		{"Bip001 Spine", "Bip001 Spine1", "Bip001 Head", "Bip001 L Forearm", "Bip001 R Thigh"},
	} {
		h := chainOf(t, names...).Humanoid()
		got := []int{h.Spine, h.Chest, h.Head, h.Sides[rig.Left].Elbow, h.Sides[rig.Right].Leg, h.Sides[rig.Right].Elbow, h.Neck}
		if !slices.Equal(got, []int{0, 1, 2, 3, 4, rig.None, rig.None}) {
			t.Errorf("%q: %v", names, got)
		}
	}
}

func TestStandardNameIsPreferred(t *testing.T) {
	if h := chainOf(t, "center", "センター先", "センター", "左足ＩＫ").Humanoid(); h.Centre != 2 || h.Sides[rig.Left].LegGoal != 3 {
		t.Errorf("%+v", h)
	}
}

func TestBoneIsPlacedByWhatItHangsFrom(t *testing.T) {
	skeleton := chainOf(t, "全ての親", "センター", "上半身", "頭", "左髪1", "右手捩", "袖", "左足首D", "upper_leg_l")
	want := []string{"", "", "torso", "head", "head", "right forearm", "right forearm", "left foot", "left thigh"}
	named := []int{rig.None, rig.None, 2, 3, 3, 5, 5, 7, 8}
	for bone := range want {
		if place := skeleton.Place(bone); place.String() != want[bone] || place.Bone != named[bone] || skeleton.OnGround(bone) != (bone < 2) {
			t.Errorf("bone %d: %q from %d, on the ground %v", bone, place, place.Bone, skeleton.OnGround(bone))
		}
	}
}

func TestFace(t *testing.T) {
	model := rig.Model{Morphs: []rig.Morph{
		{Name: "A"}, {Name: "あ"}, {Name: "笑い"}, {Name: "まばたき"}, {Name: "ｳｨﾝｸ２右"}, {Name: "笑い口", Panel: rig.PanelMouth}, {Name: "O"},
	}}
	face := model.Face()
	if face.Blink != 3 || face.Smile != 2 || face.Vowels != [5]int{1, rig.None, rig.None, rig.None, 6} || !slices.Equal(face.Lids, []int{2, 3, 4}) {
		t.Errorf("%+v", face)
	}
}
