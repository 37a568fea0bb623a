//go:build !headless

package kit

func init() {
	Translations(map[string]string{
		"There is no model. Drop a PMD or PMX file on the window.": "モデルがありません。PMD か PMX ファイルをウィンドウにドロップしてください。",
		"… and %d more": "… ほか %d 件",
		", ":            "、",
		"Warnings":      "警告",
		"Clear":         "クリア",
		"Weight":        "ウェイト",
		"Once":          "1 回",
		"Loop":          "ループ",
		"Morph":         "モーフ",
		"Bone":          "ボーン",

		"Key %s":                    "キー %s",
		"Remove this key":           "このキーフレームを削除",
		"Set a key at the playhead": "現在の時刻にキーフレームを打つ",
		"This value is animated.":   "この値にはキーフレームがあります。",
	})
}
