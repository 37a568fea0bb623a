package rig

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Model files say what a bone or a morph is only by its name. These are MMD's standard names, then those of rigs made
// for other programs, all as plainName gives them. In each list an earlier name is preferred.

var (
	sideMarks    = [2][2]string{Left: {"左 left l_ l.", "左 left .l _l"}, Right: {"右 right r_ r.", "右 right .r _r"}} // prefixes, suffixes
	rigPrefixes  = strings.Fields("mixamorig:_ mixamorig: j_bip_c_ j_bip_ j_adj_ bip001_ bip01_")
	carrierNames = strings.Fields("全ての親 両足オフセ 右足オフセ 左足オフセ")
	noSeparators = strings.NewReplacer("_", "", ".", "")
)

// partWords is tried in order. A word matches the start of a name.
var partWords = []struct {
	part  Part
	words string
}{
	{Foot, "足首 つま先 足先 ankle foot toe"},
	{Shin, "ひざ 膝 knee shin calf lowerleg"},
	{Thigh, "足 thigh upleg upperleg"},
	{Forearm, "ひじ 肘 手捩 elbow forearm lowerarm"},
	{Hand, "手 親指 人指 人差指 中指 薬指 小指 wrist hand thumb index middle ring little pinky"},
	{UpperArm, "腕 臂 arm upperarm"},
	{Shoulder, "肩 shoulder clavicle"},
	{Head, "頭 头 head"},
	{Neck, "首 neck"},
	{Torso, "上半身 spine chest upperchest upperbody"},
	{Hips, "下半身 腰 hip pelvis lowerbody"},
}

// sidedName is a name without its side, its separators, its case and its letters' width.
type sidedName struct {
	name string
	side Side
}

func plainName(name string) sidedName {
	name = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(norm.NFKC.String(name))), " ", "_")
	for _, prefix := range rigPrefixes {
		name = strings.TrimPrefix(name, prefix)
	}
	for side, marks := range sideMarks {
		for i, cut := range [...]func(string, string) (string, bool){strings.CutPrefix, strings.CutSuffix} {
			for mark := range strings.FieldsSeq(marks[i]) {
				if rest, found := cut(name, mark); found {
					return sidedName{noSeparators.Replace(rest), Side(side)}
				}
			}
		}
	}
	return sidedName{noSeparators.Replace(name), Middle}
}

func (n sidedName) part() Part {
	for _, entry := range partWords {
		if entry.part.Sided() != (n.side != Middle) {
			continue
		}
		for word := range strings.FieldsSeq(entry.words) {
			if strings.HasPrefix(n.name, word) {
				return entry.part
			}
		}
	}
	return NoPart
}

func isCarrier(name string) bool { return slices.Contains(carrierNames, name) }

// nameIndex holds the first index of each name.
type nameIndex map[sidedName]int

func (x nameIndex) add(name sidedName, index int) {
	if _, taken := x[name]; !taken {
		x[name] = index
	}
}

func (x nameIndex) first(side Side, names string) int {
	for name := range strings.FieldsSeq(names) {
		if index, found := x[sidedName{name, side}]; found {
			return index
		}
	}
	return None
}

// mapHumanoid fills the humanoid map, once the order is known.
func (s *Skeleton) mapHumanoid() {
	index := make(nameIndex, len(s.bones))
	s.places = make([]Place, len(s.bones))
	for i := range s.bones {
		name := plainName(s.bones[i].Name)
		index.add(name, i)
		s.places[i] = Place{name.part(), name.side, i}
	}
	for _, i := range s.order {
		switch parent := s.bones[i].Parent; {
		case s.places[i].Part != NoPart:
		case parent == None:
			s.places[i] = Place{NoPart, Middle, None}
		default:
			s.places[i] = s.places[parent]
		}
	}
	middle := func(names string) int { return index.first(Middle, names) }
	s.humanoid = Humanoid{
		Root: middle("全ての親 master motherbone"), Centre: middle("センター center centre"), Groove: middle("グルーブ groove"),
		Hips: middle("下半身 lowerbody hips pelvis"), Spine: middle("上半身 upperbody spine"),
		Chest: middle("上半身2 upperbody2 chest spine1"), Neck: middle("首 neck"), Head: middle("頭 头 head"), Eyes: middle("両目 eyes"),
	}
	for _, side := range [...]Side{Left, Right} {
		on := func(names string) int { return index.first(side, names) }
		s.humanoid.Sides[side] = Limbs{
			Eye: on("目 eye faceeye"), Shoulder: on("肩 shoulder clavicle"), Arm: on("腕 upperarm arm"),
			Elbow: on("ひじ 肘 elbow lowerarm forearm"), Wrist: on("手首 wrist hand"),
			Fingers: [...]int{
				on("人指1 人差指1 index1 fore1 handindex1"), on("中指1 middle1 handmiddle1"),
				on("薬指1 ring1 third1 handring1"), on("小指1 little1 handpinky1"),
			},
			Leg: on("足 upperleg upleg thigh leg"), Knee: on("ひざ 膝 knee lowerleg shin calf"), Ankle: on("足首 ankle foot"),
			Toe:           on("つま先 toe toes toebase"),
			LegGoalParent: on("足ik親 legikparent"), LegGoal: on("足ik legik"), ToeGoal: on("つま先ik toeik"),
		}
	}
}

// IsKnee reports whether a bone's name marks it as a knee, in a format that stores no limits.
func IsKnee(name string) bool { return strings.Contains(name, "ひざ") }

// lidWords match the start of a morph's name.
const lidWords = "まばたき 瞬き 笑い ウィンク ウインク なごみ はぅ はう >< blink wink fcleyeclose fcleyejoy eyeblink"

// Face finds the model's standard morphs. It reads every name, so keep the result.
func (m *Model) Face() Face {
	var lids []int
	index := make(nameIndex, len(m.Morphs))
	for i := range m.Morphs {
		name := plainName(m.Morphs[i].Name)
		index.add(name, i)
		// A mouth or a brow may be called a smile too.
		if panel := m.Morphs[i].Panel; panel == PanelMouth || panel == PanelBrow {
			continue
		}
		if slices.ContainsFunc(strings.Fields(lidWords), func(word string) bool { return strings.HasPrefix(name.name, word) }) {
			lids = append(lids, i)
		}
	}
	first := func(names string) int { return index.first(Middle, names) }
	face := Face{
		Blink: first("まばたき 瞬き blink fcleyeclose"), Smile: first("笑い fcleyejoy"), Lids: lids,
		Vowels: [...]int{first("あ a fclmtha"), first("い i fclmthi"), first("う u fclmthu"), first("え e fclmthe"), first("お o fclmtho")},
	}
	if face.Blink != None && !slices.Contains(lids, face.Blink) {
		face.Lids = append(face.Lids, face.Blink)
		slices.Sort(face.Lids)
	}
	return face
}

var otherSide = strings.NewReplacer("左", "右", "右", "左", "Left", "Right", "Right", "Left", "left", "right", "right", "left",
	".L", ".R", ".R", ".L", "_L", "_R", "_R", "_L")

// MirrorName returns a name with left and right exchanged.
func MirrorName(name string) string { return otherSide.Replace(name) }
