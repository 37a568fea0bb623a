//go:build !headless

package clippanel

import "github.com/kazami/kazami/ui/internal/kit"

func init() {
	limbs := map[string]string{"head": "頭", "neck": "首", "torso": "胴体", "hips": "腰"}
	for limb, name := range map[string]string{"foot": "足先", "shin": "すね", "thigh": "太もも", "forearm": "前腕", "hand": "手", "upper arm": "上腕", "shoulder": "肩"} {
		limbs["left "+limb], limbs["right "+limb] = "左"+name, "右"+name
	}
	kit.Translations(limbs)
	kit.Translations(map[string]string{
		"Clipping":                      "貫通",
		"Find clipping":                 "貫通を探す",
		"Reduce clipping":               "貫通を減らす",
		"Scanning…":                     "検査中…",
		"Searching…":                    "探索中…",
		"Scan up to":                    "検査する長さ",
		"In the loop, %s to %s":         "ループ範囲 %s～%s",
		"No clipping.":                  "貫通はありません。",
		"Clips: %d, on average %.0f cm": "貫通 %d 件、平均 %.0f cm",
		"Worst first":                   "大きい順",
		"In time order":                 "時間順",
		"Smallest listed":               "表示する下限",
		"What was changed":              "変更した値",
		"Keep it":                       "採用する",
		"Take it back":                  "取り消す",
		"%s of %s":                      "%[2]s の %[1]s",
		"%s through %s":                 "%s が %s を貫通",
		"%s to %s":                      "%s～%s",
		"%s: %.3g → %.3g":               "%s: %.3g → %.3g",
		"Now avoids: %s (%+.1f cm)":     "コライダーを追加: %s (%+.1f cm)",
		"Colliders %+.1f cm: %s":        "コライダー %+.1f cm: %s",

		"To scan a part, loop it on the timeline.":                                                              "一部だけを検査するには、タイムラインでループ範囲を指定します。",
		"Open a model with hair or clothes that swing, and its motion, to find where they clip.":                "髪や服が揺れるモデルとモーションを開くと、貫通する箇所を探せます。",
		"A size is the length of the visible line along which two surfaces cut each other.":                     "大きさは、2つの面が交わって見える線の長さです。",
		"Searches collider sizes, thickness, limits and bending for the groups at fault.":                       "原因のグループについて、コライダーの大きさ、厚み、角度制限、曲がりにくさを探索します。",
		"The movement and the shape at rest are kept. It is one step to undo.":                                  "揺れの大きさと静止時の形は保たれます。1回の操作で元に戻せます。",
		"The scene has changed, so the search for less clipping was stopped.":                                   "シーンが変更されたため、貫通を減らす探索を中止しました。",
		"Clipping is down from %.0f to %.0f cm. Movement kept: %.0f%%.":                                         "貫通が %.0f cm から %.0f cm に減りました。保たれた揺れ: %.0f%%。",
		"No values were found that clip less and keep the movement and the shape at rest. Nothing was changed.": "揺れと静止時の形を保ったまま貫通を減らせる値は見つかりませんでした。何も変更していません。",
	})
}
