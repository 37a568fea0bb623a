package loaders_test

import (
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/internal/cp932"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/motion"
)

func TestKeysAreSortedAndTheLastOfAFrameWins(t *testing.T) {
	clip := loadClip(t, must(vmd.Encode(&vmd.Motion{
		Morphs: []vmd.MorphKey{{Name: "b", Frame: 9, Weight: 1}, {Name: "a"}, {Name: "b", Frame: 2, Weight: 2}, {Name: "b", Frame: 9, Weight: 3}},
		Switch: []vmd.SwitchKey{{Frame: 5, IK: []vmd.IKSwitch{{Name: "足", On: true}}}, {Visible: true, IK: []vmd.IKSwitch{{Name: "足"}}}},
	})))
	same(t, "clip", clip, &motion.Clip{
		Morphs: []motion.MorphTrack{
			{Name: "b", Keys: []motion.MorphKey{{Frame: 2, Weight: 2}, {Frame: 9, Weight: 3}}}, {Name: "a", Keys: []motion.MorphKey{{}}},
		},
		IK:      []motion.SwitchTrack{{Name: "足", Keys: []motion.SwitchKey{{}, {Frame: 5, On: true}}}},
		Visible: []motion.SwitchKey{{On: true}, {Frame: 5}},
	})
}

func TestBadKeysAreRepaired(t *testing.T) {
	clip := loadClip(t, must(vmd.Encode(&vmd.Motion{
		Bones:  []vmd.BoneKey{{Name: "頭", Position: [3]float32{nan, 1}, Curves: [4]vmd.Curve{{200}}}},
		Camera: []vmd.CameraKey{{}},
	})), `c: a key of bone "頭": a number that is not finite`, "a rotation that is zero")
	same(t, "key", clip.Bones[0].Keys[0], motion.BoneKey{Pos: [3]float32{0, 1}, Rot: [4]float32{3: 1}, Curves: [4]motion.Curve{{127}}})
	same(t, "field of view", clip.Camera[0].FieldOfView, 30)
}

func TestAPoseIsOneKey(t *testing.T) {
	linear := motion.Linear()
	key := motion.BoneKey{Pos: [3]float32{1, 2, 3}, Rot: [4]float32{3: 1}, Curves: [4]motion.Curve{linear, linear, linear, linear}}
	same(t, "clip", loadClip(t, []byte(everyVPD)), &motion.Clip{
		Bones:  []motion.BoneTrack{{Name: "頭", Keys: []motion.BoneKey{key}}},
		Morphs: []motion.MorphTrack{{Name: "あ", Keys: []motion.MorphKey{{Weight: 0.5}}}},
	})
}

func TestEncodeClipStatesEverySwitch(t *testing.T) {
	clip := &motion.Clip{IK: []motion.SwitchTrack{
		{Name: "a", Keys: []motion.SwitchKey{{}}}, {Name: "b", Keys: []motion.SwitchKey{{Frame: 4}}},
	}}
	same(t, "switches", must(vmd.Decode(must(loaders.EncodeClip(clip, "")))).Switch, []vmd.SwitchKey{
		{Visible: true, IK: []vmd.IKSwitch{{Name: "a"}, {Name: "b", On: true}}},
		{Frame: 4, Visible: true, IK: []vmd.IKSwitch{{Name: "a"}, {Name: "b"}}},
	})
}

func TestMatch(t *testing.T) {
	for _, test := range []struct {
		what          string
		bones, tracks []string
		want          []int
		warnings      []string
	}{
		{"width and case count", []string{"左足ＩＫ", "a"}, []string{"左足IK", "A", "左足ＩＫ"}, []int{-1, -1, 0}, nil},
		{"the first of a repeated name", []string{"a", "b", "b"}, []string{"b"}, []int{1}, nil},
		{"cut to 15 bytes", []string{"abcdefghijklmnopqrstuvwxyz"}, []string{"abcdefghijklmn", "abcdefghijklmno"}, []int{-1, 0}, nil},
		{
			"half a character tells names apart", []string{"あいうえおかき", "あいうえおかきく", "あいうえおかき髪"},
			[]string{"あいうえおかき髪", "あいうえおかきく", "あいうえおかき", "あいうえおかき右"}, []int{2, 1, 0, -1}, nil,
		},
		{
			"names that collide", []string{"a", "brow_angry_geo_L", "brow_angry_geo_R"}, []string{"brow_angry_geo_R"}, []int{1},
			[]string{`the bones "brow_angry_geo_L" and "brow_angry_geo_R" are stored alike in a VMD, as "brow_angry_geo_"`},
		},
		{"exact before cut", []string{"abcdefghijklmno2", "abcdefghijklmno"}, []string{"abcdefghijklmno"}, []int{1}, []string{"stored alike"}},
		{"outside the code page", []string{"前发", "は〜"}, []string{"前?", "は～"}, []int{0, 1}, nil},
		{"saved on Chinese Windows", []string{"头发"}, []string{cp932.Decode([]byte("\xCD\xB7\xB7\xA2"))}, []int{0}, nil},
		{"one track for a bone", []string{"前发"}, []string{"前?", cp932.Decode([]byte("\xC7\xB0\xB7\xA2"))}, []int{0, -1}, nil},
	} {
		t.Run(test.what, func(t *testing.T) {
			names, warnings := loaders.Match(loadClip(t, must(vmd.Encode(keysFor(test.tracks...)))), loadPMX(t, &pmx.Model{Bones: roots(test.bones...)}))
			same(t, "bones", names.Bones, test.want)
			mentions(t, warnings, test.warnings...)
		})
	}
}

func TestSwitchKeysMatchTwentyBytes(t *testing.T) {
	const first, second = "aあいうえおかきくけこ", "aあいうえおかきくせそ"
	clip := loadClip(t, must(vmd.Encode(&vmd.Motion{Switch: []vmd.SwitchKey{{IK: []vmd.IKSwitch{{Name: second}}}}})))
	same(t, "shown", clip.IK[0].Name, "aあいうえおかきくせ")
	names, _ := loaders.Match(clip, loadPMX(t, &pmx.Model{Bones: roots(first, second)}))
	same(t, "in a PMX", names.IK, []int{1})
	names, _ = loaders.Match(clip, loadPMD(t, &pmd.Model{Bones: []pmd.Bone{{Name: first, Parent: pmd.NoBone}, {Name: second}}}))
	same(t, "in a PMD", names.IK, []int{1})
}

func TestUnaddressable(t *testing.T) {
	indices, warnings := loaders.Unaddressable("bones", []string{"頭", "あいうえおかきく左", "あいうえおかきく右", "頭", "前发"})
	same(t, "indices", indices, []int{2, 3})
	mentions(t, warnings, `as "あいうえおかき"`, `"頭": the name is used twice`, `"前发": a VMD stores characters`)
	same(t, "stored", loaders.StoredName("あいうえおかきく左"), "あいうえおかき")
}
