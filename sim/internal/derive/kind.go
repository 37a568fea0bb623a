package derive

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/garment"
)

// style is how a kind moves when it is short, and when it is long but keeps its shape.
type style struct {
	tag string
	// hold is the sideways shift per step, in cm, that bends a bone by 45°. Gravity shifts it by 0.27.
	hold, limit    [2]float64
	cloth, mayHang bool
}

var styles = [garment.Count + 1]style{
	garment.FrontHair: {tag: "Hair.Front", hold: [2]float64{0.7, 0.6}, limit: [2]float64{30, 35}, mayHang: true},
	garment.SideHair:  {tag: "Hair.Side", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 70}, mayHang: true},
	garment.BackHair:  {tag: "Hair.Back", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 70}, mayHang: true},
	garment.SomeHair:  {tag: "Hair", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 70}, mayHang: true},
	garment.TopHair:   {tag: "Hair.Top", hold: [2]float64{0.9, 0.9}, limit: [2]float64{35, 35}},
	garment.Skirt:     {tag: "Skirt", hold: [2]float64{0.8, 0.6}, limit: [2]float64{40, 85}, cloth: true},
	garment.Sleeve:    {tag: "Sleeve", hold: [2]float64{0.6, 0.35}, limit: [2]float64{40, 85}, cloth: true, mayHang: true},
	garment.Cuff:      {tag: "Sleeve", hold: [2]float64{0.6, 0.35}, limit: [2]float64{40, 85}, cloth: true},
	garment.Cloak:     {tag: "Cloak", hold: [2]float64{0.6, 0.45}, limit: [2]float64{70, 90}, cloth: true, mayHang: true},
	garment.Tail:      {tag: "Tail", hold: [2]float64{0.9, 0.7}, limit: [2]float64{35, 60}},
	garment.Bust:      {tag: "Bust", hold: [2]float64{4, 4}, limit: [2]float64{8, 8}},
	garment.Accessory: {tag: "Accessory", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 65}, mayHang: true},
	garment.Flag:      {tag: "Flag", hold: [2]float64{0.2, 0.2}, limit: [2]float64{90, 90}, cloth: true},
	garment.Curtain:   {tag: "Curtain", hold: [2]float64{0.3, 0.3}, limit: [2]float64{70, 90}, cloth: true},
}

func styleOf(k garment.Kind) *style { return &styles[k] }

// kindWords is tried in order: a hair ribbon is an accessory, and a ponytail is no tail.
var kindWords = []struct {
	kind  garment.Kind
	words string
}{
	{garment.Flag, "旗布"}, {garment.Curtain, "垂布"}, // the bodies of generated cloth, in a copy of its model
	{garment.Accessory, "リボン りぼん ribbon 蝴蝶结 蝴蝶結 飾 饰 アクセ accessor ネクタイ necktie 领带 領帶 イヤリング ピアス earring 耳 " +
		"帽 ひも 紐 ベルト belt 帯 带 マフラー スカーフ scarf 围巾 ネックレス necklace 项链 フード hood 羽 翼 wing"},
	{garment.TopHair, "アホ毛 あほ毛 呆毛 ahoge"},
	{garment.FrontHair, "前髪 前发 前髮 刘海 劉海 瀏海 bang fringe maegami"},
	{garment.SideHair, "横髪 もみあげ モミアゲ 揉み上げ 鬢 鬓 侧发 側髮 ツインテ 双马尾 雙馬尾 twin sideburn"},
	{garment.BackHair, "後髪 後ろ髪 后发 后髮 後髮 襟足 ポニテ ポニー 马尾 馬尾 pony"},
	{garment.SomeHair, "髪 髮 发 毛 ヘア テール おさげ お下げ 三つ編 辫 辮 hair braid pigtail"},
	{garment.Sleeve, "袖 そで スリーブ sleeve"},
	{garment.Cloak, "クローク マント ケープ コート 外套 披风 披風 斗篷 cloak cape coat mantle"},
	{garment.Skirt, "スカート すかーと 裙 すそ 裾 袴 下摆 下擺 ドレス エプロン skirt dress apron"},
	{garment.Tail, "尻尾 しっぽ シッポ 尾 tail"},
	{garment.Bust, "胸 乳 おっぱい bust breast"},
}

// mentions reports whether a name holds one of the words, whatever its width and case.
func mentions(name, words string) bool {
	name = strings.ToLower(norm.NFKC.String(name))
	return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(name, word) })
}

func kindNamed(name string) garment.Kind {
	// Rigs made for other engines call any simulated bone a "swing" bone, which is no wing.
	name = strings.ReplaceAll(strings.ToLower(name), "swing", " ")
	for _, entry := range kindWords {
		if mentions(name, entry.words) {
			return entry.kind
		}
	}
	return garment.Unknown
}

func (s *survey) kindOf(st *strand) (k garment.Kind, unnamed bool) {
	name := s.bones[st.root].Name
	k = kindNamed(name)
	if body := s.bodyOf[st.root]; k == garment.Unknown && body != nil {
		k = kindNamed(body.Name)
	}
	if unnamed = k == garment.Unknown; unnamed {
		k = s.kindByPlace(st)
	}
	if k == garment.SomeHair {
		k = s.hairAt(st.root)
	}
	return k, unnamed
}

func (s *survey) hairAt(root int) garment.Kind {
	from := s.bones[root].Position.Sub(s.headAbove(root))
	switch name := s.bones[root].Name; {
	case mentions(name, "front 前"):
		return garment.FrontHair
	case mentions(name, "back 後 后"):
		return garment.BackHair
	case mentions(name, "side 横 側 侧"), math.Abs(from.X) > 1.5*math.Abs(from.Z):
		return garment.SideHair
	case from.Z < 0:
		return garment.FrontHair
	}
	return garment.BackHair
}

// headAbove returns the position of the head that a bone hangs from, or else the model's origin.
func (s *survey) headAbove(bone int) rig.Vec3 {
	if place := s.placeAbove(bone); place.Part == rig.Head {
		return s.bones[place.Bone].Position
	}
	return rig.Vec3{}
}

// placeAbove returns the part of the body that a bone hangs from, whatever its own name says.
func (s *survey) placeAbove(bone int) rig.Place {
	if parent := s.bones[bone].Parent; parent != rig.None {
		return s.model.Skeleton.Place(parent)
	}
	return rig.Place{Bone: rig.None}
}

// fewestPanels is the number of chains that make a garment. waist is a share of the model's height.
const fewestPanels, waist = 4, 0.7

// kindByPlace goes by what a chain hangs from, or failing that by its height.
func (s *survey) kindByPlace(st *strand) garment.Kind {
	parent, panels := s.bones[st.root].Parent, 0
	for _, chain := range s.all.Chains {
		if root := s.bones[s.all.Nodes[chain.From].Bone]; root.Parent == parent {
			panels++
		}
	}
	hips := garment.Accessory
	if panels >= fewestPanels {
		hips = garment.Skirt
	}
	switch part := s.placeAbove(st.root).Part; {
	case part == rig.Head:
		return garment.SomeHair
	case part.IsArm():
		return garment.Sleeve
	case part == rig.Hips:
		return hips
	case part != rig.NoPart:
		return garment.Accessory
	}
	switch share := s.heightShare(st); {
	case share > 0.82:
		return garment.SomeHair
	case share > 0.35 && share < waist:
		return hips
	}
	return garment.Accessory
}

func (s *survey) heightShare(st *strand) float64 {
	return s.bones[st.root].Position.Y * rig.CentimetresPerUnit / s.height
}

// recogniseGarments finds the skirts and coats that hang from the upper body under names that say nothing:
// no accessory is a sheet of many linked chains.
func (s *survey) recogniseGarments() {
	panels := map[*strand]int{}
	for _, st := range s.strands {
		panels[st.lead()]++
	}
	for _, st := range s.strands {
		if panels[st] < fewestPanels || st.kind != garment.Accessory || !st.unnamed {
			continue
		}
		if st.kind = garment.Cloak; s.heightShare(st) < waist {
			st.kind = garment.Skirt
		}
		if s.jointedToHead(st.root) {
			st.kind = garment.BackHair
		}
	}
}

// jointedToHead reports whether a joint ties a bone's body to one on the head, whatever its parent is.
func (s *survey) jointedToHead(bone int) bool {
	return slices.ContainsFunc(s.model.Joints, func(joint rig.Joint) bool {
		a, b := &s.model.Bodies[joint.A], &s.model.Bodies[joint.B]
		if a.Bone == bone {
			a, b = b, a
		}
		return b.Bone == bone && a.Bone != rig.None && !a.Moving && s.model.Skeleton.Place(a.Bone).Part == rig.Head
	})
}
