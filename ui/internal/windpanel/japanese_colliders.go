//go:build !headless

package windpanel

import "github.com/kazami/kazami/ui/internal/kit"

func init() {
	kit.Translations(map[string]string{
		"Move":                   "移動",
		"Turn":                   "回転",
		"Resize":                 "サイズ",
		"Mirror":                 "左右対称",
		"All groups":             "全グループ",
		"Solo":                   "ソロ",
		"Grab":                   "つかむ",
		"Groups that meet it":    "当たるグループ",
		"Copy to the other side": "反対側にコピー",

		"Makes each change on the other side too.":                                          "変更を反対側にも適用します。",
		"Draws the chains of the other groups too.":                                         "ほかのグループのチェーンも描きます。",
		"Shows only this group swinging. The scene and its exports do not change.":          "このグループだけを揺らして表示します。シーンと書き出しは変わりません。",
		"Drag hair or cloth in the viewport and let go. Ctrl+drag always does this.":        "ビューポートで髪や服をドラッグして放します。Ctrl+ドラッグならいつでもできます。",
		"Click a collider in the viewport to shape it, or hair or cloth to find its group.": "ビューポートでコライダーをクリックすると形を調整でき、髪や服をクリックするとそのグループを選べます。",
	})
}
