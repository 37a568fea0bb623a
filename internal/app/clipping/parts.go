package clipping

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/rig"
)

// Part is a piece of a model that a person can name: a group, a limb, or else what one bone moves.
type Part struct {
	Model string // its alias
	Group string // the tag, if it sways
	Limb  string // one of Limbs, if its bone has a name that is known
	Bone  string // otherwise
}

// String returns the part in English, without its model.
func (p Part) String() string { return rig.Printable(cmp.Or(p.Group, p.Limb, p.Bone, "body")) }

// limbWords is tried in order. A word matches the start of a bone's name, after its side.
var limbWords = []struct {
	limb  string
	sided bool
	words string
}{
	{"foot", true, "足首 つま先 足先 ankle foot toe"},
	{"shin", true, "ひざ 膝 knee shin calf lowerleg"},
	{"thigh", true, "足 thigh upleg upperleg"},
	{"forearm", true, "ひじ 肘 手捩 elbow forearm lowerarm"},
	{"hand", true, "手 親指 人指 中指 薬指 小指 wrist hand thumb index middle ring little pinky"},
	{"upper arm", true, "腕 arm upperarm"},
	{"shoulder", true, "肩 shoulder clavicle"},
	{"head", false, "頭 head"},
	{"neck", false, "首 neck"},
	{"torso", false, "上半身 spine chest upperbody"},
	{"hips", false, "下半身 腰 hip pelvis lowerbody"},
}

// Limbs returns every value of Part.Limb.
func Limbs() (limbs []string) {
	for _, entry := range limbWords {
		if entry.sided {
			limbs = append(limbs, "left "+entry.limb, "right "+entry.limb)
		} else {
			limbs = append(limbs, entry.limb)
		}
	}
	return limbs
}

// limbNamed returns the limb that a bone's name stands for, or "".
func limbNamed(name string) string {
	name = strings.ToLower(norm.NFKC.String(name))
	side := ""
	for _, marks := range [...][]string{{"left ", "左", "left", ".l", "_l"}, {"right ", "右", "right", ".r", "_r"}} {
		for _, mark := range marks[1:] {
			if strings.HasPrefix(name, mark) || strings.HasSuffix(name, mark) {
				side, name = marks[0], strings.Replace(name, mark, "", 1)
			}
		}
	}
	name = strings.NewReplacer(" ", "", "_", "").Replace(name)
	for _, entry := range limbWords {
		starts := func(word string) bool { return strings.HasPrefix(name, word) }
		if entry.sided == (side != "") && slices.ContainsFunc(strings.Fields(entry.words), starts) {
			return side + entry.limb
		}
	}
	return ""
}

// BoneParts returns the part of the body that each bone of a model belongs to. A helper bone close to a limb's joint,
// such as an eye or a breast, is that limb.
func BoneParts(alias string, model *rig.Model) []Part {
	low, high := model.Bounds()
	bones, near := model.Skeleton.Bones(), (high.Y-low.Y)/7
	parts, named := make([]Part, len(bones)), make([]int, len(bones))
	for _, bone := range model.Skeleton.Order() {
		b := &bones[bone]
		parts[bone], named[bone] = Part{Model: alias, Limb: limbNamed(b.Name)}, bone
		switch {
		case parts[bone].Limb != "":
		case b.Parent != rig.None && parts[b.Parent].Limb != "" && b.Position.Sub(bones[named[b.Parent]].Position).Len() < near:
			parts[bone], named[bone] = parts[b.Parent], named[b.Parent]
		default:
			parts[bone].Bone = b.Name
		}
	}
	return parts
}

// addParts adds the parts of a member's body, and returns that of each bone.
func (m *mesh) addParts(own *member) (partOf []int32) {
	known := map[Part]int32{}
	for _, part := range BoneParts(own.alias, own.model) {
		if _, ok := known[part]; !ok {
			known[part], m.parts = int32(len(m.parts)), append(m.parts, part)
		}
		partOf = append(partOf, known[part])
	}
	return partOf
}
