package sim

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/rig"
)

// kind is what a chain is part of.
type kind uint8

const (
	unknownKind kind = iota
	frontHair
	sideHair
	backHair
	topHair
	skirt
	sleeve
	cloak
	tail
	bust
	accessory
	kindCount

	someHair = kindCount // hair whose name does not say where it grows
)

// style is how a kind moves when it is short, and when it is long but keeps its shape.
type style struct {
	tag string
	// hold is the sideways shift per step, in cm, that bends a bone by 45°. Gravity shifts it by 0.27.
	hold, limit    [2]float64
	cloth, mayHang bool
}

var styles = [kindCount + 1]style{
	frontHair: {tag: "Hair.Front", hold: [2]float64{0.7, 0.6}, limit: [2]float64{30, 35}, mayHang: true},
	sideHair:  {tag: "Hair.Side", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 70}, mayHang: true},
	backHair:  {tag: "Hair.Back", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 70}, mayHang: true},
	someHair:  {tag: "Hair", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 70}, mayHang: true},
	topHair:   {tag: "Hair.Top", hold: [2]float64{0.9, 0.9}, limit: [2]float64{35, 35}},
	skirt:     {tag: "Skirt", hold: [2]float64{0.8, 0.6}, limit: [2]float64{40, 85}, cloth: true},
	sleeve:    {tag: "Sleeve", hold: [2]float64{0.6, 0.35}, limit: [2]float64{40, 85}, cloth: true, mayHang: true},
	cloak:     {tag: "Cloak", hold: [2]float64{0.6, 0.45}, limit: [2]float64{70, 90}, cloth: true, mayHang: true},
	tail:      {tag: "Tail", hold: [2]float64{0.9, 0.7}, limit: [2]float64{35, 60}},
	bust:      {tag: "Bust", hold: [2]float64{4, 4}, limit: [2]float64{8, 8}},
	accessory: {tag: "Accessory", hold: [2]float64{0.6, 0.42}, limit: [2]float64{35, 65}, mayHang: true},
}

func (k kind) style() *style { return &styles[k] }

// kindWords is tried in order: a hair ribbon is an accessory, and a ponytail is no tail.
var kindWords = []struct {
	kind  kind
	words string
}{
	{accessory, "リボン りぼん ribbon 蝴蝶结 蝴蝶結 飾 饰 アクセ accessor ネクタイ necktie 领带 領帶 イヤリング ピアス earring 耳 " +
		"帽 ひも 紐 ベルト belt 帯 带 マフラー スカーフ scarf 围巾 ネックレス necklace 项链 フード hood 羽 翼 wing"},
	{topHair, "アホ毛 あほ毛 呆毛 ahoge"},
	{frontHair, "前髪 前发 前髮 刘海 劉海 瀏海 bang fringe maegami"},
	{sideHair, "横髪 もみあげ モミアゲ 揉み上げ 鬢 鬓 侧发 側髮 ツインテ 双马尾 雙馬尾 twin sideburn"},
	{backHair, "後髪 後ろ髪 后发 后髮 後髮 襟足 ポニテ ポニー 马尾 馬尾 pony"},
	{someHair, "髪 髮 发 毛 ヘア テール おさげ お下げ 三つ編 辫 辮 hair braid pigtail"},
	{sleeve, "袖 そで スリーブ sleeve"},
	{cloak, "クローク マント ケープ コート 外套 披风 披風 斗篷 cloak cape coat mantle"},
	{skirt, "スカート すかーと 裙 すそ 裾 袴 下摆 下擺 ドレス エプロン skirt dress apron"},
	{tail, "尻尾 しっぽ シッポ 尾 tail"},
	{bust, "胸 乳 おっぱい bust breast"},
}

// mentions reports whether a name holds one of the words, whatever its width and case.
func mentions(name, words string) bool {
	name = strings.ToLower(norm.NFKC.String(name))
	return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(name, word) })
}

func kindNamed(name string) kind {
	// Rigs made for other engines call any simulated bone a "swing" bone, which is no wing.
	name = strings.ReplaceAll(strings.ToLower(name), "swing", " ")
	for _, entry := range kindWords {
		if mentions(name, entry.words) {
			return entry.kind
		}
	}
	return unknownKind
}

func (s *survey) kindOf(st *strand) (k kind, unnamed bool) {
	name := s.bones[st.root].Name
	k = kindNamed(name)
	if body := s.bodyOf[st.root]; k == unknownKind && body != nil {
		k = kindNamed(body.Name)
	}
	if unnamed = k == unknownKind; unnamed {
		k = s.kindByPlace(st)
	}
	if k == someHair {
		k = s.hairAt(st.root)
	}
	return k, unnamed
}

func (s *survey) hairAt(root int) kind {
	from := s.bones[root].Position.Sub(s.headAbove(root))
	switch name := s.bones[root].Name; {
	case mentions(name, "front 前"):
		return frontHair
	case mentions(name, "back 後 后"):
		return backHair
	case mentions(name, "side 横 側 侧"), math.Abs(from.X) > 1.5*math.Abs(from.Z):
		return sideHair
	case from.Z < 0:
		return frontHair
	}
	return backHair
}

const headWords, armWords = "頭 头 head", "腕 ひじ 肘 手 臂 elbow upperarm forearm lowerarm"

// headAbove returns the position of the head that a bone hangs from, or else the model's origin.
func (s *survey) headAbove(bone int) rig.Vec3 {
	for bone = s.bones[bone].Parent; bone != rig.None; bone = s.bones[bone].Parent {
		if mentions(s.bones[bone].Name, headWords) {
			return s.bones[bone].Position
		}
	}
	return rig.Vec3{}
}

// fewestPanels is the number of chains that make a garment. waist is a share of the model's height.
const fewestPanels, waist = 4, 0.7

// kindByPlace goes by what a chain hangs from, or failing that by its height.
func (s *survey) kindByPlace(st *strand) kind {
	parent, panels := s.bones[st.root].Parent, 0
	for _, chain := range s.all.chains {
		if root := s.bones[s.all.nodes[chain.from].bone]; root.Parent == parent {
			panels++
		}
	}
	hips := accessory
	if panels >= fewestPanels {
		hips = skirt
	}
	for bone := parent; bone != rig.None; bone = s.bones[bone].Parent {
		switch name := s.bones[bone].Name; {
		case mentions(name, headWords):
			return someHair
		case mentions(name, armWords):
			return sleeve
		case mentions(name, "下半身 腰 hip pelvis"):
			return hips
		case mentions(name, "上半身 首 肩 足 spine chest neck"):
			return accessory
		}
	}
	switch share := s.heightShare(st); {
	case share > 0.82:
		return someHair
	case share > 0.35 && share < waist:
		return hips
	}
	return accessory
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
		if panels[st] < fewestPanels || st.kind != accessory || !st.unnamed {
			continue
		}
		if st.kind = cloak; s.heightShare(st) < waist {
			st.kind = skirt
		}
		if !s.release1 && s.jointedToHead(st.root) {
			st.kind = backHair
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
		return b.Bone == bone && a.Bone != rig.None && !a.Moving && mentions(s.bones[a.Bone].Name, headWords)
	})
}
