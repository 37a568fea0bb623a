//go:build !headless

package kit

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// boneWords are the parts of MMD's standard bone names. Where one starts with another, the longer comes first.
var boneWords = strings.NewReplacer(
	"全ての親", "root ", "操作中心", "view center ", "センター", "center ", "グルーブ", "groove ", "上半身", "upper body, spine ", "下半身", "lower body, hips ",
	"腰", "waist ", "首", "neck ", "頭", "head ", "両目", "both eyes ", "目", "eye ", "左", "left ", "右", "right ", "肩", "shoulder ",
	"腕捩", "arm twist ", "手捩", "forearm twist ", "腕", "upper arm ", "ひじ", "elbow ", "肘", "elbow ", "手首", "wrist, hand ", "手先", "hand tip ",
	"親指", "thumb ", "人差指", "index finger ", "人指", "index finger ", "中指", "middle finger ", "薬指", "ring finger ", "小指", "little finger ",
	"足首", "ankle, foot ", "足先", "toe ", "足", "leg, thigh ", "ひざ", "knee ", "膝", "knee ", "つま先", "toe ", "胸", "chest ",
	"前髪", "front hair ", "髪", "hair ", "スカート", "skirt ", "ダミー", "dummy ", "先", "tip ", "親", "parent ",
)

// BoneInEnglish says what a standard bone's Japanese name means, and is empty for any other name.
func BoneInEnglish(name string) string {
	name = norm.NFKC.String(name)
	english := boneWords.Replace(name)
	if english == name || strings.ContainsFunc(english, func(r rune) bool { return r > '~' }) {
		return ""
	}
	return strings.TrimSpace(english)
}
